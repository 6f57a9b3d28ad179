// The video's settings, its progress, and the result.
import { byId, choose, download, make, onChoice } from '../dom';
import { frameRate, isTransparent, stemOf, withKeys, type Draft } from '../model/draft';
import type { Editor } from '../model/editor';
import { remembered } from '../model/storage';
import { complain, wordsOf } from '../notices';
import { server, type Flags } from '../server/server';
import type { Preview } from '../stage/preview';

interface Format {
    title: string;
    use: string;
    /** Where a browser can play it. For the rest, a still stands in. */
    type?: string;
    isOpaque?: boolean;
    /** Where a video's size and rate would make a file far too large for a chat. The command has the same defaults. */
    small?: { pixels: number; fps: number };
}

const formats: Record<string, Format> = {
    webm: { title: 'WebM', use: 'For the web and OBS', type: 'video/webm' },
    mov: { title: 'ProRes 4444', use: 'For video editors' },
    mp4: { title: 'MP4', use: 'Plays everywhere', type: 'video/mp4', isOpaque: true },
    gif: { title: 'GIF', use: 'For chat and mail', type: 'image/gif', small: { pixels: 448 * 252, fps: 20 } },
    webp: { title: 'WebP', use: 'Small, and loops', type: 'image/webp', small: { pixels: 640 * 360, fps: 25 } },
    apng: { title: 'APNG', use: 'Exact, and loops', type: 'image/apng', small: { pixels: 384 * 216, fps: 15 } },
    mkv: { title: 'FFV1', use: 'For archives' },
};
const shutterAngle = 180; // degrees
const smallestSide = 16; // pixels

const settings = remembered<{ format: string; quality: string; blur: boolean; fullSize?: boolean }>('video', {
    format: 'mp4',
    quality: 'normal',
    blur: false,
});

function objectionTo({ isOpaque }: Format, draft: Draft): string | undefined {
    if (isOpaque && isTransparent(draft)) return 'Has no transparency';
    if (isOpaque && draft.scene.size.some((side) => side % 2)) return 'Needs an even size';
    return undefined;
}

// The scene keeps its shape, and is never made larger or quicker.
function smallFlags({ small }: Format, { scene }: Draft): Flags {
    if (!small || settings.value.fullSize) return {};
    const scale = Math.sqrt(small.pixels / (scene.size[0] * scene.size[1]));
    const size = scene.size.map((side) => Math.max(Math.round(side * scale), smallestSide)).join('x');
    return { ...(scale < 1 && { size }), ...(frameRate(scene) > small.fps && { fps: small.fps }) };
}

/** The user's choice, unless it cannot hold this scene. */
export function videoChoice(draft: Draft): { format: string; flags: Flags } {
    const { format: wanted, quality, blur } = settings.value;
    const format = [wanted, ...Object.keys(formats)].find(
        (name) => formats[name] && !objectionTo(formats[name], draft),
    )!;
    const own = { ...(quality !== 'normal' && { quality }), ...(blur && { 'motion-blur': shutterAngle }) };
    return { format, flags: { ...smallFlags(formats[format], draft), ...own } };
}

function sizeOf({ size }: Blob): string {
    return size < 1e6 ? `${Math.ceil(size / 1e3)} KB` : `${(size / 1e6).toFixed(1)} MB`;
}

function timeLeft(seconds: number): string {
    return seconds < 90 ? `${Math.ceil(seconds)} s left` : `${Math.round(seconds / 60)} min left`;
}

function setState(state: 'settings' | 'working' | 'done', focus: string): void {
    for (const part of byId('pane-video').querySelectorAll<HTMLElement>('[data-state]')) {
        part.hidden = part.dataset.state !== state;
    }
    if (byId('pane-video').offsetParent) byId(focus).focus();
}

function showResult(blob: Blob, name: string, { type }: Format): void {
    const result = byId('result');
    URL.revokeObjectURL(result.querySelector('[src]:not([data-still])')?.getAttribute('src') ?? '');
    const src = type && URL.createObjectURL(new Blob([blob], { type }));
    const video = (): HTMLElement =>
        Object.assign(make('video', { src, controls: true, loop: true, 'aria-label': name }), {
            muted: true,
            autoplay: !matchMedia('(prefers-reduced-motion)').matches,
        });
    const still = byId('video-still').firstElementChild!.cloneNode();
    result.replaceChildren(!type ? still : type.startsWith('video') ? video() : make('img', { src, alt: name }));
    byId('result-words').replaceChildren(make('b', {}, name), ` · ${sizeOf(blob)} · in your downloads`);
    byId('save-again').onclick = () => download(blob, name);
    setState('done', 'export-done');
}

async function render(draft: Draft): Promise<void> {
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
    setState('working', 'cancel');

    let began = 0;
    const progress = (done: number, total: number): void => {
        began ||= performance.now();
        const left = done >= 5 ? ` · ${timeLeft((((performance.now() - began) / 1000) * (total - done)) / done)}` : '';
        bar.value = done / total;
        words.textContent = done < total ? `Frame ${done} of ${total}${left}` : 'Finishing the file';
        badge.textContent = `${Math.floor((100 * done) / total)}%`;
    };
    const warn = (warning: string): void => byId('export-message').append(make('p', {}, warning));
    try {
        const blob = await server!.render(draft, { format, flags, signal, progress, warn });
        download(blob, name);
        showResult(blob, name, formats[format]);
    } catch (error) {
        setState('settings', 'render');
        if (!signal.aborted && byId<HTMLDialogElement>('takeaway').open) warn(wordsOf(error));
        else if (!signal.aborted) complain(error);
    }
    badge.textContent = '';
    work.abort();
}

/** Gives a function that brings the pane up to date. `changed` is called after a change of its own settings. */
export function mountVideo(editor: Editor, preview: Preview, changed: () => void): () => void {
    const list = byId('formats');
    const [clear, blur, small] = ['clear', 'blur', 'small'].map((id) => byId<HTMLInputElement>(id));
    const [quality, fps] = ['quality', 'fps'].map((id) => byId<HTMLSelectElement>(id));
    const cards = Object.entries(formats).map(([value, format]) => {
        const radio = make('input', { type: 'radio', name: 'format', value });
        const use = make('span', { class: 'doc' });
        const name = make('span', { class: 'name' }, format.title, make('small', {}, `.${value}`));
        list.append(make('label', { class: 'card' }, radio, name, use));
        return { format, radio, use };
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
    clear.onchange = () =>
        editor.edit(withKeys(editor.draft, { background: clear.checked ? 'transparent' : undefined }));
    byId('render').onclick = () => render(editor.draft);
    const back = (): void => {
        byId('result').querySelector('video')?.pause();
        setState('settings', 'render');
    };
    byId('export-more').onclick = back;
    byId('takeaway').addEventListener(
        'close',
        () => byId('result').closest<HTMLElement>('[data-state]')!.hidden || back(),
    );
    byId('render').hidden = byId('video-still').hidden = !server;
    for (const id of ['no-server', 'by-command', 'copy-video-command']) byId(id).hidden = !!server;

    return () => {
        const { draft } = editor;
        for (const { format, radio, use } of cards) {
            use.textContent = objectionTo(format, draft) ?? format.use;
            radio.disabled = use.textContent !== format.use;
        }
        const { format, flags } = videoChoice(draft);
        choose(list, format);
        small.checked = !settings.value.fullSize;
        small.parentElement!.hidden = !formats[format].small;
        const rate = String(draft.scene.fps ?? 60);
        if (![...fps.options].some(({ value }) => value === rate)) fps.add(new Option(`${rate} fps`, rate));
        [fps.value, quality.value] = [rate, settings.value.quality];
        [clear.checked, blur.checked] = [isTransparent(draft), settings.value.blur];
        const frames = Math.max(Math.round(preview.length * (flags.fps ?? frameRate(draft.scene))), 1);
        const size = flags.size?.split('x') ?? draft.scene.size;
        byId('video-facts').textContent = `${size.join(' × ')} · ${preview.length.toFixed(1)} s · ${frames} frames`;
    };
}
