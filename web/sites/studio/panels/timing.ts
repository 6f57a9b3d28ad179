// The scene's own keys that are adjusted like parameters.
import { withKeys, type Keys } from '../model/draft';
import type { Adjustable } from './control';

type Key = 'in' | 'hold' | 'out' | 'duration' | 'speed' | 'loop' | 'seed';

function adjustable(name: Key, spec: Omit<Adjustable, 'name' | 'read' | 'usual' | 'write'>): Adjustable {
    return {
        ...spec,
        name,
        read: ({ scene }) => scene[name] ?? spec.default,
        usual: () => spec.default,
        write: (draft, value) =>
            withKeys(draft, { [name]: value === spec.default ? undefined : value } as Partial<Keys>),
    };
}

function seconds(name: Key, label: string, doc: string, reach: [number, number], min = 0): Adjustable {
    return adjustable(name, {
        label,
        doc,
        reach,
        min,
        max: 86400,
        type: 'number',
        unit: 's',
        default: 'auto',
        automatic: 'auto',
    });
}

export const timing: Adjustable[] = [
    seconds('in', 'Arrive', 'Time that each passage takes to arrive. Auto is the effect’s own pace.', [0, 8]),
    seconds('hold', 'Hold', 'Time for which each passage stays wholly legible.', [0, 15]),
    seconds('out', 'Leave', 'Time that each passage takes to leave.', [0, 8]),
    seconds('duration', 'Total length', 'The performance is paced to fit it. Auto is what it needs.', [0.5, 120], 0.01),
    adjustable('speed', {
        label: 'Speed',
        doc: 'Of the whole performance: 2 is twice as fast.',
        type: 'number',
        default: 1,
        min: 0.05,
        max: 20,
    }),
    adjustable('loop', {
        label: 'Seamless loop',
        doc: 'The last frame leads into the first.',
        type: 'flag',
        default: false,
    }),
    adjustable('seed', {
        label: 'Seed',
        doc: 'The source of all that is random. Shuffle picks another.',
        type: 'integer',
        default: 1,
        min: 0,
        max: 2 ** 32 - 1,
        reach: null,
    }),
];
