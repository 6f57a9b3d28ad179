import './player/internals';

import { WordMatterElement } from './element/element';

export type * from './effects';
export type * from './scene';
export type { TemplateName } from './templates';
export type { SayOptions } from './element/messages';
export type { PlayerOptions } from './player/options';
export type { Letter, Setting } from './player/setting';
export { Player } from './player/player';
export { WordMatterElement };

declare global {
    interface HTMLElementTagNameMap {
        'word-matter': WordMatterElement;
    }
}

// There is no registry on a server, and a second copy leaves the first in place.
if (globalThis.customElements && !customElements.get('word-matter'))
    customElements.define('word-matter', WordMatterElement);
