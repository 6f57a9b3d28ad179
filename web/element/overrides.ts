// What attributes, content and messages lay over a scene, as flags do on the command line.
import type { Params } from '../effects';
import type { Fields, Scene, Words } from '../scene';

/** Only a scene's own text has fields in it. */
export const asTyped = (words: Words, scene: Scene): Words =>
    scene.fields ? { ...(typeof words === 'string' ? { text: words } : words), literal: true } : words;

/** They win over all that the scene says of them, in any layer. */
export function withParams(scene: Scene, params: Params): Scene {
    const key = scene.layers?.length || scene.animate || scene.portrait || scene.set ? 'set' : 'params';
    return { ...scene, [key]: { ...scene[key], ...params } };
}

export function withFields(scene: Scene, fields: Fields = {}): Scene {
    const names = Object.keys(scene.fields ?? {});
    const unknown = Object.keys(fields).find((name) => !names.includes(name));
    if (unknown === undefined) return scene.fields ? { ...scene, fields: { ...scene.fields, ...fields } } : scene;
    throw new Error(
        `fields: no field ${JSON.stringify(unknown)}; ${names.length ? `use ${names.join(', ')}` : 'this scene has none'}`,
    );
}
