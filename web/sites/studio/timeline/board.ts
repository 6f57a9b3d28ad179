// Draws the ruler and the lanes, for the part of the scene that the zoom leaves in sight.
import { byId, clamp, clock, make } from '../dom';
import type { Clip } from '../engine/projector';
import { soundSource } from '../media/sound';
import { endOf } from '../model/clips';
import type { Editor } from '../model/editor';
import type { Preview } from '../stage/preview';
import { mountDragging } from './dragging';
import { lanesOf, type Item, type Lane } from './lanes';
import { mountTools } from './tools';
import { Waveform } from './waveform';

const markSteps = [0.1, 0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600];
const leastMarkGap = 56; // pixels
const mostItems = 300; // in one lane at once
const closestView = 1.5; // seconds across the timeline
const widestTracks = 4e6; // pixels
const gripTitles = {
    start: 'Trim the start',
    in: 'End of the entrance',
    out: 'Start of the exit',
    end: 'Trim the end',
};

export class Board {
    lanes: Lane[] = [];
    /** The keyframe that the tools act on, by its item's id. */
    chosenKey?: string;
    /** During a drag, the lanes and their scale stay as they were at its start. */
    isHeld = false;
    readonly tracks = byId('tracks');
    readonly #scroller = byId('scroller');
    #zoom = 1;
    #length = 0;
    #laidOut: unknown[] = [];
    #waveform?: Waveform;

    constructor(
        readonly editor: Editor,
        readonly preview: Preview,
    ) {}

    get pixelsASecond(): number {
        return this.tracks.clientWidth / this.#length;
    }

    get beats(): number[] {
        return this.preview.projector.track?.rhythm.beats.map(([tick]) => tick / 60) ?? [];
    }

    itemWith(id: string | undefined): Item | undefined {
        return this.lanes.flatMap(({ items }) => items).find((item) => item.id === id);
    }

    /** The time at `anchor`, in pixels from the left of what shows, stays there. By default that is the playhead. */
    zoomBy(factor: number, anchor?: number): void {
        if (this.#length === 0) return this.layOut();
        const { scrollLeft, clientWidth } = this.#scroller;
        const seen = this.preview.time * this.pixelsASecond - scrollLeft;
        const x = anchor ?? (seen >= 0 && seen <= clientWidth ? seen : clientWidth / 2);
        const time = anchor === undefined ? this.preview.time : (scrollLeft + x) / this.pixelsASecond;
        const most = clamp(this.#length / closestView, 1, widestTracks / clientWidth);
        this.#zoom = clamp(this.#zoom * factor, 1, most);
        this.tracks.style.width = `${100 * this.#zoom}%`;
        this.#scroller.scrollLeft = time * this.pixelsASecond - x;
        byId('zoom-out').setAttribute('aria-disabled', String(this.#zoom === 1));
        byId('zoom-in').setAttribute('aria-disabled', String(this.#zoom === most));
        this.layOut();
    }

    /** Turns the page when the playhead has left it. */
    followPlayhead(): void {
        if (this.#zoom === 1 || this.isHeld) return;
        const { scrollLeft, clientWidth } = this.#scroller;
        const x = this.preview.time * this.pixelsASecond;
        if (x < scrollLeft || x > scrollLeft + clientWidth) this.#scroller.scrollLeft = x - clientWidth / 10;
    }

    place(element: HTMLElement, clip: Clip): void {
        const length = endOf(clip) - clip.start;
        element.style.setProperty('--start', `${(100 * clip.start) / this.#length}%`);
        element.style.width = `${(100 * length) / this.#length}%`;
        for (const move of ['in', 'out'] as const)
            element.style.setProperty(`--${move}`, `${(100 * clip[move]) / (length || 1)}%`);
    }

    layOut(): void {
        const { editor, preview } = this;
        const { shown, length, projector } = preview;
        if (this.isHeld || shown !== editor.draft || !(length > 0)) return;
        const [{ scrollLeft }, width] = [this.#scroller, this.tracks.clientWidth];
        const state = [shown, projector.layers, editor.index, this.chosenKey, scrollLeft, width];
        if (state.every((part, n) => part === this.#laidOut[n])) return;
        const isNewLength = this.#length !== (this.#length = length);
        if (isNewLength) return this.zoomBy(1);
        this.#laidOut = state;

        this.lanes = lanesOf(shown, editor.index, projector.layers, length);
        const focused = (document.activeElement as HTMLElement | null)?.dataset.id;
        byId('lanes').replaceChildren(...this.lanes.map((lane) => this.#laneFor(lane)));
        byId('names').replaceChildren(...this.lanes.map((lane) => this.#nameFor(lane)));
        byId('names').hidden = this.lanes.length === 1;
        if (focused)
            byId('board')
                .querySelector<HTMLElement>(`[data-id="${CSS.escape(focused)}"]`)
                ?.focus({ preventScroll: true });
        byId('ruler').replaceChildren(...this.#marks());
        this.#drawSound();
        this.tracks.dispatchEvent(new Event('laidout'));
    }

    get #view(): number[] {
        const { scrollLeft, clientWidth } = this.#scroller;
        return [scrollLeft, scrollLeft + clientWidth].map((x) => x / this.pixelsASecond);
    }

    #marks(): HTMLElement[] {
        const [from, to] = this.#view;
        const step = markSteps.find((each) => each * this.pixelsASecond >= leastMarkGap) ?? this.#length;
        const first = Math.floor(from / step);
        const times = Array.from({ length: Math.ceil(to / step) - first }, (_, n) => +((first + n) * step).toFixed(2));
        const label = (time: number): string =>
            this.#length < 120 ? `${time}s` : clock(time).replace(/\.?0+$/, (zeros) => (zeros[0] === '.' ? '' : zeros));
        return times.map((time) => {
            const mark = make('span', {}, (this.#length - time) * this.pixelsASecond > 34 ? label(time) : '');
            mark.style.left = `${(100 * time) / this.#length}%`;
            return mark;
        });
    }

    #nameFor({ layer, title, isDetail }: Lane): HTMLElement {
        if (isDetail) return make('span', { class: 'detail', title }, title);
        const isChosen = layer === this.editor.index;
        const button = make('button', { 'aria-pressed': String(isChosen), 'data-id': `name ${layer}`, title }, title);
        button.onclick = () => this.editor.choose(layer);
        return button;
    }

    #laneFor({ layer, isDetail, items }: Lane): HTMLElement {
        const [from, to] = this.#view;
        const inSight = items.filter(({ clip }) => endOf(clip) >= from && clip.start <= to);
        const step = Math.ceil(inSight.length / mostItems);
        const lane = make('div', { class: `lane${isDetail ? ' detail' : ''}`, 'data-layer': layer });
        lane.classList.toggle('chosen', layer === this.editor.index);
        lane.append(...inSight.filter((_, n) => n % step === 0).map((item) => this.#elementFor(item)));
        return lane;
    }

    #elementFor({ id, kind, label, clip, grips, movedTo }: Item): HTMLElement {
        // The list beside the picture is the keyboard's way to the cues, which are too many to pass with Tab.
        const access = movedTo && kind !== 'cue' ? { role: 'button', tabindex: 0, 'aria-label': label } : {};
        const element = make('div', { class: `clip ${kind}`, 'data-id': id, title: label, ...access });
        const width = (endOf(clip) - clip.start) * this.pixelsASecond;
        if (width > 24) element.append(make('span', { class: 'words', dir: 'auto' }, label));
        if (width > 16)
            element.append(...grips.map((grip) => make('i', { 'data-grip': grip, title: gripTitles[grip as 'in'] })));
        element.classList.toggle('chosen', id === this.chosenKey);
        this.place(element, clip);
        return element;
    }

    readonly #drawSound = (): void => {
        const asset = soundSource(this.editor.draft);
        if (asset?.id !== this.#waveform?.asset.id) {
            this.#waveform?.stop();
            this.#waveform = asset && new Waveform(asset, this.#drawSound);
        }
        const canvas = byId<HTMLCanvasElement>('waveform');
        byId('sound-lane').hidden = this.#waveform?.isSilent ?? true;
        canvas.style.width = `${this.#scroller.clientWidth}px`;
        this.#waveform?.draw(canvas, this.#view, this.beats);
    };
}

export function mountBoard(editor: Editor, preview: Preview): void {
    const board = new Board(editor, preview);
    const scroller = byId('scroller');
    let time = 0;
    const keepUp = (): void => {
        board.layOut();
        if (time !== (time = preview.time)) board.followPlayhead();
    };
    editor.follow(keepUp);
    preview.addEventListener('change', keepUp);
    preview.addEventListener('time', () => board.followPlayhead());
    let width = 0;
    new ResizeObserver(() => width !== (width = scroller.clientWidth) && board.zoomBy(1)).observe(scroller);
    scroller.onscroll = () => board.layOut();
    scroller.onwheel = (event) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        board.zoomBy(Math.exp(-clamp(event.deltaY, -50, 50) / 100), event.clientX - scroller.getBoundingClientRect().x);
    };
    byId('zoom-in').onclick = () => board.zoomBy(2);
    byId('zoom-out').onclick = () => board.zoomBy(0.5);
    mountDragging(board);
    mountTools(board);
}
