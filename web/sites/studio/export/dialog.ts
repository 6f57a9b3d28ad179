// All that can be taken away, one tab each.
import { byId, download, make } from '../dom';
import { setIcon } from '../icons';
import { stemOf, type Draft } from '../model/draft';
import type { Editor } from '../model/editor';
import { wordsOf } from '../notices';
import { server } from '../server/server';
import type { Preview } from '../stage/preview';
import { pageOf, stillOf } from './in_browser';
import { showEmbed, showLink } from './sharing';
import { command, needsSceneFile, saveScene, sceneName, sceneText } from './texts';
import { mountVideo, videoChoice } from './video';

const listed = (names: string[]): string => new Intl.ListFormat('en-GB').format(names);
const namesOf = ({ files }: Draft): string[] => Object.values(files).map(({ name }) => name);

function report(error: unknown): void {
    byId('export-message').append(make('p', {}, wordsOf(error)));
}

function mountTabs(shown: () => void): void {
    const tabs = [...byId('tabs').querySelectorAll('button')];
    const select = (chosen: HTMLButtonElement): void => {
        for (const tab of tabs) {
            tab.setAttribute('aria-selected', String(tab === chosen));
            tab.tabIndex = tab === chosen ? 0 : -1;
            byId(`pane-${tab.value}`).hidden = tab !== chosen;
        }
        byId('export-message').replaceChildren();
    };
    tabs.forEach((tab, n) => {
        const pane = byId(`pane-${tab.value}`);
        tab.id = `tab-${tab.value}`;
        tab.setAttribute('aria-controls', pane.id);
        pane.setAttribute('aria-labelledby', tab.id);
        tab.onclick = () => {
            select(tab);
            shown();
        };
        tab.onkeydown = (event) => {
            const by = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
            if (!by) return;
            const next = tabs.at((n + by) % tabs.length)!;
            event.preventDefault();
            next.focus();
            next.click();
        };
    });
    select(tabs[0]);
}

function mountCopying(): void {
    for (const button of document.querySelectorAll<HTMLButtonElement>('[data-copies]')) {
        const label = button.lastChild!;
        const usual = label.textContent;
        button.onclick = async () => {
            const field = byId<HTMLTextAreaElement>(button.dataset.copies!);
            try {
                await navigator.clipboard.writeText(field.value);
            } catch {
                field.select();
                return report('The browser would not copy it. It is selected, so press Ctrl+C.');
            }
            setIcon(button, 'tick');
            label.textContent = 'Copied';
            setTimeout(() => {
                setIcon(button, 'copy');
                label.textContent = usual;
            }, 1600);
        };
    }
}

function onSave(id: string, editor: Editor, format: string, produce: (draft: Draft) => Promise<Blob>): void {
    const button = byId(id);
    button.onclick = async () => {
        if (button.getAttribute('aria-busy') === 'true') return;
        const { draft } = editor;
        byId('export-message').replaceChildren();
        button.setAttribute('aria-busy', 'true');
        await produce(draft).then((blob) => download(blob, `${stemOf(draft)}.${format}`), report);
        button.setAttribute('aria-busy', 'false');
    };
}

function showTexts(draft: Draft): void {
    const put = (id: string, text: string): string => (byId<HTMLTextAreaElement>(id).value = text);
    const note = (id: string, words: (list: string) => string, names: string[]): void => {
        byId(id).textContent = names.length > 0 ? words(listed(names)) : '';
    };
    const { format, flags } = videoChoice(draft);
    const files = namesOf(draft);
    const withScene = (wanted: boolean): string[] => (wanted ? [sceneName(draft), ...files] : files);
    for (const id of ['command', 'video-command']) {
        put(id, command(draft, format, flags));
        note(`${id}-note`, (list) => `Run it in a folder that holds ${list}.`, withScene(needsSceneFile(draft)));
    }
    byId('page-facts').textContent = `${stemOf(draft)}.html`;
    put('scene', sceneText(draft));
    note('scene-note', (list) => `Keep ${list} in the same folder.`, files);
    for (const button of document.querySelectorAll<HTMLElement>('[data-saves-scene]')) {
        const isNeeded = button.dataset.savesScene === 'always' || needsSceneFile(draft);
        button.hidden = !isNeeded || (!!server && !!button.closest('#pane-video'));
        button.onclick = () => saveScene(draft);
    }
}

export function mountExport(editor: Editor, preview: Preview): void {
    const dialog = byId<HTMLDialogElement>('takeaway');
    const showStill = async (): Promise<void> => {
        const images = dialog.querySelectorAll<HTMLImageElement>('[data-still]');
        byId('still-facts').textContent = `${editor.draft.scene.size.join(' × ')} · at ${preview.time.toFixed(2)} s`;
        const src = URL.createObjectURL(await preview.player.snapshot());
        URL.revokeObjectURL(images[0].src);
        for (const image of images) image.src = src;
    };
    const refresh = (): void => {
        if (!dialog.open) return;
        showVideo();
        showTexts(editor.draft);
        if (!byId('pane-link').hidden) showLink(editor.draft).catch(report);
        if (!byId('pane-snippet').hidden) showEmbed(editor.draft).catch(report);
        if (!preview.isBusy) showStill().catch(report);
    };
    const showVideo = mountVideo(editor, preview, refresh);
    mountTabs(refresh);
    mountCopying();
    editor.follow(refresh);
    preview.addEventListener('change', () => preview.isBusy || refresh());
    byId('link-local').hidden = !server;

    onSave('save-picture', editor, 'png', (draft) => {
        const at = preview.time;
        return server?.render(draft, { format: 'png', flags: { at }, warn: report }) ?? stillOf(draft, at);
    });
    onSave(
        'save-page',
        editor,
        'html',
        (draft) => server?.render(draft, { format: 'html', warn: report }) ?? pageOf(draft),
    );

    // The preview rests meanwhile, which leaves the processor to the render and holds the frame for a picture.
    let wasPlaying = false;
    byId('export').onclick = () => {
        wasPlaying = preview.playing;
        preview.playing = false;
        dialog.showModal();
        refresh();
        byId('tabs').querySelector<HTMLElement>('[aria-selected=true]')!.focus();
    };
    byId('close-takeaway').onclick = byId('export-done').onclick = () => dialog.close();
    dialog.addEventListener('pointerdown', ({ target }) => target === dialog && dialog.close());
    dialog.addEventListener('close', () => (preview.playing = wasPlaying));
}
