// Lays a stand-in over the drawn words of each link or button in the content, since the real one lies elsewhere, unseen.
import { closest } from '../engine/flat_tree';
import type { Letter } from '../player/setting';
import { textOf, type Run } from './content';

export const controls = 'a[href], button, [role=link], [role=button]';

interface Area {
    control: HTMLElement;
    /** In fractions of the frame. */
    sides: [left: number, top: number, right: number, bottom: number];
}

const squeezed = (text: string): string => text.replace(/\s/g, '');

// One for each line of each control. A still shows several passages at once.
function areasOf(host: Element, passages: Run[][], letters: Letter[]): Area[] {
    const drawn = squeezed(letters.map(([text]) => text).join(''));
    const cells = letters.flatMap((letter) => Array<Letter>(squeezed(letter[0]).length).fill(letter));
    const alone = passages.find((runs) => squeezed(textOf(runs)) === drawn);
    const shown = alone ? [alone] : passages;
    if (squeezed(textOf(shown.flat())) !== drawn) return [];

    const areas: Area[] = [];
    for (const { text, parent } of shown.flat()) {
        const own = cells.splice(0, squeezed(text).length);
        const control = closest(parent, controls);
        if (!control || control === closest(host, controls)) continue;
        for (const [, x, y, width, height] of own) {
            const last = areas.at(-1);
            if (last?.control === control && y + height / 2 < last.sides[3]) {
                const [left, top, right, bottom] = last.sides;
                last.sides = [
                    Math.min(left, x),
                    Math.min(top, y),
                    Math.max(right, x + width),
                    Math.max(bottom, y + height),
                ];
            } else {
                areas.push({ control, sides: [x, y, x + width, y + height] });
            }
        }
    }
    return areas;
}

export class Links {
    readonly #host: Element;
    readonly #holder: HTMLElement;
    #areas: Area[] = [];

    constructor(host: Element, holder: HTMLElement) {
        this.#host = host;
        this.#holder = holder;
    }

    /** Stand-ins are reused, since one that was replaced between a press and its release would miss the click. */
    place(passages: Run[][], letters: Letter[]): void {
        this.#areas = areasOf(this.#host, passages, letters);
        const { children } = this.#holder;
        while (children.length > this.#areas.length) children[children.length - 1].remove();
        this.#areas.forEach(({ control, sides: [left, top, right, bottom] }, n) => {
            const standIn = (children[n] as HTMLAnchorElement | undefined) ?? this.#add(n);
            standIn.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(' ');
            standIn.classList.toggle('focused', control.matches(':focus-visible'));
            // With the address, the browser offers its usual menu, and opens a tab at a middle click.
            if (control instanceof HTMLAnchorElement) standIn.href = control.href;
            else standIn.removeAttribute('href');
        });
    }

    #add(index: number): HTMLAnchorElement {
        const standIn = Object.assign(document.createElement('a'), { tabIndex: -1, ariaHidden: 'true' });
        // The real one gets the click, so that a router's handlers see it.
        standIn.addEventListener('click', (event) => {
            event.preventDefault();
            event.stopPropagation();
            this.#areas[index].control.dispatchEvent(new MouseEvent('click', event));
        });
        return this.#holder.appendChild(standIn);
    }
}
