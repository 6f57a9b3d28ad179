// A parameter's name in a designer's words. The table is of words, not of effects, so it serves a new effect too.
import { titled } from '../dom';

const plainer: [pattern: RegExp, words: string][] = [
    [/^box$/, 'box, in % of the frame'],
    [/^valign$/, 'align vertically'],
    [/^hud$/, 'live figures'],
    [/^tracking$/, 'letter spacing'],
    [/^bpm$/, 'tempo'],
    [/^max_/, 'most '],
    [/half_life$/, 'half\u2011life'],
    [/_alpha$/, ' opacity'],
    [/_celsius$/, ' temperature'],
    [/_x$/, ', across'],
    [/_y$/, ', down'],
];

export function labelOf(name: string): string {
    return titled(plainer.reduce((label, [pattern, words]) => label.replace(pattern, words), name));
}
