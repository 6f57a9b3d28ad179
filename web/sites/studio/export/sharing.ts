// The Embed and Link tabs. What they give goes to other people, so its pictures and sound are plain copies.
import { byId, make } from '../dom';
import type { Draft } from '../model/draft';
import { linkHoldsFiles, linkTo } from '../model/opening';
import { keepFile, urlOf } from '../model/storage';
import { withPlainFiles } from './plain_files';
import { embedsSceneFile, saveScene, sceneName, snippet, snippetFiles } from './texts';

type Download = [name: string, address: string];

const downloadsOf = ({ files }: Draft): Download[] => Object.values(files).map((asset) => [asset.name, urlOf(asset)]);

function linked(downloads: Download[]): (Node | string)[] {
    const links = downloads.map(([name, href]) => make('a', { href, download: name }, name));
    return links.flatMap((link, n) => (n > 0 ? [', ', link] : [link]));
}

/**
 * `prepare` gives the text for the field, and a function that shows the rest. The field is empty meanwhile, so that an
 * earlier draft's text cannot be copied by mistake.
 */
function tab(id: string, prepare: (plain: Draft) => Promise<[string, () => void]>): (draft: Draft) => Promise<void> {
    let shown: Draft | undefined;
    return async (draft) => {
        if (shown === (shown = draft)) return;
        const field = byId<HTMLTextAreaElement>(id);
        field.value = '';
        try {
            const [text, showRest] = await prepare(await withPlainFiles(draft));
            if (shown !== draft) return;
            field.value = text;
            showRest();
        } catch (error) {
            shown = undefined;
            throw error;
        }
    };
}

export const showEmbed = tab('snippet', async (plain) => [
    snippet(plain),
    () => {
        const own = snippetFiles(plain).map((name): Download => [name, name]);
        byId('snippet-files').replaceChildren(...linked([...own, ...downloadsOf(plain)]));
        byId('snippet-note').textContent = embedsSceneFile(plain) ? `It needs ${sceneName(plain)} there too.` : '';
        byId('snippet-scene').hidden = !embedsSceneFile(plain);
        byId('snippet-scene').onclick = () => saveScene(plain);
    },
]);

export const showLink = tab('link', async (plain) => {
    const apart = linkHoldsFiles(plain) ? [] : downloadsOf(plain);
    // The link names these copies, and must open here too.
    if (apart.length > 0) await Promise.all(Object.values(plain.files).map(keepFile));
    const note =
        apart.length > 0 ? ['The link has no room for its files, so send these with it: ', ...linked(apart), '.'] : [];
    return [await linkTo(plain), () => byId('link-note').replaceChildren(...note)];
});
