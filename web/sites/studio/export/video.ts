// The video's settings, its progress, and the result.
import { byId, choose, download, make, onChoice } from '../dom';
import { frameRate, isTransparent, withKeys, type Draft } from '../model/draft';
import type { Editor } from '../model/editor';
import { withBackground } from '../model/files';
import { missingFiles } from '../model/opening';
import { stemOf } from '../model/passages';
import { sizesFor } from '../model/sizes';
import { announce, tell, wordsOf } from '../notices';
import { server } from '../server/server';
import type { Preview } from '../stage/preview';
import { encode } from './encoding';
import { askForEncoders, formats, isMadeHere, objectionTo, settings, videoChoice, type Format } from './formats';
import { frameCount } from './frames';
import { noted, spooled } from './spool';

/** Lets go of the last file that the browser made. */
let release: (() => void) | undefined;

/** An export without one of its files would look finished, and be wrong. */
export function demandFiles(draft: Draft): void {
    const [lacked] = missingFiles(draft);
    if (lacked)
        throw new Error(`This scene needs ${lacked.name}. Drop it in, or remove it from the scene, and export again.`);
}

// A copy, since the preview goes on to show whatever is edited next.
function stillOf(preview: Preview): HTMLElement {
    return Object.assign(preview.snapshot(), { ariaHidden: 'true' });
}

function sizeOf({ size }: Blob): string {
    return size < 1e6 ? `${Math.ceil(size / 1e3)} KB` : `${(size / 1e6).toFixed(1)} MB`;
}

const rateOf = ({ scene }: Draft): string => `${+frameRate(scene).toFixed(3)} fps`;

function timeLeft(seconds: number): string {
    return seconds < 90 ? `${Math.ceil(seconds)} s left` : `${Math.round(seconds / 60)} min left`;
}

function setState(state: 'settings' | 'working' | 'done', focus: string): void {
    for (const part of byId('pane-video').querySelectorAll<HTMLElement>('[data-state]')) {
        part.hidden = part.dataset.state !== state;
    }
    if (byId('pane-video').offsetParent) byId(focus).focus();
}

function showResult(blob: Blob, name: string, { type }: Format, still: HTMLElement, advice: string): void {
    byId('result-title').textContent = advice ? 'Your frames are ready' : 'Your video is ready';
    Object.assign(byId('result-advice'), { textContent: advice, hidden: !advice });
    const result = byId('result');
    URL.revokeObjectURL(result.querySelector('[src]')?.getAttribute('src') ?? '');
    const src = type && URL.createObjectURL(blob.slice(0, blob.size, type));
    const video = (): HTMLElement =>
        Object.assign(make('video', { src, controls: true, loop: true, 'aria-label': name }), {
            muted: true,
            autoplay: !matchMedia('(prefers-reduced-motion)').matches,
        });
    result.replaceChildren(!type ? still : type.startsWith('video') ? video() : make('img', { src, alt: name }));
    byId('result-words').replaceChildren(make('b', {}, name), make('br'), `${sizeOf(blob)}, in your downloads`);
    byId('save-again').onclick = () => download(blob, name);
    setState('done', 'export-done');
}

async function render(draft: Draft, still: HTMLElement): Promise<void> {
    const { format, flags } = videoChoice(draft);
    const name = `${stemOf(draft)}.${format}`;
    const [bar, words, badge] = [byId<HTMLProgressElement>('progress'), byId('progress-words'), byId('export-badge')];
    const work = new AbortController();
    const { signal } = work;
    byId('cancel').onclick = () => work.abort();
    addEventListener('beforeunload', (event) => event.preventDefault(), { signal });
    byId('export-message').replaceChildren();
    byId('progress-title').textContent = `Rendering ${name}`;
    bar.removeAttribute('value');
    words.textContent = 'Starting';
    byId('rendered').replaceChildren(still);
    // Not Cancel, which a second press of the key would then reach.
    setState('working', 'progress-title');

    let began = 0;
    const progress = (done: number, total: number): void => {
        began ||= performance.now();
        const left = done >= 5 ? ` · ${timeLeft((((performance.now() - began) / 1000) * (total - done)) / done)}` : '';
        bar.value = done / total;
        words.textContent = done < total ? `Frame ${done} of ${total}${left}` : 'Finishing the file';
        badge.textContent = `${Math.floor((100 * done) / total)}%`;
    };
    const warn = (warning: string): void => byId('export-message').append(make('p', {}, warning));
    const rendering = { format, flags, signal, progress, warn };
    const isOpen = (): boolean => byId<HTMLDialogElement>('takeaway').open;
    try {
        demandFiles(draft);
        release?.();
        let blob: Blob;
        if (isMadeHere(format, draft))
            [blob, release] = await spooled(name, (spool) => encode(draft, spool, rendering));
        else blob = await noted(name, () => server!.render(draft, rendering));
        download(blob, name);
        const advice = `Unzip them, and import the first into your editor as an image sequence at ${rateOf(draft)}.`;
        showResult(blob, name, formats[format], still, format === 'zip' ? advice : '');
        if (!isOpen()) tell(`${name} is in your downloads.`);
    } catch (error) {
        setState('settings', 'render');
        if (!signal.aborted && isOpen()) warn(wordsOf(error));
        else if (!signal.aborted) announce(`${name} was not made`, wordsOf(error));
    }
    badge.textContent = '';
    work.abort();
}

/** Gives a function that brings the pane up to date. `changed` is called after a change of its own settings. */
export function mountVideo(editor: Editor, preview: Preview, changed: () => void): () => void {
    const list = byId('formats');
    const [clear, sound, blur, small] = ['clear', 'with-sound', 'blur', 'small'].map((id) =>
        byId<HTMLInputElement>(id),
    );
    const [quality, fps, resolution] = ['quality', 'fps', 'resolution'].map((id) => byId<HTMLSelectElement>(id));
    const cards = Object.entries(formats).map(([value, format]) => {
        const radio = make('input', { type: 'radio', name: 'format', value });
        const use = make('span', { class: 'doc' });
        const name = make('span', { class: 'name' }, format.title, make('small', {}, `.${value}`));
        list.append(make('label', { class: 'card', hidden: !server && !format.maker }, radio, name, use));
        return { value, format, radio, use };
    });
    const set = (some: Partial<typeof settings.value>): void => {
        settings.value = { ...settings.value, ...some };
        changed();
    };
    onChoice(list, (format) => set({ format }));
    quality.onchange = () => set({ quality: quality.value });
    blur.onchange = () => set({ blur: blur.checked });
    small.onchange = () => set({ fullSize: !small.checked });
    fps.onchange = () => editor.edit(withKeys(editor.draft, { fps: Number(fps.value) || fps.value }));
    resolution.onchange = () =>
        editor.edit(withKeys(editor.draft, { size: sizesFor(editor.draft)[resolution.selectedIndex] }));
    sound.onchange = () => editor.edit(withKeys(editor.draft, { mute: !sound.checked || undefined }));
    clear.onchange = () =>
        editor.edit(withBackground(editor.draft, clear.checked ? 'transparent' : editor.draft.notes.opaque));
    byId('render').onclick = () => render(editor.draft, stillOf(preview));
    const back = (): void => {
        byId('result').querySelector('video')?.pause();
        setState('settings', 'render');
    };
    byId('export-more').onclick = back;
    byId('takeaway').addEventListener(
        'close',
        () => byId('result').closest<HTMLElement>('[data-state]')!.hidden || back(),
    );
    byId('no-server').hidden = !!server;

    return () => {
        const { draft } = editor;
        void askForEncoders(draft).then((isNews) => isNews && changed());
        for (const { value, format, radio, use } of cards) {
            use.textContent = objectionTo(value, draft) ?? format.use;
            radio.disabled = use.textContent !== format.use;
        }
        const { format, flags } = videoChoice(draft);
        choose(list, format);
        small.checked = !settings.value.fullSize;
        small.parentElement!.hidden = !formats[format].small;
        blur.parentElement!.hidden = isMadeHere(format, draft);
        quality.disabled = format === 'zip';
        sound.disabled = !preview.hasSound || !formats[format].hasSound;
        sound.checked = !sound.disabled && !draft.scene.mute;
        byId('render').lastChild!.textContent = format === 'zip' ? 'Render frames' : 'Render video';
        resolution.replaceChildren(...sizesFor(draft).map((each) => new Option(each.join(' × '))));
        resolution.value = draft.scene.size.join(' × ');
        const rate = String(draft.scene.fps ?? 60);
        if (![...fps.options].some(({ value }) => value === rate)) fps.add(new Option(rateOf(draft), rate));
        [fps.value, quality.value] = [rate, settings.value.quality];
        [clear.checked, blur.checked] = [isTransparent(draft), settings.value.blur];
        const frames = frameCount(preview.length, flags.fps ?? frameRate(draft.scene));
        const size = flags.size?.split('x') ?? draft.scene.size;
        byId('video-facts').textContent =
            `${size.join(' × ')} · ${preview.length.toFixed(1)} s · ${frames} frames · ${sound.checked ? 'with' : 'no'} sound`;
    };
}
