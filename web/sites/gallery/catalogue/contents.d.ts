// What web/sites/build.mjs takes from web/effects.json and templates/, without the parameters' tables.
declare module 'wordmatter:catalogue' {
    import type { EffectName, Scene } from 'wordmatter';

    export interface Look {
        /** The default has none. */
        preset?: string;
        summary: string;
        backdrop: string;
        accent: string;
    }

    export const effects: { name: EffectName; sample: string; looks: Look[] }[];
    export const templates: { name: string; summary: string; scene: Scene }[];
}
