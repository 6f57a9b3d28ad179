// A visitor's words: their limits, and their place in a link.
import { LinkError, pack, unpack } from '../../common/link';

/** Something that a visitor may write: the passages, say, or a caption. */
export interface Field {
    label: string;
    help: string;
    mostLines: number;
    mostLetters: number; // in a line
}

/** Every piece has `text`, which is its passages. */
export type Fields = { text: Field } & Record<string, Field>;

/** The lines of each field. */
export type Words = Record<string, string[]>;

const prefix = '#words=';
const mostBytes = 8192; // more than any piece's fields can hold

/** Those with something in them to see. */
export function linesOf(text: string): string[] {
    return text
        .split(/\r?\n/)
        .map((line) => line.trim())
        .filter((line) => /[\p{L}\p{N}\p{P}\p{S}]/u.test(line));
}

/** Why the lines do not fit the field, or nothing if they do. */
export function excessIn(lines: string[], { mostLines, mostLetters }: Field): string {
    if (lines.length > mostLines) return `There is room for ${mostLines} lines, and this has ${lines.length}.`;
    const lengths = lines.map((line) => [...line].length);
    const long = lengths.findIndex((length) => length > mostLetters);
    if (long < 0) return '';
    const subject = lines.length > 1 ? `line ${long + 1}` : 'this';
    return `There is room for ${mostLetters} characters, and ${subject} has ${lengths[long]}.`;
}

/** The words go in the fragment, which a browser never sends to the server. */
export async function fragmentFor(words: Words): Promise<string> {
    return prefix + (await pack(words));
}

/** The lines of the fields with these names. Null if the fragment is not about words; a LinkError if it is broken. */
export async function wordsIn(fragment: string, names: string[]): Promise<Words | null> {
    if (!fragment.startsWith(prefix)) return null;
    const given = (await unpack(fragment.slice(prefix.length), mostBytes)) as Record<string, unknown> | null;
    const words: Words = {};
    for (const name of names) {
        const lines = given?.[name] ?? [];
        if (!Array.isArray(lines) || lines.some((line) => typeof line !== 'string')) throw new LinkError('damaged');
        words[name] = linesOf(lines.join('\n'));
    }
    if (words.text.length === 0) throw new LinkError('damaged');
    return words;
}
