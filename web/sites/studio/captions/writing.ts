// Cues as files for other programs.
import type { Cue } from '../model/draft';
import { spaceBefore, textOf } from '../model/cues';

const stamp = (seconds: number): string => new Date(Math.round(seconds * 1000)).toISOString().slice(11, 23);

function subRip(cues: Cue[]): string {
    const times = ({ start, end }: Cue): string => `${stamp(start)} --> ${stamp(end)}`.replaceAll('.', ',');
    return cues.map((cue, n) => `${n + 1}\n${times(cue)}\n${textOf(cue)}\n`).join('\n');
}

// A word's own time must come after its cue's, and after that of the word before.
function webVtt(cues: Cue[]): string {
    const escaped = (text: string): string =>
        text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
    const line = ({ words, end }: Cue): string =>
        words.reduce((text, word, n) => {
            const hasTime = n > 0 && word.start > words[n - 1].start && word.start < end;
            return `${text}${spaceBefore(word, n)}${hasTime ? `<${stamp(word.start)}>` : ''}${escaped(word.text)}`;
        }, '');
    return ['WEBVTT\n', ...cues.map((cue) => `${stamp(cue.start)} --> ${stamp(cue.end)}\n${line(cue)}\n`)].join('\n');
}

const transcript = (cues: Cue[]): string => `{"cues": [\n${cues.map((cue) => JSON.stringify(cue)).join(',\n')}\n]}\n`;

/** By their endings. */
export const subtitleFormats: Record<string, (cues: Cue[]) => string> = { srt: subRip, vtt: webVtt, json: transcript };
