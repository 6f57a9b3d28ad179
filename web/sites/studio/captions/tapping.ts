// Captions for those who have no subtitles: the words are pasted in, and timed by tapping along with the sound.
import { byId } from '../dom';
import { pickFile } from '../intake';
import { soundSource } from '../media/sound';
import { cueOf, retimed, shortestCue } from '../model/cues';
import { inMilliseconds, type Cue } from '../model/draft';
import type { Editor } from '../model/editor';
import { withFile } from '../model/files';
import { newId, remembered } from '../model/storage';
import { tell } from '../notices';
import type { Preview } from '../stage/preview';

// Seconds. A line or a word ends at the next tap, or sooner where a break follows it.
const longestPerLetter = 0.22;
const longestBesides = 1;
const rewind = 2; // before a tap that is taken back

const endAfter = (start: number, text: string, next = Infinity): number =>
    inMilliseconds(
        Math.max(Math.min(next, start + longestBesides + text.length * longestPerLetter), start + shortestCue),
    );

// What comes after the last tap follows it at a usual pace, so that none of the words is lost.
function startsOf(texts: string[], taps: number[]): number[] {
    const starts = [...taps];
    while (starts.length < texts.length) starts.push(starts.at(-1)! + 0.2 + texts[starts.length - 1].length * 0.09);
    return starts.map(inMilliseconds);
}

function cuesFrom(lines: Cue[], byWord: boolean, texts: string[], taps: number[]): Cue[] {
    const starts = startsOf(texts, taps);
    const spans = starts.map((start, n) => ({ start, end: endAfter(start, texts[n], starts[n + 1]) }));
    if (!byWord) return lines.map((line, n) => retimed(line, spans[n].start, spans[n].end));
    return lines.map((line) => {
        const words = line.words.map((word) => ({ ...word, ...spans.shift()! }));
        return { start: words[0].start, end: words.at(-1)!.end, words };
    });
}

function tapAlong(editor: Editor, preview: Preview, written: string[], byWord: boolean): void {
    const lines = written.map((line) => cueOf(line, 0, 10));
    const texts = byWord ? lines.flatMap(({ words }) => words.map(({ text }) => text)) : written;
    const taps: number[] = [];
    const listening = new AbortController();
    const { signal } = listening;
    const setMode = (on: boolean): void => {
        document.body.classList.toggle('tapping', on);
        byId('tapper').hidden = !on;
        for (const part of document.querySelectorAll<HTMLElement>('[data-rests]')) part.inert = on;
    };
    const show = (): void => {
        byId('tap-count').textContent = `${taps.length + 1} of ${texts.length}`;
        byId('tap-last').textContent = texts[taps.length - 1] ?? '';
        byId('tap-next').textContent = texts[taps.length];
        byId('tap-after').textContent = texts.slice(taps.length + 1, taps.length + (byWord ? 8 : 2)).join(' ');
    };
    const finish = (): void => {
        listening.abort();
        setMode(false);
        preview.playing = false;
        if (taps.length === 0) return;
        const asset = {
            id: newId(),
            name: 'lyrics.captions.json',
            isMade: true,
            cues: cuesFrom(lines, byWord, texts, taps),
        };
        editor.edit(withFile(editor.draft, editor.index, 'captions', asset));
        editor.choose(editor.draft.scene.layers.findIndex(({ captions }) => typeof captions === 'string'));
        const rest =
            taps.length < texts.length ? ` The last ${texts.length - taps.length} follow at a usual pace.` : '';
        tell(`Your words are timed.${rest} Correct them in the list, or drag them on the timeline.`);
        preview.seek(Math.max(taps[0] - 0.5, 0));
        preview.playing = true;
    };
    const tap = (): void => {
        taps.push(Math.max(preview.time, (taps.at(-1) ?? -1) + shortestCue));
        if (taps.length === texts.length) finish();
        else show();
    };
    const takeBack = (): void => {
        preview.seek((taps.pop() ?? 0) - rewind);
        show();
    };
    const keys: Record<string, (() => void) | undefined> = {
        ' ': tap,
        Enter: tap,
        Backspace: takeBack,
        Escape: finish,
    };
    const onKey = (event: KeyboardEvent): void => {
        const isOnButton = event.target !== byId('tap') && event.target instanceof HTMLButtonElement;
        if (!keys[event.key] || (isOnButton && event.key === 'Enter')) return;
        event.preventDefault();
        event.stopPropagation();
        if (!event.repeat) keys[event.key]!();
    };
    addEventListener('keydown', onKey, { signal, capture: true });
    byId('tap').addEventListener('pointerdown', tap, { signal });
    byId('tap-back').addEventListener('click', takeBack, { signal });
    byId('tap-done').addEventListener('click', finish, { signal });
    // The sound has come to its end, and the preview is about to begin again.
    const watchForEnd = (): unknown => preview.time === 0 && preview.projector.time >= preview.length && finish();
    preview.addEventListener('change', watchForEnd, { signal });

    setMode(true);
    show();
    byId('tap').focus();
    preview.seek(0);
    preview.playing = true;
}

export function mountLyrics(editor: Editor, preview: Preview): void {
    const dialog = byId<HTMLDialogElement>('captioning');
    const [field, start] = [byId<HTMLTextAreaElement>('lyrics'), byId<HTMLButtonElement>('start-tapping')];
    const kept = remembered('lyrics', '', true);
    // A line such as "[Chorus]" is a heading, and is not sung.
    const lines = (): string[] =>
        field.value
            .split('\n')
            .map((line) => line.trim())
            .filter((line) => /[\p{L}\p{N}]/u.test(line) && !/^\[.*\]$/.test(line));
    const showState = (): void => {
        const hasSound = !!soundSource(editor.draft);
        start.disabled = !hasSound || lines().length === 0;
        byId('needs-sound').hidden = hasSound;
    };
    field.value = kept.value;
    field.oninput = () => {
        kept.value = field.value;
        showState();
    };
    editor.follow(showState);
    byId('pick-song').onclick = () => pickFile(editor, 'audio');
    byId('pick-subtitles').onclick = () => {
        dialog.close();
        void pickFile(editor, 'captions');
    };
    start.onclick = () => {
        dialog.close();
        if (byId('sound').ariaPressed !== 'true') byId('sound').click();
        tapAlong(editor, preview, lines(), byId<HTMLSelectElement>('tap-unit').value === 'word');
    };
}
