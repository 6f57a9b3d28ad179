// Records a gesture: a second player, over the preview, that the user's pointer and keys drive.
import { Player } from 'wordmatter';

import { byId, make } from '../dom';
import { inUsersTerms, playable } from '../engine/playable';
import { footageOf, withKeys, withLayer, type Draft, type Layer } from '../model/draft';
import type { Editor } from '../model/editor';
import { withAutoplay, withTake } from '../model/gesture';
import { complain, tell } from '../notices';
import type { Preview } from './preview';

const longestTake = 600; // seconds
const shortestTake = 0.2;

// The recording lists only the layers that show.
function recorded(draft: Draft, index: number, player: Player, { projector }: Preview): [Draft, news: string] {
    const recording = player.recording!;
    const place = projector.layers.slice(0, index).filter(({ clips }) => clips.length > 0).length;
    const take = (recording.layers?.[place] ?? recording) as Partial<Layer>;
    const taken = withTake(draft, index, take, Math.ceil(player.time * 10) / 10, player.length);
    const length = taken.notes.isLengthOfTake ? `, and the scene is ${taken.scene.duration} s long` : '';
    return [taken, `Your gesture now moves the pointer${length}. Auto takes it away.`];
}

// Shows the banner, and shuts all but the picture.
function setMode(recording: boolean): void {
    document.body.classList.toggle('recording', recording);
    byId('take').hidden = !recording;
    for (const part of document.querySelectorAll<HTMLElement>('[data-rests]')) part.inert = recording;
}

export async function record(editor: Editor, preview: Preview, sound: boolean): Promise<void> {
    const { index } = editor;
    const draft = withAutoplay(editor.draft, index);
    const wasPlaying = preview.playing;
    const words = byId('take-words');
    const canvas = make('canvas', { id: 'live', tabindex: 0, role: 'application', 'aria-label': 'Recording' });
    canvas.setAttribute('aria-describedby', 'take-words');
    byId('frame').append(canvas);
    preview.playing = false;
    setMode(true);
    words.textContent = 'Move over the picture, or press the arrow keys, to begin';

    const player = new Player(canvas, { exact: true, record: true, paused: true, sound });
    const listening = new AbortController();
    const { signal } = listening;
    const finish = (): void => {
        const isTaken = player.time >= shortestTake;
        if (isTaken) {
            const [taken, news] = recorded(withAutoplay(editor.draft, index), index, player, preview);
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
        const live = withKeys(withLayer(draft, index, { pointer: 'live' }), { loop: undefined });
        const { scene, files } = await playable(live);
        await player.show(footageOf(draft) ? { ...scene, background: 'transparent' } : scene);
        if (player.error) throw new Error(inUsersTerms(player.error, files));
    } catch (error) {
        finish();
        return complain(error);
    }
    for (const type of ['pointermove', 'pointerdown']) canvas.addEventListener(type, begin, { signal });
    canvas.addEventListener('keydown', ({ key }) => key.startsWith('Arrow') && begin(), { signal });
    canvas.focus();
}
