// What a page knows of a scene's surroundings, and a scene file cannot say.

/** Red, green and blue, from 0 to 255. */
export type Rgb = [number, number, number];

/** Where the browser has put each letter, for src/hosts/wasm/page_layout.hpp. Lengths are heights of the canvas. */
export interface Layout {
    em: number;
    /** In ems. */
    tracking: number;
    /** An origin is the left end of a letter's baseline. Each letter that has ink has one, in reading order. */
    passages: { text: string; origins: [x: number, y: number][] }[];
}

export interface Setting {
    /** What shows through a transparent background. Colours that the scene leaves open are chosen to suit it. */
    behind?: Rgb;
    layout?: Layout;
}

/** Its cell is in fractions of the canvas. */
export type Letter = [text: string, x: number, y: number, width: number, height: number];
