// The ways in: a drop, a paste, the buttons that pick files, and the address.
import { byId, pickFiles, takesText } from './dom';
import { firstDraft, isVideoName, type Asset, type Draft, type FileKey } from './model/draft';
import type { Editor } from './model/editor';
import { openLink, sceneIn } from './model/links';
import { isUntouched } from './model/looks';
import { endings, keyOf, kindOf, missingFiles, openFile, openSceneFile, tellWarnings } from './model/opening';
import { isSameName } from './model/storage';
import { beginWork } from './model/works';
import { complain, refuse, tell, whileLoading } from './notices';

// A video gives the scene its shape, and a song decides the style of its captions, so these come first.
const order: FileKey[] = ['background', 'audio', 'captions', 'image', 'font'];

// Rises with each scene that is opened, and with each file for a key, so that a slow earlier one gives way.
const turns: Record<string, number> = {};

function takeTurn(key: string): () => boolean {
    const turn = (turns[key] = (turns[key] ?? 0) + 1);
    return () => turns[key] === turn;
}

function begin(editor: Editor, draft: Draft): void {
    order.forEach(takeTurn);
    editor.choose(0);
    beginWork(editor, draft);
    tellWarnings();
}

async function adoptScene(editor: Editor, name: string, opening: Promise<Draft>): Promise<void> {
    const isLatest = takeTurn('scene');
    const before = editor.draft;
    try {
        const draft = await whileLoading(name, opening);
        if (!isLatest()) return;
        const wasEdited = editor.draft !== before;
        begin(editor, draft);
        if (wasEdited) tell('What you changed while this loaded is under Earlier work, and Undo brings it back.');
    } catch (error) {
        refuse(error);
    }
}

/** It never rejects. `inPlaceOf` is a file that the scene lacks. */
export async function adoptFile(editor: Editor, file: File, key: FileKey, inPlaceOf?: Asset): Promise<void> {
    const isLatest = takeTurn(inPlaceOf?.name ?? key);
    const { layer } = editor;
    try {
        const change = await whileLoading(file.name, openFile(file, key, inPlaceOf));
        if (!isLatest()) return;
        const { layers } = editor.draft.scene;
        editor.edit(change(editor.draft, layers.includes(layer) ? layers.indexOf(layer) : editor.index));
        const taker = editor.draft.scene.layers.findIndex((each) => each[key as 'image'] && !layers.includes(each));
        if (taker >= 0 && key !== 'font') editor.choose(taker);
        // A video that is dropped in again leaves the draft as it was.
        editor.refresh();
        if (isVideoName(file.name) && key === 'background' && isUntouched(editor.draft))
            tell('Type a title for your video, or drop in its subtitles for captions.');
        tellWarnings();
    } catch (error) {
        refuse(error);
    }
}

/** Lets the user pick one, for this key. */
export async function pickFile(editor: Editor, kind: FileKey | 'video', inPlaceOf?: Asset): Promise<void> {
    const [file] = await pickFiles(endings[kind].join());
    if (file) await adoptFile(editor, file, kind === 'video' ? 'background' : kind, inPlaceOf);
}

async function adoptFiles(editor: Editor, files: File[]): Promise<void> {
    const kinds = await whileLoading(
        files[0].name,
        Promise.all(files.map((file) => kindOf(file).catch((error: Error) => error))),
    );
    const scenes = files.filter((_, n) => kinds[n] === 'scene');
    if (scenes.length > 1) return refuse('Open one scene file at a time.');
    if (scenes.length > 0) return adoptScene(editor, scenes[0].name, openSceneFile(scenes[0], files));

    const wanted = (file: File): Asset | undefined =>
        missingFiles(editor.draft).find(({ name }) => isSameName(name, file.name));
    for (const key of order) {
        for (const file of files.filter((_, n) => kinds[n] === key)) {
            // A link's video, or a font that is sent apart, may have been given another name on its way.
            const alike = missingFiles(editor.draft).filter((asset) => keyOf(editor.draft, asset) === key);
            const lacked = wanted(file) ?? (alike.length === 1 && key !== 'background' ? alike[0] : undefined);
            await adoptFile(editor, file, lacked ? keyOf(editor.draft, lacked) : key, lacked);
        }
    }
    const unknown = kinds.find((kind) => kind instanceof Error);
    if (unknown) (files.length > 1 ? complain : refuse)(unknown);
}

/** A link's scene is one more step in the history, so the work that was open can be had back. */
export async function openAddress(editor: Editor): Promise<void> {
    const packed = sceneIn(location.hash);
    if (packed === undefined) return;
    // Or a reload would open it again, over whatever was done since.
    history.replaceState(null, '', location.pathname);
    await adoptScene(editor, 'the link', openLink(packed));
}

export function mountIntake(editor: Editor): void {
    // Says whether there was anything for the studio in it.
    const take = (given: DataTransfer | null): boolean => {
        const files = [...(given?.files ?? [])];
        const packed = sceneIn(given?.getData('text') ?? '');
        if (files.length > 0) void adoptFiles(editor, files);
        else if (packed !== undefined) void adoptScene(editor, 'the link', openLink(packed));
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
        begin(editor, firstDraft);
        tell('This is a new scene. Undo brings back the last one.');
    };
}
