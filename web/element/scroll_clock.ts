// Tells a player the time from how far its element has come through the viewport.
import { ancestry } from '../engine/flat_tree';
import type { Player } from '../player/player';

const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

function scrollerOf(element: Element): Element | undefined {
    const scrolls = (node: Element): boolean =>
        node !== document.documentElement &&
        node.scrollHeight > node.clientHeight + 1 &&
        /auto|scroll/.test(getComputedStyle(node).overflowY);
    return ancestry(element).slice(1).find(scrolls);
}

/** To the player it is a paused medium that is sought to a new time whenever anything scrolls. */
export class ScrollClock extends EventTarget {
    readonly paused = true;
    readonly #host: Element;
    readonly #player: Player;

    constructor(host: Element, player: Player, signal: AbortSignal) {
        super();
        this.#host = host;
        this.#player = player;
        const moved = (): void => void this.dispatchEvent(new Event('seeked'));
        // A scroll event does not leave the shadow root in which it happens.
        for (const root of new Set(ancestry(host).map((node) => node.getRootNode())))
            root.addEventListener('scroll', moved, { capture: true, passive: true, signal });
        addEventListener('resize', moved, { signal });
    }

    get currentTime(): number {
        const { length, chapters } = this.#player;
        const [least, now, most] = this.#shares();
        // Near either end of a page it cannot go all the way, and its words must still be legible somewhere.
        const from = Math.min(least * length, chapters[0]?.poster ?? 0);
        const to = Math.max(most * length, chapters.at(-1)?.poster ?? 0);
        const along = most - least > 0.01 ? (now - least) / (most - least) : undefined;
        const time = along === undefined ? (chapters[0]?.poster ?? 0) : from + along * (to - from);
        return within(Math.round(time * 60) / 60, 0, length);
    }

    // Of its way from the bottom of the viewport to the top, from 0 to 1: the least that scrolling can reach, the
    // present one, and the most. The way of an element that sticks includes the distance for which it does.
    #shares(): number[] {
        const scroller = scrollerOf(this.#host);
        const { scrollTop, scrollHeight, clientHeight } = scroller ?? document.scrollingElement!;
        const bottom = (scroller?.getBoundingClientRect().top ?? 0) + clientHeight;
        const own = this.#host.getBoundingClientRect();
        let [centre, way] = [own.y + own.height / 2, clientHeight];

        const inside = ancestry(this.#host);
        const sticky = inside
            .slice(0, scroller && inside.indexOf(scroller))
            .find((node) => getComputedStyle(node).position === 'sticky');
        if (sticky?.parentElement) {
            const [box, track] = [sticky, sticky.parentElement].map((node) => node.getBoundingClientRect());
            centre -= box.y - track.y;
            way += track.height - box.height;
        }
        const come = bottom - centre;
        const reach = [come - scrollTop, come, come + scrollHeight - clientHeight - scrollTop];
        return reach.map((pixels) => within(pixels / way || 0, 0, 1));
    }
}
