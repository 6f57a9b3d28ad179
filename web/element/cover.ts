// Lays the element over a video's picture. The page's own CSS for it still wins, as it does over any :host rule.

export class Cover {
    readonly #host: HTMLElement;
    readonly #sheet = new CSSStyleSheet();
    #video?: HTMLVideoElement;
    #life?: AbortController;

    constructor(host: HTMLElement) {
        this.#host = host;
    }

    /** With no video, the element takes its own place again. */
    follow(video?: HTMLVideoElement): void {
        if (video === this.#video) return;
        this.#video = video;
        this.#life?.abort();
        const root = this.#host.shadowRoot!;
        const others = root.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
        root.adoptedStyleSheets = video ? [...others, this.#sheet] : others;
        if (!video) return;

        const { signal } = (this.#life = new AbortController());
        const place = (): void => this.#place(video);
        const resizes = new ResizeObserver(place);
        for (const element of [video, video.ownerDocument.documentElement]) resizes.observe(element);
        signal.addEventListener('abort', () => resizes.disconnect());
        // Nothing tells of a video that has only moved, so it is also looked at a few times a second while it plays.
        for (const name of ['resize', 'timeupdate']) video.addEventListener(name, place, { signal });
        place();
    }

    #place(video: HTMLVideoElement): void {
        const { clientWidth, clientHeight, videoWidth, videoHeight } = video;
        const hasBars = videoWidth > 0 && getComputedStyle(video).objectFit === 'contain';
        const scale = Math.min(clientWidth / videoWidth, clientHeight / videoHeight);
        const [width, height] = hasBars ? [scale * videoWidth, scale * videoHeight] : [clientWidth, clientHeight];
        const put = (left: number, top: number): void =>
            this.#sheet.replaceSync(
                `:host{position:absolute;pointer-events:none;left:${left}px;top:${top}px;width:${width}px;height:${height}px}`,
            );
        put(0, 0);
        const [from, to] = [this.#host.getBoundingClientRect(), video.getBoundingClientRect()];
        const zoom = to.width / video.offsetWidth || 1;
        put(
            (to.left + to.width / 2 - from.left) / zoom - width / 2,
            (to.top + to.height / 2 - from.top) / zoom - height / 2,
        );
    }
}
