// The scene's files: the buttons that add them, a chip for each, and a request for any that the browser lacks.
import { byId, iconButton, make, onPress } from '../dom';
import { icon, type IconName } from '../icons';
import { adoptFile, pickFile } from '../intake';
import { isVideoName, usedFiles, type Asset, type Draft, type FileKey } from '../model/draft';
import type { Editor } from '../model/editor';
import { withoutFile } from '../model/files';
import { keyOf, missingFiles } from '../model/opening';
import { blobOf, earlierFile, hasFile } from '../model/storage';

const icons: Record<FileKey | 'video', IconName> = {
    image: 'logo',
    font: 'font',
    audio: 'sound',
    background: 'picture',
    video: 'video',
    captions: 'captions',
};

function kindOf(draft: Draft, asset: Asset): FileKey | 'video' {
    const key = keyOf(draft, asset);
    return key === 'background' && isVideoName(asset.name) ? 'video' : key;
}

function showSubtitles(): void {
    for (const id of ['export', 'tab-subtitles']) byId(id).click();
    byId('tab-subtitles').focus();
}

function chipFor(editor: Editor, asset: Asset): HTMLElement {
    const { name } = asset;
    const remove = iconButton('close', `Remove ${name}`, () => {
        editor.edit(withoutFile(editor.draft, asset));
        byId('attach').querySelector('button')!.focus();
    });
    const picture = icon(hasFile(asset) ? icons[kindOf(editor.draft, asset)] : 'alert');
    return make(
        'li',
        { class: hasFile(asset) ? undefined : 'lacking' },
        picture,
        make('span', { title: name }, asset.cues ? name.replace(/\.captions\.json$/, ' (edited)') : name),
        ...(asset.cues ? [iconButton('download', 'Save the subtitles', showSubtitles)] : []),
        remove,
    );
}

function requestFor(editor: Editor, asset: Asset): HTMLElement {
    const button = (label: string, act: () => unknown): HTMLElement =>
        Object.assign(make('button', { class: 'button' }, label), { onclick: act });
    const why = asset.video ? 'Drop it in again: it stays on your disk.' : 'Drop it anywhere.';
    const words = make('div', {}, make('b', {}, `This scene needs ${asset.name}`), make('p', {}, why));
    const request = make('div', { class: 'notice request' }, icon('alert'), words);
    request.append(button('Choose it', () => pickFile(editor, kindOf(editor.draft, asset), asset)));

    const earlier = earlierFile(asset.name);
    if (!earlier) return request;
    const when = new Date(earlier.time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    const reuse = (): unknown =>
        adoptFile(editor, new File([blobOf(earlier)], asset.name), keyOf(editor.draft, asset), asset);
    request.append(button(`Use the one from ${when}`, reuse));
    return request;
}

export function mountFiles(editor: Editor): void {
    onPress(byId('attach'), (kind) =>
        kind === 'captions' ? byId<HTMLDialogElement>('captioning').showModal() : pickFile(editor, kind as FileKey),
    );
    let listed: string | undefined;
    editor.follow((draft) => {
        const files = usedFiles(draft);
        if (listed === (listed = JSON.stringify(files.map((asset) => [asset.id, asset.name, hasFile(asset)])))) return;
        byId('files').replaceChildren(...files.map((asset) => chipFor(editor, asset)));
        byId('requests').replaceChildren(
            ...missingFiles(draft)
                .slice(0, 3)
                .map((asset) => requestFor(editor, asset)),
        );
    });
}
