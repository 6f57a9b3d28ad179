// Starts the editor: finds the server and the last work, and then mounts each part.
import { byId } from './dom';
import { mountExport } from './export/dialog';
import { setIcon, type IconName } from './icons';
import { mountIntake, openAddress } from './intake';
import { firstDraft } from './model/draft';
import { Editor } from './model/editor';
import { openDocument } from './model/opening';
import { loadWork, remembered, saveWork } from './model/storage';
import { clearNotices, complain } from './notices';
import { mountInspector } from './panels/inspector';
import { mountLooks } from './panels/looks';
import { mountWords } from './panels/words';
import { lendOutlines } from './server/outlines';
import { connect, server } from './server/server';
import { mountShortcuts } from './shortcuts';
import { mountBox } from './stage/box';
import { mountFrame } from './stage/frame';
import { Preview } from './stage/preview';
import { mountTimeline } from './stage/timeline';

async function openEditor(): Promise<Editor> {
    const work = await loadWork().catch(() =>
        complain('This browser keeps nothing, so a reload would lose your work.'),
    );
    const { past = [], present = firstDraft, future = [] } = work ?? {};
    const editor = new Editor({ past, present, future });
    // The command's scene opens once. After a reload, the work that was done on it goes on.
    if (server?.opening && work?.run !== server.token) {
        const opening = openDocument(server.opening, 'The scene', (key) => server!.openingFile(key));
        await opening.then((draft) => editor.edit(draft), complain);
    }
    await openAddress(editor);
    const save = (): Promise<void> => saveWork({ ...editor.history, run: server?.token }).catch(complain);
    editor.follow(save);
    // Newer tabs may have crowded this one's record out.
    addEventListener('pagehide', save);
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
await connect().catch(complain);
if (server) lendOutlines(server, complain);
const editor = await openEditor();
const preview = openPreview(editor);
for (const mount of [mountWords, mountLooks, mountInspector, mountFrame, mountBox, mountIntake, mountShortcuts]) {
    mount(editor);
}
mountTimeline(editor, preview);
mountExport(editor, preview);
document.body.classList.remove('loading');
// A newcomer's first keys replace the stand-in words.
if (editor.history.past.length === 0) byId('passages').querySelector('textarea')!.select();
