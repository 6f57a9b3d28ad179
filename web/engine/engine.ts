// The one copy of the module that serves a page.
import { moduleBytes } from 'wordmatter:bytes';
import start, { type Module } from 'wordmatter:module';

import { Bridge } from './bridge';
import { measure, paint, type MeasureJob, type PaintJob } from './typesetter';

export interface Description {
    /** The names of the parameters that are colours, and of those that are on or off. */
    colours: string[];
    flags: string[];
    /** Actions, by their KeyboardEvent.key. */
    keys: Record<string, string>;
}

export class Engine {
    constructor(
        readonly module: Module,
        readonly bridge: Bridge,
    ) {}

    /** All that a call of the module gives, where `value` is what it takes. */
    ask<Answer>(call: (module: Module) => unknown, value?: unknown): Answer[] {
        this.bridge.offer(value);
        call(this.module);
        return this.bridge.collect() as Answer[];
    }

    /** For a call that gives only its error. */
    demand(call: (module: Module) => unknown, value?: unknown): void {
        const [complaint] = this.ask<string>(call, value);
        if (complaint) throw new Error(complaint);
    }

    describe(effect: string): Description {
        const [answer] = this.ask<Description | string>((module) => module._wm_describe(), effect);
        if (typeof answer !== 'object') throw new Error(answer);
        return answer;
    }

    /** Refuses a bad scene, and gives the picture file that a good one needs. */
    check(scene: unknown): string | null {
        this.bridge.offer(scene);
        const good = this.module._wm_check();
        const answer = this.bridge.collectLast() as string | null;
        if (!good) throw new Error(answer ?? '');
        return answer;
    }
}

async function create(): Promise<Engine> {
    const bytes = await moduleBytes();
    const compiled = await (async () => WebAssembly.compile(bytes))().catch((error: Error) => {
        throw new Error(`WebAssembly with SIMD cannot run on this page: ${error.message}`);
    });
    const bridge = new Bridge(() => module.HEAPU8);
    const module: Module = await new Promise((resolve, reject) => {
        start({
            host: {
                take: (at: number) => bridge.take(at),
                takeBytes: (at: number) => bridge.takeBytes(at),
                give: (tag: number, amount: number, at: number) => bridge.give(tag, amount, at),
                measure: () => bridge.offer(measure(bridge.collectLast() as MeasureJob)),
                paint: (at: number) => paint(bridge.collectLast() as PaintJob, module.HEAPU8.subarray(at)),
            },
            instantiateWasm(imports, done) {
                WebAssembly.instantiate(compiled, imports).then(done, reject);
                return {};
            },
        }).then(resolve, reject);
    });
    return new Engine(module, bridge);
}

let loading: Promise<Engine> | undefined;

/** After a failure, the next call tries again. */
export function loadEngine(): Promise<Engine> {
    return (loading ??= create().catch((error: unknown) => {
        loading = undefined;
        throw error;
    }));
}
