// The transport's buttons, the ruler and the lanes. An unseen range input over them is what scrubs.
import { byId, make, onPress, press } from '../dom';
import { setIcon } from '../icons';
import { frameRate, passagesOf, withKeys, withAutoplay, type Draft } from '../model/draft';
import type { Editor } from '../model/editor';
import { remembered } from '../model/storage';
import type { Preview } from './preview';
import { record } from './recorder';
import { drawWaveform } from './waveform';

const markSteps = [0.1, 0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600];
const leastMarkGap = 56; // pixels
const mostClips = 200;

function clock(seconds: number): string {
    const hundredths = Math.round(seconds * 100);
    return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, '0')}`;
}

function placed(element: HTMLElement, start: number, end?: number): HTMLElement {
    element.style.left = `${100 * start}%`;
    if (end !== undefined) element.style.width = `${100 * (Math.min(end, 1) - start)}%`;
    return element;
}

function marks(length: number, width: number): HTMLElement[] {
    const step = markSteps.find((each) => (each / length) * width >= leastMarkGap) ?? length;
    const times = Array.from({ length: Math.ceil(length / step) }, (_, n) => +(n * step).toFixed(2));
    const label = (time: number): string => (length < 120 ? `${time}s` : clock(time).slice(0, -3));
    return times.map((time) =>
        placed(make('span', {}, (1 - time / length) * width > 30 ? label(time) : ''), time / length),
    );
}

function clips(draft: Draft, { chapters, length }: Preview): HTMLElement[] {
    const passages = passagesOf(draft);
    const shown = chapters.filter(({ start }) => start < length).slice(0, mostClips);
    return shown.map(({ passage, start, poster }, n) => {
        const end = Math.min(chapters[n + 1]?.start ?? length, length);
        const clip = make('span', { class: 'clip', dir: 'auto' }, passages[passage] ?? 'Ending');
        clip.classList.toggle('added', passage >= passages.length);
        clip.style.setProperty('--legible', `${(100 * (poster - start)) / (end - start)}%`);
        return placed(clip, start / length, end / length);
    });
}

function gestureEnd({ scene: { pointer, speed = 1 } }: Draft): number | undefined {
    return Array.isArray(pointer) ? (pointer.at(-1)?.t ?? 0) / speed : undefined;
}

function followSound(editor: Editor, preview: Preview): void {
    const button = byId('sound');
    const heard = remembered('sound', false);
    const set = (on: boolean): void => {
        heard.value = preview.player.sound = on;
        button.setAttribute('aria-pressed', String(on));
        setIcon(button, on ? 'speaker' : 'silent');
    };
    button.onclick = () => set(!heard.value);
    let audio = editor.draft.files.audio;
    editor.follow(({ files }) => {
        if (files.audio && files.audio.id !== audio?.id) set(true);
        audio = files.audio;
    });
    set(heard.value);
}

export function mountTimeline(editor: Editor, preview: Preview): void {
    const scrubber = byId<HTMLInputElement>('scrubber');
    const tracks = byId('tracks');
    const play = byId('play');
    play.onclick = () => (preview.playing = !preview.playing);
    byId('rewind').onclick = () => preview.seek(0);
    byId('reseed').onclick = () => editor.edit(withKeys(editor.draft, { seed: 2 + Math.floor(Math.random() * 9998) }));
    onPress(byId('hand'), (who) =>
        who === 'auto' ? editor.edit(withAutoplay(editor.draft)) : record(editor, preview),
    );
    followSound(editor, preview);

    scrubber.oninput = () => preview.seek(scrubber.valueAsNumber);
    scrubber.onpointerdown = () => (preview.scrubbing = true);
    scrubber.onpointerup = scrubber.onpointercancel = () => (preview.scrubbing = false);
    scrubber.onkeydown = (event) => {
        const way = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
        if (!way) return;
        event.preventDefault();
        const rate = frameRate(editor.draft.scene);
        preview.playing = false;
        preview.seek(Math.round(preview.time * rate + way * (event.shiftKey ? rate : 1)) / rate);
    };

    let laidOut = '';
    const layOut = (): void => {
        const { draft } = editor;
        const { length, chapters } = preview;
        const key = JSON.stringify([
            length,
            chapters,
            passagesOf(draft),
            draft.files.audio,
            gestureEnd(draft),
            tracks.clientWidth,
        ]);
        if (key === laidOut || !(length > 0)) return;
        laidOut = key;
        byId('sound-lane').hidden = !draft.files.audio;
        byId('gesture-lane').hidden = gestureEnd(draft) === undefined;
        placed(byId('gesture'), 0, (gestureEnd(draft) ?? 0) / length);
        scrubber.max = String(length);
        byId('length').textContent = clock(length);
        byId('ruler').replaceChildren(...marks(length, tracks.clientWidth));
        byId('clips').replaceChildren(...clips(draft, preview));
        if (draft.files.audio) void drawWaveform(byId('waveform'), draft.files.audio, length);
    };
    const showTime = (): void => {
        const { time, length } = preview;
        scrubber.value = String(time);
        byId('time').textContent = clock(time);
        placed(byId('playhead'), time / length || 0);
    };
    preview.addEventListener('time', showTime);
    let wasPlaying: boolean | undefined;
    preview.addEventListener('change', () => {
        const { time, length, playing } = preview;
        layOut();
        showTime();
        // A screen reader would speak each frame.
        if (!playing) scrubber.setAttribute('aria-valuetext', `${time.toFixed(2)} of ${length.toFixed(2)} seconds`);
        if (wasPlaying === playing) return;
        wasPlaying = playing;
        setIcon(play, playing ? 'pause' : 'play');
        play.setAttribute('aria-label', playing ? 'Pause' : 'Play');
        if (playing) scrubber.setAttribute('aria-valuetext', 'playing');
    });
    new ResizeObserver(layOut).observe(tracks);

    editor.follow(({ scene }) => {
        const isRecorded = Array.isArray(scene.pointer);
        const isAbsent = scene.pointer === 'none' || scene.pointer === 'live';
        press(byId('hand'), isRecorded ? 'track' : isAbsent ? '' : 'auto');
        byId('record').lastChild!.textContent = isRecorded ? 'Record again' : 'Record my own';
    });
}
