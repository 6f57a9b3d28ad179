// What the five pieces have in common: their bar, and taking words from a link.
import { LinkError } from '../../common/link';
import { changeIcon, find, findAll, fromMarkup, icon, make, watchAttribute } from './dom';
import { Editor } from './editor';
import { dismissNotice, showNotice } from './notice';
import { followBox, offerKeyboard, stage } from './stage';
import { currentState, trackInput, trackState, watchState } from './state';
import { excessIn, wordsIn, type Fields, type Words } from './words';

const linkFaults = {
    damaged: 'That link is damaged, perhaps cut short.',
    oversized: 'That link holds more than this piece has room for.',
};

function playButton(): HTMLElement {
    const button = fromMarkup(`<button class="button round when-drawn">${icon('pause')}</button>`);
    const isMoving = (): boolean => currentState() === 'playing' && !stage.paused;
    const refresh = (): void => {
        button.ariaLabel = isMoving() ? 'Pause' : 'Play';
        changeIcon(button, isMoving() ? 'pause' : 'play');
    };
    button.addEventListener('click', () => {
        // A visitor who has asked for less motion may still ask for this.
        if (currentState() === 'still') stage.motion = 'always';
        stage.paused = isMoving();
    });
    watchAttribute(stage, 'paused', refresh);
    watchState(refresh);
    return button;
}

/**
 * The lines of each field are the children of the page's `[data-words=NAME]`. The piece's own are there at first.
 * `begin` is called whenever words have been put in, and the piece is to start from its beginning. They
 * are a draft while the visitor is still writing.
 */
export function openPiece(fields: Fields, begin?: (words: Words, isDraft: boolean) => void): void {
    const homes = Object.keys(fields).map((name) => [name, find(`[data-words=${name}]`)] as const);
    const own = Object.fromEntries(
        homes.map(([name, home]) => [name, [...home.children].map((line) => line.textContent)]),
    );

    const show = (words: Words | null, isDraft = false): void => {
        for (const [name, home] of homes) {
            home.replaceChildren(...(words ?? own)[name].map((line) => make('span', { dir: 'auto' }, line)));
        }
        begin?.(words ?? own, isDraft);
        stage.restart();
        stage.play();
    };
    const followAddress = async (): Promise<void> => {
        let words: Words | null = null;
        try {
            words = await wordsIn(location.hash, Object.keys(fields));
            if (words && Object.entries(words).some(([name, lines]) => excessIn(lines, fields[name]))) {
                show(null);
                showNotice(linkFaults.oversized, 'These are the piece’s own words. Shorten yours under “Your words”.');
            } else {
                if (currentState() !== 'failed') dismissNotice();
                show(words);
            }
        } catch (error) {
            if (!(error instanceof LinkError)) throw error;
            show(null);
            showNotice(linkFaults[error.fault], 'These are the piece’s own words.');
        }
        editor.fill(words);
        for (const link of findAll<HTMLAnchorElement>('.bar a')) link.hash = words ? location.hash : '';
    };
    const editor = new Editor(fields, own, {
        draft: (words) => show(words, true),
        choose: (address) => {
            if (address !== location.href) history.pushState(null, '', address);
            void followAddress();
        },
        putAside: () => showNotice('Your words cannot be played yet.', 'They are kept under “Your words”.', 8),
    });

    const write = make('button', { className: 'button', ariaHasPopup: 'dialog' }, 'Your words');
    write.addEventListener('click', () => editor.open());
    find('.bar [rel=next]').before(write, playButton());

    stage.addEventListener('error', () => showNotice('The piece cannot be played here.', 'These are its words.'));
    addEventListener('hashchange', followAddress);
    trackState();
    trackInput();
    offerKeyboard();
    followBox();
    void followAddress();
}
