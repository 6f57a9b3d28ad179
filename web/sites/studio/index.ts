// Starts the editor: finds the server and the last work, and then mounts each part.
import { mountCues } from './captions/list';
import { mountLyrics } from './captions/tapping';
import { byId } from './dom';
import { startEngine } from './engine/core';
import { mountExport } from './export/dialog';
import { reportInterrupted } from './export/spool';
import { setIcon, type IconName } from './icons';
import { mountIntake, openAddress } from './intake';
import { documentOf } from './model/document';
import { firstDraft, isSame } from './model/draft';
import { Editor } from './model/editor';
import { openDocument } from './model/opening';
import { remembered } from './model/storage';
import { beginWork, continueWork, loadWorks, saveWork } from './model/works';
import { clearNotices, complain, tell } from './notices';
import { mountEarlier } from './panels/earlier';
import { mountFiles } from './panels/files';
import { mountInspector } from './panels/inspector';
import { mountLooks } from './panels/looks';
import { mountPicker } from './panels/picker';
import { mountWords } from './panels/words';
import { lendOutlines } from './server/outlines';
import { connect, server } from './server/server';
import { mountShortcuts } from './shortcuts';
import { mountBox } from './stage/box';
import { mountFrame } from './stage/frame';
import { Preview } from './stage/preview';
import { mountBoard } from './timeline/board';
import { mountTransport } from './timeline/transport';

// Where the same file has been worked on before, that work goes on, and the file itself is one step back.
async function openCommandsScene(editor: Editor, isResumed: boolean): Promise<void> {
    const { scene, digest } = server!.opening!;
    const draft = await openDocument(scene, 'The scene', (name) => server!.openingFile(name));
    const edited = editor.draft;
    if (!isResumed) return beginWork(editor, draft, digest);
    if (isSame(documentOf(draft), documentOf(edited))) return;
    editor.edit(draft);
    editor.edit(edited);
    tell('Your changes to this scene are still here. Undo goes back to the file.');
}

async function openEditor(isFromCommand: boolean): Promise<Editor> {
    const loading = loadWorks().catch(() => complain('This browser keeps nothing, so a reload would lose your work.'));
    const { all = [], own } = (await loading) ?? {};
    // After a reload a tab goes on with its own work, whatever scene the command named.
    const opening = isFromCommand || !own ? server?.opening : undefined;
    const resumed = opening ? all.find(({ source }) => source === opening.digest) : undefined;
    const work = resumed ?? own ?? all.at(0);
    const { past = [], present = firstDraft, future = [] } = work ?? {};
    const editor = new Editor({ past, present, future });
    if (work) continueWork(work);
    const save = (): Promise<void> => saveWork(editor.history).catch(complain);
    editor.follow(save);
    // Newer tabs may have crowded this one's record out.
    addEventListener('pagehide', save);

    if (opening) await openCommandsScene(editor, !!resumed).catch(complain);
    await openAddress(editor);
    let { draft: last } = editor;
    editor.follow((draft) => last !== (last = draft) && clearNotices());
    return editor;
}

function openPreview(editor: Editor): Preview {
    const place = remembered('place', { time: 0, playing: !matchMedia('(prefers-reduced-motion)').matches }, true);
    const preview = new Preview(editor, place.value.time, place.value.playing);
    addEventListener('pagehide', () => (place.value = { time: preview.time, playing: preview.playing }));
    return preview;
}

for (const element of document.querySelectorAll<HTMLElement>('[data-icon]')) {
    setIcon(element, element.dataset.icon as IconName);
}
for (const dialog of document.querySelectorAll('dialog')) {
    dialog.querySelector<HTMLElement>('.closer')!.onclick = () => dialog.close();
    // The second press of a double click that opened it may land beside it.
    dialog.onmousedown = ({ target, detail }) => void (target === dialog && detail === 1 && dialog.close());
}
const engineStarts = startEngine().catch((error: unknown) => {
    document.body.classList.remove('loading');
    complain(error);
    throw error;
});
const isFromCommand = await connect().catch(complain);
if (server) lendOutlines(server, complain);
await engineStarts;
const editor = await openEditor(!!isFromCommand);
const preview = openPreview(editor);
const panels = [mountWords, mountFiles, mountLooks, mountPicker, mountCues, mountLyrics, mountInspector, mountEarlier];
const stage = [mountFrame, mountBox, mountTransport, mountBoard];
for (const mount of [...panels, ...stage, mountIntake, mountShortcuts, mountExport]) mount(editor, preview);
void reportInterrupted();
document.body.classList.remove('loading');
// A newcomer's first keys replace the stand-in words.
if (editor.history.past.length === 0) byId('passages').querySelector('textarea')?.select();
