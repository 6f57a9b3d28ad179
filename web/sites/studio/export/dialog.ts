// All that can be taken away, one tab each.
import { subtitleFormats } from '../captions/writing';
import { byId, download, make, onPress } from '../dom';
import { setIcon } from '../icons';
import { cuesIn, retimed } from '../model/cues';
import { footageOf, usedFiles, type Cue, type Draft } from '../model/draft';
import type { Editor } from '../model/editor';
import { stemOf } from '../model/passages';
import { wordsOf } from '../notices';
import { server } from '../server/server';
import type { Preview } from '../stage/preview';
import { flagsFor, formats, videoChoice } from './formats';
import { pageOf, stillOf } from './in_browser';
import { withoutFootage } from './plain_files';
import { showEmbed, showLink } from './sharing';
import { command, needsSceneFile, saveScene, sceneName, sceneText } from './texts';
import { demandFiles, mountVideo } from './video';

const listed = (names: string[]): string => new Intl.ListFormat('en-GB').format(names);
const namesOf = (draft: Draft): string[] => usedFiles(draft).map(({ name }) => name);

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
    tabs.forEach((tab) => {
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
            const shownTabs = tabs.filter(({ hidden }) => !hidden);
            const next = shownTabs.at((shownTabs.indexOf(tab) + by) % shownTabs.length)!;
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
        await (async () => demandFiles(draft))()
            .then(() => produce(draft))
            .then((blob) => download(blob, `${stemOf(draft)}.${format}`), report);
        button.setAttribute('aria-busy', 'false');
    };
}

function showTexts(draft: Draft): void {
    const put = (id: string, text: string): string => (byId<HTMLTextAreaElement>(id).value = text);
    const note = (id: string, words: (list: string) => string, names: string[]): void => {
        byId(id).textContent = names.length > 0 ? words(listed(names)) : '';
    };
    const format = byId<HTMLSelectElement>('command-format').value || videoChoice(draft).format;
    const files = namesOf(draft);
    put('command', command(draft, format, flagsFor(format, draft)));
    note(
        'command-note',
        (list) => `Run it in a folder that holds ${list}.`,
        needsSceneFile(draft) ? [sceneName(draft), ...files] : files,
    );
    for (const aside of document.querySelectorAll<HTMLElement>('[data-about-footage]'))
        aside.hidden = !footageOf(draft);
    byId('page-facts').textContent = `${stemOf(draft)}.html`;
    put('scene', sceneText(draft));
    note('scene-note', (list) => `Keep ${list} in the same folder.`, files);
    for (const button of document.querySelectorAll<HTMLElement>('[data-saves-scene]')) {
        const isNeeded = button.dataset.savesScene === 'always' || needsSceneFile(draft);
        button.hidden = !isNeeded;
        button.onclick = () => saveScene(draft);
    }
}

// Those of the chosen layer, or else of the first that has any, at their times in the scene.
function subtitlesOf({ draft, index }: Editor): Cue[] | undefined {
    const layer = [index, ...draft.scene.layers.keys()].find((each) => cuesIn(draft, each));
    if (layer === undefined) return undefined;
    const { at = 0 } = draft.scene.layers[layer];
    return cuesIn(draft, layer)!.map((cue) => retimed(cue, at + cue.start, at + cue.end));
}

// Each press puts another button under the pointer, as Cancel comes in place of Render.
function ignoreDoubleClicks(dialog: HTMLElement): void {
    let first: Element | null = null;
    const screen = (event: MouseEvent): void => {
        const button = (event.target as Element).closest('button');
        if (event.detail <= 1) first = button;
        else if (button !== first && dialog.contains(button)) event.stopPropagation();
    };
    addEventListener('click', screen, { capture: true });
}

export function mountExport(editor: Editor, preview: Preview): void {
    const dialog = byId<HTMLDialogElement>('takeaway');
    const showStill = (): void => {
        byId('still-facts').textContent = `${editor.draft.scene.size.join(' × ')} · at ${preview.time.toFixed(2)} s`;
        for (const place of dialog.querySelectorAll('[data-still]')) place.replaceChildren(preview.snapshot());
    };
    const refresh = (): void => {
        if (!dialog.open) return;
        showVideo();
        showTexts(editor.draft);
        if (!byId('pane-link').hidden) showLink(editor.draft).catch(report);
        if (!byId('pane-snippet').hidden) showEmbed(editor.draft).catch(report);
        if (!preview.isBusy) showStill();
        const cues = subtitlesOf(editor);
        byId('tab-subtitles').hidden = !cues;
        if (!cues && !byId('pane-subtitles').hidden) byId('tab-video').click();
        if (cues) byId<HTMLTextAreaElement>('subtitles').value = subtitleFormats.srt(cues);
    };
    const showVideo = mountVideo(editor, preview, refresh);
    mountTabs(refresh);
    mountCopying();
    ignoreDoubleClicks(dialog);
    const commandFormat = byId<HTMLSelectElement>('command-format');
    commandFormat.append(...Object.entries(formats).map(([name, { title }]) => new Option(title, name)));
    commandFormat.onchange = refresh;
    byId('to-command').onclick = () => {
        commandFormat.value = 'mov';
        byId('tab-command').click();
    };
    onPress(byId('save-subtitles'), (format) => {
        const name = `${stemOf(editor.draft)}.${format}`;
        download(new Blob([subtitleFormats[format](subtitlesOf(editor)!)]), name);
        byId('subtitles-saved').textContent = `Saved ${name}`;
    });
    editor.follow(refresh);
    preview.addEventListener('change', () => preview.isBusy || refresh());
    byId('link-local').hidden = !server;

    onSave('save-picture', editor, 'png', (draft) => {
        const at = preview.time;
        return server && !footageOf(draft)
            ? server.render(draft, { format: 'png', flags: { at }, warn: report })
            : stillOf(draft, at);
    });
    onSave(
        'save-page',
        editor,
        'html',
        (draft) =>
            server?.render(withoutFootage(draft), { format: 'html', warn: report }) ?? pageOf(withoutFootage(draft)),
    );

    // The preview rests meanwhile, which leaves the processor to the render and holds the frame for a picture.
    let wasPlaying = false;
    byId('export').onclick = () => {
        wasPlaying = preview.playing;
        preview.rest();
        dialog.showModal();
        byId('subtitles-saved').textContent = '';
        // A render that failed meanwhile, or one that has a warning, keeps its message.
        if (byId('pane-video').hidden) byId('tab-video').click();
        else refresh();
        byId('tab-video').focus();
    };
    byId('export-done').onclick = () => dialog.close();
    dialog.addEventListener('close', () => (preview.playing = wasPlaying));
}
