// The engine that wordmatter.js holds, with the calls that only the studio makes. src/hosts/wasm/editing.cpp has them.
import 'wordmatter';

import type { Engine } from '../../../engine/engine';
import type { Internals } from '../../../player/internals';
import type { Cue, Params } from '../model/draft';

interface Editing {
    wm_edit(view: number, preroll: boolean): void;
    wm_footage(view: number, width: number, height: number): number;
    wm_outline(view: number): void;
    wm_caption_params(aspect: number): void;
    wm_read_transcript(): void;
}

export const internals: Internals = Reflect.get(globalThis, Symbol.for('wordmatter.internals'));

/** Once `startEngine` has finished. */
export let engine: Engine;

export async function startEngine(): Promise<void> {
    engine = await internals.loadEngine();
}

export const editing = (): Editing => engine.module as unknown as Editing;

/** What a layer of captions has in place of its effect's defaults. */
export const captionParams = (aspect: number): Params =>
    engine.ask<Params>(() => editing().wm_caption_params(aspect))[0];

/** `content` is a file's text, or its document if it is JSON. Throws the engine's words. */
export function readTranscript(name: string, content: unknown): { cues: Cue[]; warnings: string[] } {
    const [cues, ...warnings] = engine.ask<Cue[] | string>(() => editing().wm_read_transcript(), [name, content]);
    if (typeof cues === 'string') throw new Error(cues);
    return { cues, warnings: warnings as string[] };
}
