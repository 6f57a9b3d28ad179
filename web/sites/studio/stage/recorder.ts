// Records a gesture: a second player, over the preview, that the user's pointer and keys drive.
import { Player } from 'wordmatter';

import { byId, make } from '../dom';
import { hasTitles, passagesOf, withKeys, withAutoplay, type Draft, type Keys } from '../model/draft';
import type { Editor } from '../model/editor';
import { complain, tell } from '../notices';
import { playable, show } from './playable';
import type { Preview } from './preview';

const longestTake = 600; // seconds
const shortestTake = 0.2;

// Titles and a sound have a length of their own, and go on after the hand has stopped. Otherwise the take is the scene.
function withTake(draft: Draft, player: Player): [Draft, news: string] {
    const { pointer, events = [] } = player.recording as Pick<Keys, 'pointer' | 'events'>;
    const { length } = player;
    const taken = Math.ceil(player.time * 10) / 10;
    const goesOn = hasTitles(draft.scene) || (!!draft.files.audio && taken < length);
    // A scene that has a cue moves on by its cues alone.
    const kinds = goesOn ? ['key', 'click'] : ['key', 'click', 'cue'];
    const gesture = events.filter((event) => kinds.some((kind) => kind in event));
    const keys = {
        pointer,
        duration: hasTitles(draft.scene) ? draft.scene.duration : +Math.max(taken, goesOn ? length : 0).toFixed(3),
        events: [...(draft.scene.events ?? []), ...gesture],
    };

    const reached = new Set(events.map(({ cue }) => cue));
    const isShort = !goesOn && passagesOf(draft).some((_, passage) => !reached.has(passage));
    const news = goesOn ? 'Your gesture now moves the pointer.' : `The scene is now your gesture, ${taken} s long.`;
    const advice = isShort ? ' It ends before the last passage: record for longer, or press N to move on.' : '';
    return [withKeys(draft, keys), `${news}${advice} Auto takes it away.`];
}

// Shows the banner, and shuts all but the picture.
function setMode(recording: boolean): void {
    document.body.classList.toggle('recording', recording);
    byId('take').hidden = !recording;
    for (const part of document.querySelectorAll<HTMLElement>('[data-rests]')) part.inert = recording;
}

export async function record(editor: Editor, preview: Preview): Promise<void> {
    const draft = withAutoplay(editor.draft);
    const wasPlaying = preview.playing;
    const words = byId('take-words');
    const canvas = make('canvas', { id: 'live', tabindex: 0, role: 'application', 'aria-label': 'Recording' });
    canvas.setAttribute('aria-describedby', 'take-words');
    byId('frame').append(canvas);
    preview.playing = false;
    setMode(true);
    words.textContent = 'Move over the picture, or press the arrow keys, to begin';

    const player = new Player(canvas, { exact: true, record: true, paused: true, sound: preview.player.sound });
    const listening = new AbortController();
    const { signal } = listening;
    const finish = (): void => {
        const isTaken = player.time >= shortestTake;
        if (isTaken) {
            const [taken, news] = withTake(draft, player);
            editor.edit(taken);
            tell(news);
        }
        listening.abort();
        player.destroy();
        canvas.remove();
        setMode(false);
        preview.playing = isTaken || wasPlaying;
        byId('record').focus();
    };
    const watch = (): void => {
        if (signal.aborted) return;
        words.textContent = `Recording ${player.time.toFixed(1)} s · move across the words`;
        if (player.time >= longestTake) return finish();
        requestAnimationFrame(watch);
    };
    let hasBegun = false;
    const begin = (): void => {
        if (hasBegun) return;
        hasBegun = true;
        player.play();
        watch();
    };
    byId('take-stop').addEventListener('click', finish, { signal });
    addEventListener('keydown', ({ key }) => key === 'Escape' && finish(), { signal });

    try {
        player.seek(0);
        await show(player, await playable(withKeys(draft, { pointer: 'live', loop: undefined })), draft.files);
    } catch (error) {
        finish();
        return complain(error);
    }
    for (const type of ['pointermove', 'pointerdown']) canvas.addEventListener(type, begin, { signal });
    canvas.addEventListener('keydown', ({ key }) => key.startsWith('Arrow') && begin(), { signal });
    canvas.focus();
}
