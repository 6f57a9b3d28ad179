// The button with which any visitor can stop the motion, as WCAG 2.2.2 asks.
import { closest } from '../engine/flat_tree';

export class PauseButton {
    readonly #host: HTMLElement;
    readonly #button: HTMLButtonElement;

    constructor(host: HTMLElement, button: HTMLButtonElement, press: () => void) {
        this.#host = host;
        this.#button = button;
        button.addEventListener('click', (event) => {
            event.preventDefault(); // a link round the element is not followed
            press();
        });
        for (const type of ['click', 'pointerdown', 'pointerup'])
            button.addEventListener(type, (event) => event.stopPropagation());
    }

    show(home: Node, isThere: boolean, isPressed: boolean): void {
        const button = this.#button;
        button.hidden = !isThere;
        button.classList.toggle('paused', isPressed);
        button.ariaLabel = isPressed ? 'Play animation' : 'Pause animation';
        // Assistive technology cannot reach a control within these, so there it is for the pointer alone.
        const isReachable =
            !button.hidden && !closest(this.#host, 'button, summary, [role=button], [aria-hidden=true]');
        const toolbar = button.parentElement!;
        if (toolbar.parentNode !== home) home.appendChild(toolbar);
        // What is in a toolbar is left out of the name of a heading or a link round it.
        toolbar.setAttribute('role', isReachable ? 'toolbar' : 'none');
        toolbar.ariaHidden = String(!isReachable);
        button.tabIndex = isReachable ? 0 : -1;
    }
}
