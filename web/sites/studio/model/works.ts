// Each tab's work with its history, which outlasts a reload and a restart of the server.
import { carriedWorks, carry, fetchCarriedFiles } from '../server/kept_work';
import { firstDraft, isSame, type Draft } from './draft';
import type { Editor, History } from './editor';
import { upToDate } from './reading';
import { loadFiles, newestFirst, newId, openDatabase, remembered, write } from './storage';

interface Label {
    id: string;
    /** Of its last change. Opening or closing a tab is none, so a stale tab never becomes the latest. */
    time: number;
    /** The stamp of the work that this one carries on, and so replaces unless that has changed since. */
    from?: string;
    /** The digest of the command's scene file, where it began as that. */
    source?: string;
}

export type Work = History & Label;

const mostWorks = 20;

// A duplicated tab inherits this, so each load saves under a new id.
const tab = remembered('tab', '', true);
let label: Label = { id: newId(), time: 0 };
let saved: Work | undefined;
let others: Work[] = [];

const stampOf = ({ id, time }: Label): string => `${id}@${time}`;
const filesIn = ({ past, present, future }: Work): string[] =>
    [...past, present, ...future].flatMap((draft) => draft.files.map(({ id }) => id));
const inTodaysForm = ({ past, present, future, ...label }: Work): Work => ({
    ...label,
    past: past.map(upToDate),
    present: upToDate(present),
    future: future.map(upToDate),
});

/** Gives all that are kept, the latest first, and this tab's own if it has been here before. */
export async function loadWorks(): Promise<{ all: Work[]; own?: Work }> {
    await openDatabase();
    const stored = (await newestFirst<Work>('work')).map(inTodaysForm);
    const isNews = (work: Work): boolean => !stored.some(({ id, time }) => id === work.id && time >= work.time);
    const carried = (await carriedWorks()).filter(isNews).map(inTodaysForm);
    const known = [...carried, ...stored.filter(({ id }) => !carried.some((work) => work.id === id))];
    const replaced = new Set(known.map(({ from }) => from));
    const own = known.find(({ id }) => id === tab.value);
    const latest = known.filter((work) => !replaced.has(stampOf(work))).sort((a, b) => b.time - a.time);
    others = latest.slice(0, mostWorks);

    const kept = own ? [...others, own] : others;
    await loadFiles(new Set(kept.flatMap(filesIn)));
    const arrived = carried.filter((work) => kept.includes(work));
    await fetchCarriedFiles(arrived);
    await write('work', (store) => {
        for (const work of stored) if (!kept.includes(work)) store.delete(work.id);
        for (const work of arrived) store.put(work);
    });
    return { all: others, own };
}

/** What is saved from now on carries on this work. */
export function continueWork(work: Work): void {
    label = { id: newId(), time: work.time, from: stampOf(work), source: work.source };
    others = others.filter((other) => other !== work);
}

export function saveWork(history: History): Promise<void> {
    if (saved && saved.present !== history.present) label.time = Date.now();
    const { past, present, future } = history;
    const work = (saved = { past, present, future, ...label });
    tab.value = work.id;
    void carry(work);
    return write('work', (store) => store.put(work));
}

/** The work that was open stays among the earlier ones, and Undo brings it back too. */
export function beginWork(editor: Editor, draft: Draft, source?: string): void {
    if (saved) others = [saved, ...others];
    label = { id: newId(), time: Date.now(), source };
    editor.edit(draft);
    // A draft that is the same as the last is no edit, but its new label must still be saved.
    if (saved?.id !== label.id) saveWork(editor.history).catch(() => {});
}

export function returnToWork(editor: Editor, work: Work): void {
    if (saved) others = [saved, ...others];
    continueWork(work);
    editor.edit(work.present);
}

/** Of closed tabs, other tabs and scenes that were left, the latest first. */
export function earlierWorks(): Work[] {
    const isFirstOfItsKind = ({ present }: Work, n: number): boolean =>
        !isSame(present, firstDraft) && !others.slice(0, n).some((other) => isSame(other.present, present));
    return others.filter(isFirstOfItsKind);
}
