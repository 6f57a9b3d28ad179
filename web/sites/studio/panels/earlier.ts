// The list of earlier work: that of other tabs, open or closed, and scenes that were left for another.
import { byId, titled } from '../dom';
import type { Editor } from '../model/editor';
import { passagesOf } from '../model/passages';
import { earlierWorks, returnToWork, type Work } from '../model/works';

const mostLetters = 32;

function titleOf({ present, time }: Work): string {
    const [first] = present.scene.layers;
    const letters = [...passagesOf(present, first)[0].replace(/\s+/g, ' ')];
    const words = letters.slice(0, mostLetters).join('') + (letters.length > mostLetters ? '…' : '');
    const when = new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    return `${words} · ${titled(present.notes.template ?? first.style ?? first.effect)} · ${when}`;
}

export function mountEarlier(editor: Editor): void {
    const select = byId<HTMLSelectElement>('earlier');
    const heading = select.options[0];
    let listed: Work[] = [];
    editor.follow(() => {
        const works = earlierWorks();
        if (works.length === listed.length && works.every((work, n) => work === listed[n])) return;
        listed = works;
        select.replaceChildren(heading, ...works.map((work) => new Option(titleOf(work))));
        select.selectedIndex = 0;
        select.parentElement!.hidden = works.length === 0;
    });
    select.onchange = () => {
        const work = listed[select.selectedIndex - 1];
        select.selectedIndex = 0;
        returnToWork(editor, work);
    };
}
