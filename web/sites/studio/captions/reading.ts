// From a file of subtitles to its cues. The engine reads the formats; here its bytes become text.
import { otherEncoding, transcriptIn } from '../../../player/captions';
import { byId } from '../dom';
import { readTranscript } from '../engine/core';
import type { Asset } from '../model/draft';
import { newId } from '../model/storage';

/** Scenes and transcripts both come as JSON. One that is broken is left for the scene's reader to report. */
export async function looksLikeTranscript(file: File): Promise<boolean> {
    const bytes = await file.arrayBuffer();
    const document = await (async () => transcriptIn(bytes, file.name))().catch(() => undefined);
    if (Array.isArray(document)) return document.length > 0;
    return ['cues', 'segments', 'transcription', 'words'].some((key) => key in Object(document));
}

// Nothing in such a file says which code page it has, so the user picks the one in which its words read rightly.
function askEncoding(bytes: ArrayBuffer, name: string): Promise<string> {
    const [dialog, select] = [byId<HTMLDialogElement>('encoding'), byId<HTMLSelectElement>('code-page')];
    const text = (): string => new TextDecoder(select.value).decode(bytes);
    const showSample = (): void => {
        byId('encoding-sample').textContent = (text().match(/.*[^\0-\x7f].*/g) ?? [])
            .slice(0, 4)
            .join('\n')
            .slice(0, 400);
    };
    select.onchange = showSample;
    showSample();
    byId('encoding-name').textContent = name;
    dialog.returnValue = '';
    dialog.showModal();
    return new Promise((resolve, reject) => {
        dialog.onclose = () => (dialog.returnValue ? resolve(text()) : reject(otherEncoding(name)));
    });
}

export async function readTranscriptFile(file: File, warn: (words: string) => void): Promise<Asset> {
    const bytes = await file.arrayBuffer();
    const content = transcriptIn(bytes, file.name);
    const { cues, warnings } = readTranscript(file.name, content ?? (await askEncoding(bytes, file.name)));
    warnings.forEach(warn);
    if (content !== undefined) return { id: newId(), name: file.name, cues };
    // The program would not read the user's own file without being told its encoding.
    return { id: newId(), name: file.name.replace(/\.\w+$|$/, '.captions.json'), cues, isMade: true };
}
