// The one copy of the core that serves a page, with the effects that the page has used.
import { Bridge } from './bridge';
import type { Module } from './exports';
import { link } from './linker';
import { Memory } from './memory';
import { compile, coreFile, fileOf } from './modules';
import { measure, paint, type MeasureJob, type PaintJob } from './typesetter';
import { WebGl } from './webgl';

export interface Description {
    /** The names of the parameters that are colours, and of those that are on or off. */
    colours: string[];
    flags: string[];
    /** Actions, by their KeyboardEvent.key. */
    keys: Record<string, string>;
}

type Pictures = [background: string | null, ...logos: string[]];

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

    /** Of these together. A name that is no effect's is left for the scene's opening to refuse. */
    describe(effects: string[]): Description {
        return this.ask<Description>((module) => module.wm_describe(), effects)[0];
    }

    /** Refuses a bad scene, and gives the picture files that a good one needs. */
    check(scene: unknown): Pictures {
        this.bridge.offer(scene);
        const good = this.module.wm_check();
        const answer = this.bridge.collectLast();
        if (!good) throw new Error(answer as string);
        return answer as Pictures;
    }
}

async function create(): Promise<Engine> {
    const memory = new Memory();
    const bridge = new Bridge(memory);
    const webGl = new WebGl(memory);
    const env = {
        ...webGl.imports,
        host_take: (at: number) => bridge.take(at),
        host_take_bytes: (at: number) => bridge.takeBytes(at),
        host_give: (tag: number, amount: number, at: number) => bridge.give(tag, amount, at),
        host_capitals: () => bridge.offer((bridge.collectLast() as string).toUpperCase()),
        host_measure: () => bridge.offer(measure(bridge.collectLast() as MeasureJob)),
        host_paint: (at: number, inColour: number) =>
            paint(bridge.collectLast() as PaintJob, memory.bytes.subarray(at), !!inColour),
        system_stop: (opening: number, rest: number) => {
            throw new WebAssembly.RuntimeError(memory.text(opening) + memory.text(rest));
        },
    };
    // The C++ library prints only as it aborts. There is no file to print to, which is WASI's error 8.
    const badFile = (): number => 8;
    const wasi = { fd_close: badFile, fd_seek: badFile, fd_write: badFile };
    const instance = await WebAssembly.instantiate(await compile(coreFile), { env, wasi_snapshot_preview1: wasi });
    const module = instance.exports as unknown as Module;
    memory.source = module.memory;
    module._initialize();
    module.wm_start();
    return new Engine(module, memory, bridge, webGl);
}

const loading = new Map<string, Promise<Engine>>();

// After a failure, the next call tries again.
function once(file: string, load: () => Promise<Engine>): Promise<Engine> {
    if (!loading.has(file)) {
        loading.set(file, load());
        loading.get(file)!.catch(() => loading.delete(file));
    }
    return loading.get(file)!;
}

/** The core, with this effect ready to play. A name that is no effect's is left for the core to refuse. */
export function loadEngine(effect?: unknown): Promise<Engine> {
    const core = once(coreFile, create);
    const file = fileOf(effect);
    if (!file) return core;
    return once(file, async () => {
        const [engine, compiled] = await Promise.all([core, compile(file)]);
        const exports = await link(compiled, engine.module);
        engine.ask((module) => exports.wm_fill_entry(module.wm_effect_entry()), effect);
        return engine;
    });
}
