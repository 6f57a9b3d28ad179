// A scene's passages as words, and words as an element's content.
import { partsOf } from '../player/scene_parts';
import type { Counter, Scene } from '../scene';

// Of a passage that may not have been checked yet.
function wordsOf(passage: unknown): string {
    if (typeof passage !== 'object' || passage === null) return String(passage);
    const { text, spans, count } = passage as { text?: unknown; spans?: unknown; count?: Counter };
    return Array.isArray(spans) ? spans.map(wordsOf).join('') : String(text ?? count?.from ?? '');
}

/** A scene's, without their times and styles. */
export const passagesIn = (text: Scene['text']): string[] => [text ?? []].flat().map(wordsOf);

/** All that a scene says, in any layer, for those who cannot see it. */
export function allWords(scene: Scene): string[] {
    const fields = new Map(Object.entries(scene.fields ?? {}));
    const layers = [scene, ...(Array.isArray(scene.layers) ? scene.layers : [])];
    // Text at a top level with no effect takes the place of the first layer's.
    if (!scene.effect && scene.text) layers.splice(layers.findIndex((layer, n) => n > 0 && layer?.text) >>> 0, 1);
    return layers
        .filter((layer) => typeof (layer?.captions && (scene.captions ?? layer.captions)) !== 'string')
        .flatMap((layer) => [layer?.text ?? [], layer?.tagline ?? []].flat())
        .map((passage) =>
            (passage as { literal?: boolean } | null)?.literal
                ? wordsOf(passage)
                : wordsOf(passage).replace(/\{([^{}]+)\}/g, (whole, name: string) => String(fields.get(name) ?? whole)),
        )
        .filter(Boolean);
}

/** Whether it would only play its effect's sample. */
export function isEmpty(scene: Scene): boolean {
    return !partsOf(scene).some(
        (part) => (part.text as unknown[])?.length !== 0 && (part.text ?? part.image ?? part.captions),
    );
}

/** Content that gives these passages back. */
export function contentFor(passages: string[]): Node[] {
    return passages.map((passage) => {
        const span = document.createElement('span');
        span.dataset.passage = '';
        span.innerText = passage;
        return span;
    });
}
