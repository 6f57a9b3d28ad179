// The scene's video, under the picture. While it plays it is the clock, since its sound cannot be hurried.
import { byId } from '../dom';
import type { Asset, VideoFacts } from '../model/draft';
import { hasFile, urlOf } from '../model/storage';
import { complain } from '../notices';

const intoFrame = 0.004; // seconds, so that a frame's own time never rounds to the frame before

export class FootagePlayer {
    readonly element = byId<HTMLVideoElement>('footage');
    readonly #pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true, alpha: false })!;
    #asset?: Asset;
    #facts?: VideoFacts;

    /** `arrived` is called when it has reached a frame that it was sent to. */
    constructor(arrived: () => void) {
        for (const type of ['seeked', 'loadeddata', 'error']) this.element.addEventListener(type, arrived);
        this.element.addEventListener('error', () => {
            complain(
                `${this.#asset?.name}: cannot be played. It is damaged, or has been moved or changed; drop it in again.`,
            );
        });
    }

    set asset(given: Asset | undefined) {
        const asset = given?.video && hasFile(given) ? given : undefined;
        if (asset?.id === this.#asset?.id && !this.element.error) return;
        [this.#asset, this.#facts] = [asset, asset?.video];
        this.element.hidden = !asset;
        if (asset) this.element.src = urlOf(asset);
        else this.element.removeAttribute('src');
        this.element.load();
    }

    get isThere(): boolean {
        return !!this.#facts && !this.element.error;
    }

    get isBusy(): boolean {
        return this.isThere && (this.element.seeking || this.element.readyState < HTMLMediaElement.HAVE_CURRENT_DATA);
    }

    setPlaying(playing: boolean): void {
        if (!this.isThere || playing !== this.element.paused) return;
        if (!playing) return this.element.pause();
        // Until the user has done something, a browser plays only without sound.
        this.element.play().catch(({ name }: DOMException) => {
            if (name !== 'NotAllowedError' || this.element.muted) return;
            this.element.muted = true;
            this.setPlaying(true);
        });
    }

    seek(time: number): void {
        if (!this.isThere || Math.abs(this.leadOver(time)) < 2 * intoFrame) return;
        const { zero, seconds } = this.#facts!;
        this.element.currentTime = zero + Math.min((time % seconds) + intoFrame, seconds - intoFrame);
    }

    /** The seconds by which it is ahead of this time of the scene's, in which it repeats. */
    leadOver(time: number): number {
        const { zero, seconds } = this.#facts!;
        const lead = this.element.currentTime - zero - (time % seconds);
        return lead - seconds * Math.round(lead / seconds);
    }

    /** The frame that shows, covering this size. */
    pixels(width: number, height: number): ImageData | undefined {
        const { videoWidth, videoHeight } = this.element;
        if (!this.isThere || !videoWidth) return undefined;
        const { canvas } = this.#pen;
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        const scale = Math.max(width / videoWidth, height / videoHeight);
        const [across, down] = [videoWidth * scale, videoHeight * scale];
        this.#pen.drawImage(this.element, (width - across) / 2, (height - down) / 2, across, down);
        return this.#pen.getImageData(0, 0, width, height);
    }
}
