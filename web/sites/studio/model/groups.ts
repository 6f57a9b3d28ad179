// Sorts an effect's parameters into groups, by nothing but its table.
import { isShared, type Effect, type Param } from './table';

export type Group = [title: string, params: Param[]];

const mostEssentials = 4; // besides the colours that every effect has

// An effect's presets differ in what most changes its look. Ties keep the table's order.
function essentials(effect: Effect): Param[] {
    const presets = Object.values(effect.preset_params);
    const uses = ({ name }: Param): number => presets.filter((preset) => name in preset).length;
    const own = effect.params.filter(({ name, type }) => !isShared(name) && type !== 'colour' && type !== 'text');
    const chosen = [...own].sort((a, b) => uses(b) - uses(a)).slice(0, mostEssentials);
    return effect.params.filter((param) => chosen.includes(param) || (isShared(param.name) && param.type === 'colour'));
}

// The first that fits a parameter takes it.
const kinds: [title: string, fits: (param: Param) => boolean][] = [
    ['Text', ({ name, type }) => isShared(name) && type !== 'flag' && type !== 'text'],
    ['Motion', ({ unit = '' }) => /^s$|\/s|\/min/.test(unit)],
    ['Sizes', ({ unit = '' }) => /height|^em$|^°$/.test(unit)],
    ['Strengths', ({ type }) => type === 'number' || type === 'integer'],
    ['More colours', ({ type }) => type === 'colour'],
    ['Options', () => true],
];

export function groupsOf(effect: Effect): Group[] {
    const first = essentials(effect);
    const rest = effect.params.filter((param) => !first.includes(param));
    const titleOf = (param: Param): string => kinds.find(([, fits]) => fits(param))![0];
    const groups = kinds.map(([title]): Group => [title, rest.filter((param) => titleOf(param) === title)]);
    return [['Essentials', first], ...groups.filter(([, params]) => params.length > 0)];
}
