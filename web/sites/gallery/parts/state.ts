// Two attributes of the page, from which CSS knows what to show.
import { watchAttribute } from './dom';
import { stage } from './stage';

type State = 'playing' | 'still' | 'failed';

const page = document.documentElement;

/** Undefined while the element loads. The page is then as it would be with scripts off. */
export function currentState(): State | undefined {
    return page.dataset.state as State | undefined;
}

/** It calls, too, when the element has begun again in the same state, as it does after losing its WebGL context. */
export function watchState(changed: () => void): void {
    watchAttribute(page, 'data-state', changed);
}

export function trackState(): void {
    const lessMotion = matchMedia('(prefers-reduced-motion: reduce)');
    const refresh = (): void => {
        if (stage.readings) page.dataset.state = lessMotion.matches && stage.motion !== 'always' ? 'still' : 'playing';
    };
    stage.addEventListener('ready', refresh);
    stage.addEventListener('error', () => (page.dataset.state = 'failed'));
    lessMotion.addEventListener('change', refresh);
    watchAttribute(stage, 'motion', refresh);
}

/** Sets `data-input` to `mouse`, `touch` or `keyboard`, whichever was used last, for the wording of hints. */
export function trackInput(): void {
    const use = (input: string): void => {
        if (page.dataset.input !== input) page.dataset.input = input;
    };
    use(matchMedia('(pointer: coarse)').matches ? 'touch' : 'mouse');
    for (const type of ['pointerdown', 'pointermove'] as const) {
        addEventListener(type, ({ pointerType }) => {
            use(pointerType === 'touch' ? 'touch' : 'mouse');
            page.toggleAttribute('data-has-pointed', true);
        });
    }
    // Letters do not count, since a visitor with a mouse or a finger writes their words with them too.
    addEventListener('keydown', ({ key, target }) => {
        const isWriting = target instanceof Element && target.matches('dialog *');
        if (/^(Tab|Arrow.*|Enter)$/.test(key) && !isWriting) use('keyboard');
    });
}
