// The Embed and Link tabs. What they give goes to other people, so its pictures and sound are plain copies.
import { byId, make } from '../dom';
import { usedFiles, type Asset, type Draft } from '../model/draft';
import { linkedFiles, linkTo } from '../model/links';
import { hasFile, keepFile, urlOf } from '../model/storage';
import { withoutFootage, withPlainFiles } from './plain_files';
import { embedsSceneFile, saveScene, sceneName, snippet, snippetFiles } from './texts';

type Download = [name: string, address: string];

const downloadsOf = (files: Asset[]): Download[] => files.filter(hasFile).map((asset) => [asset.name, urlOf(asset)]);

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

export const showEmbed = tab('snippet', async (given) => {
    const plain = withoutFootage(given);
    const showRest = (): void => {
        const own = snippetFiles(plain).map((name): Download => [name, name]);
        byId('snippet-files').replaceChildren(...linked([...own, ...downloadsOf(usedFiles(plain))]));
        byId('snippet-note').textContent = embedsSceneFile(plain) ? `It needs ${sceneName(plain)} there too.` : '';
        byId('snippet-scene').hidden = !embedsSceneFile(plain);
        byId('snippet-scene').onclick = () => saveScene(plain);
    };
    return [snippet(plain), showRest];
});

export const showLink = tab('link', async (plain) => {
    const inside = linkedFiles(plain);
    const apart = usedFiles(plain).filter((asset) => !inside.includes(asset) && !asset.video && hasFile(asset));
    // The link names these copies, so they are offered when it is opened here.
    await Promise.allSettled(apart.map(keepFile));
    const note =
        apart.length > 0
            ? ['It has no room for these, so send them with it: ', ...linked(downloadsOf(apart)), '.']
            : [];
    return [await linkTo(plain), () => byId('link-note').replaceChildren(...note)];
});
