// Sorts an effect's parameters into groups, by nothing but its table.
import type { Params } from './draft';
import { isShared, type Effect, type Param } from './table';

export type Group = [title: string, params: Param[]];

const mostEssentials = 4; // besides the main colours
const mainColours = ['ink', 'accent', 'backdrop'];
const forTemplates = ['box', 'text_size'];
const forCaptions = ['valign', 'text_size', 'ink', 'accent', 'keyword_colour', 'page_words', 'capitals'];

// An effect's presets differ in what most changes its look. Ties keep the table's order.
function essentials(effect: Effect): Param[] {
    const presets = Object.values(effect.preset_params);
    const uses = ({ name }: Param): number => presets.filter((preset) => name in preset).length;
    const own = effect.params.filter(({ name, type }) => !isShared(name) && type !== 'colour' && type !== 'text');
    const chosen = [...own].sort((a, b) => uses(b) - uses(a)).slice(0, mostEssentials);
    return effect.params.filter((param) => chosen.includes(param) || mainColours.includes(param.name));
}

// A template has chosen how its effect moves, and leaves the colours that it uses, the size and the place.
function essentialsOf(effect: Effect, hasCaptions: boolean, template?: Params): Param[] {
    if (hasCaptions) return effect.params.filter(({ name }) => forCaptions.includes(name));
    if (!template) return essentials(effect);
    const isUsed = ({ name, type }: Param): boolean => type === 'colour' && (name === 'ink' || name in template);
    return [...effect.params.filter(isUsed), ...effect.params.filter(({ name }) => forTemplates.includes(name))];
}

/** After the essentials, groups come in the order of their first parameter in the table, but for that of captions. */
export function groupsOf(effect: Effect, hasCaptions: boolean, template?: Params): Group[] {
    const first = essentialsOf(effect, hasCaptions, template);
    const groups = new Map<string, Param[]>([
        ['Captions', []],
        ...effect.params.map(({ group }): Group => [group, []]),
    ]);
    for (const param of effect.params) if (!first.includes(param)) groups.get(param.group)!.push(param);
    if (!hasCaptions) groups.delete('Captions');
    return [['Essentials', first], ...[...groups].filter(([, params]) => params.length > 0)];
}
