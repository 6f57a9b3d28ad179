// Records a gesture: a second player, over the preview, that the user's pointer and keys drive.
import { Player } from 'wordmatter';

import { byId, make } from '../dom';
import { withKeys, withPerformer, type Draft, type Keys, type SceneEvent } from '../model/draft';
import type { Editor } from '../model/editor';
import { complain, tell } from '../notices';
import { playable, show } from './playable';
import type { Preview } from './preview';

const longestTake = 600; // seconds
const shortestTake = 0.2;

function withTake(draft: Draft, player: Player): Draft {
    const { pointer, events = [] } = player.recording as Pick<Keys, 'pointer' | 'events'>;
    const isGesture = (event: SceneEvent): boolean => 'cue' in event || 'key' in event || 'click' in event;
    const duration = Math.ceil(player.time * 10) / 10;
    return withKeys(draft, { pointer, duration, events: [...(draft.scene.events ?? []), ...events.filter(isGesture)] });
}

// Shows the banner, and shuts all but the picture.
function setMode(recording: boolean): void {
    document.body.classList.toggle('recording', recording);
    byId('take').hidden = !recording;
    for (const part of document.querySelectorAll<HTMLElement>('[data-rests]')) part.inert = recording;
}

export async function record(editor: Editor, preview: Preview): Promise<void> {
    const draft = withPerformer(editor.draft);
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
        if (isTaken) editor.edit(withTake(draft, player));
        if (isTaken) tell('Your gesture now plays in place of the performer.');
        listening.abort();
        player.destroy();
        canvas.remove();
        setMode(false);
        preview.playing = isTaken || wasPlaying;
        byId('record').focus();
    };
    const watch = (): void => {
        if (signal.aborted) return;
        words.textContent = `Recording  ${player.time.toFixed(1)} s`;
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
