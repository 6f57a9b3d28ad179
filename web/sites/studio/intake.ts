// The ways in: a drop, a paste, the Open button and the address.
import { byId, pickFiles, takesText } from './dom';
import { firstDraft, type Draft } from './model/draft';
import type { Editor } from './model/editor';
import { endings, isScene, openFiles, openLink, sceneIn } from './model/opening';
import { beginWork } from './model/works';
import { complain, refuse, tell } from './notices';

function adoptScene(editor: Editor, opening: Promise<Draft>): Promise<void> {
    return opening.then((draft) => beginWork(editor, draft), refuse);
}

function adoptFiles(editor: Editor, files: File[]): Promise<void> {
    const opening = openFiles(files, editor.draft);
    return files.some(isScene) ? adoptScene(editor, opening) : opening.then((draft) => editor.edit(draft), refuse);
}

/** A link's scene is one more step in the history, so the work that was open can be had back. */
export async function openAddress(editor: Editor): Promise<void> {
    const packed = sceneIn(location.hash);
    if (packed === undefined) return;
    // Or a reload would open it again, over whatever was done since.
    history.replaceState(null, '', location.pathname);
    await adoptScene(editor, openLink(packed));
}

export function mountIntake(editor: Editor): void {
    // Says whether there was anything for the studio in it.
    const take = (given: DataTransfer | null): boolean => {
        const files = [...(given?.files ?? [])];
        const packed = sceneIn(given?.getData('text') ?? '');
        if (files.length > 0) void adoptFiles(editor, files);
        else if (packed !== undefined) void adoptScene(editor, openLink(packed));
        return files.length > 0 || packed !== undefined;
    };
    const veil = byId('veil');
    addEventListener('dragover', (event) => {
        const hasFiles = event.dataTransfer!.types.includes('Files');
        if (hasFiles || !takesText(event.target)) event.preventDefault();
        veil.hidden = !hasFiles;
    });
    addEventListener('dragleave', ({ relatedTarget }) => (veil.hidden ||= !relatedTarget));
    addEventListener('drop', (event) => {
        veil.hidden = true;
        const isTaken = take(event.dataTransfer);
        if (isTaken || !takesText(event.target)) event.preventDefault();
        if (!isTaken && !takesText(event.target)) complain('That is neither a file nor a link to a scene.');
    });
    addEventListener('paste', (event) => {
        // Words that were copied from a document may bring a picture of themselves.
        const words = event.clipboardData?.getData('text') ?? '';
        const isWords = takesText(event.target) && words !== '' && sceneIn(words) === undefined;
        if (!isWords && take(event.clipboardData)) event.preventDefault();
    });
    addEventListener('hashchange', () =>
        location.hash.startsWith('#token=') ? location.reload() : openAddress(editor),
    );

    byId('open').onclick = async () => {
        const files = await pickFiles(Object.values(endings).flat().join(), true);
        await adoptFiles(editor, files);
    };
    byId('new').onclick = () => {
        beginWork(editor, firstDraft);
        tell('This is a new scene. Undo brings back the last one.');
    };
}
