// The dialog that gives one entry as a snippet, a command and a link into the studio.
import { pack } from '../../common/link';
import { find } from '../parts/dom';
import type { Uses } from './entries';

const dialog = find<HTMLDialogElement>('.takeaway');
const status = find('[role=status]', dialog);

async function copy(code: HTMLElement, what: string): Promise<void> {
    try {
        await navigator.clipboard.writeText(code.textContent);
        status.textContent = `The ${what} is copied.`;
    } catch {
        getSelection()?.selectAllChildren(code);
        status.textContent = `The browser does not allow copying here. The ${what} is selected for you to copy.`;
    }
}

export async function showUses(title: string, uses: Uses): Promise<void> {
    find('h2', dialog).textContent = title;
    find('#snippet').textContent = uses.snippet;
    find('#command').textContent = uses.command;
    find<HTMLAnchorElement>('#in-studio').hash = `scene=${await pack({ scene: uses.scene, files: {} })}`;
    status.textContent = '';
    dialog.showModal();
}

for (const what of ['snippet', 'command']) {
    find(`#copy-${what}`).addEventListener('click', () => copy(find(`#${what}`), what));
}
find('[aria-label=Close]', dialog).addEventListener('click', () => dialog.close());
// Only the backdrop counts as the dialog itself, since its content fills it.
dialog.addEventListener('pointerdown', ({ target }) => target === dialog && dialog.close());
