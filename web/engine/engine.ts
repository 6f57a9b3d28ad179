// The one copy of the module that serves a page.
import { moduleBytes } from 'wordmatter:bytes';

import { Bridge } from './bridge';
import type { Module } from './exports';
import { Memory } from './memory';
import { gather } from './packing/streams';
import { systemImports } from './system';
import { measure, paint, type MeasureJob, type PaintJob } from './typesetter';
import { WebGl } from './webgl';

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
        readonly memory: Memory,
        readonly bridge: Bridge,
        readonly webGl: WebGl,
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
        const [answer] = this.ask<Description | string>((module) => module.wm_describe(), effect);
        if (typeof answer !== 'object') throw new Error(answer);
        return answer;
    }

    /** Refuses a bad scene, and gives the picture file that a good one needs. */
    check(scene: unknown): string | null {
        this.bridge.offer(scene);
        const good = this.module.wm_check();
        const answer = this.bridge.collectLast() as string | null;
        if (!good) throw new Error(answer ?? '');
        return answer;
    }
}

async function create(): Promise<Engine> {
    const bytes = gather(await moduleBytes());
    const compiled = await (async () => WebAssembly.compile(bytes))().catch((error: Error) => {
        throw new Error(`WebAssembly with SIMD cannot run on this page: ${error.message}`);
    });
    const memory = new Memory();
    const bridge = new Bridge(memory);
    const webGl = new WebGl(memory);
    const follow = (): void => memory.follow(module.memory.buffer);
    const env = {
        ...systemImports(memory),
        ...webGl.imports,
        emscripten_notify_memory_growth: follow,
        host_take: (at: number) => bridge.take(at),
        host_take_bytes: (at: number) => bridge.takeBytes(at),
        host_give: (tag: number, amount: number, at: number) => bridge.give(tag, amount, at),
        host_measure: () => bridge.offer(measure(bridge.collectLast() as MeasureJob)),
        host_paint: (at: number) => paint(bridge.collectLast() as PaintJob, memory.bytes.subarray(at)),
    };
    const module = (await WebAssembly.instantiate(compiled, { env, wasi_snapshot_preview1: env }))
        .exports as unknown as Module;
    follow();
    module._initialize();
    return new Engine(module, memory, bridge, webGl);
}

let loading: Promise<Engine> | undefined;

/** After a failure, the next call tries again. */
export function loadEngine(): Promise<Engine> {
    return (loading ??= create().catch((error: unknown) => {
        loading = undefined;
        throw error;
    }));
}
