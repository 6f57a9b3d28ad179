// The buttons above the timeline, and the playhead. An unseen range input behind the clips is what scrubs.
import { byId, clock, onPress, press } from '../dom';
import { setIcon } from '../icons';
import { defined, footageOf, frameRate, withKeys, type Draft } from '../model/draft';
import type { Editor } from '../model/editor';
import { withAutoplay } from '../model/gesture';
import { remembered } from '../model/storage';
import type { Preview } from '../stage/preview';
import { record } from '../stage/recorder';

const heard = remembered('sound', false);

function followSound(editor: Editor, preview: Preview): void {
    const button = byId('sound');
    const set = (on: boolean): void => {
        heard.value = preview.heard = on;
        button.setAttribute('aria-pressed', String(on));
        setIcon(button, on ? 'speaker' : 'silent');
    };
    button.onclick = () => set(!heard.value);
    const sourceOf = (draft: Draft): string | undefined => draft.scene.audio ?? footageOf(draft)?.name;
    let source = sourceOf(editor.draft);
    editor.follow((draft) => source !== (source = sourceOf(draft)) && source && set(true));
    preview.addEventListener('change', () => (button.hidden = !preview.hasSound));
    set(heard.value);
}

function shuffled(draft: Draft): Draft {
    const layers = draft.scene.layers.map((layer) => defined({ ...layer, seed: undefined }));
    return withKeys(draft, { layers, seed: 2 + Math.floor(Math.random() * 9998) });
}

export function mountTransport(editor: Editor, preview: Preview): void {
    const scrubber = byId<HTMLInputElement>('scrubber');
    const play = byId('play');
    play.onclick = () => (preview.playing = !preview.playing);
    byId('rewind').onclick = () => preview.seek(0);
    byId('reseed').onclick = () => editor.edit(shuffled(editor.draft));
    onPress(byId('hand'), (who) =>
        who === 'auto' ? editor.edit(withAutoplay(editor.draft, editor.index)) : record(editor, preview, heard.value),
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

    const showTime = (): void => {
        const { time, length } = preview;
        if (length > 0) scrubber.max = String(length);
        scrubber.value = String(time);
        byId('time').textContent = clock(time);
        byId('playhead').style.left = `${100 * (time / length || 0)}%`;
    };
    preview.addEventListener('time', showTime);
    let wasPlaying: boolean | undefined;
    preview.addEventListener('change', () => {
        const { time, length, playing } = preview;
        showTime();
        byId('length').textContent = clock(length);
        // A screen reader would speak each frame.
        if (!playing) scrubber.setAttribute('aria-valuetext', `${time.toFixed(2)} of ${length.toFixed(2)} seconds`);
        if (wasPlaying === playing) return;
        wasPlaying = playing;
        setIcon(play, playing ? 'pause' : 'play');
        play.setAttribute('aria-label', playing ? 'Pause' : 'Play');
        if (playing) scrubber.setAttribute('aria-valuetext', 'playing');
    });

    editor.follow(() => {
        const { pointer, captions } = editor.layer;
        const isRecorded = Array.isArray(pointer);
        press(byId('hand'), isRecorded ? 'track' : pointer === 'none' || pointer === 'live' ? '' : 'auto');
        byId('record').lastChild!.textContent = isRecorded ? 'Record again' : 'Record my own';
        byId('pointing').hidden = !!captions;
    });
}
