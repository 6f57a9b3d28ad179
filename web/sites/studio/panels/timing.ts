// The keys of the scene and of the chosen layer that are adjusted like parameters.
import { defined, footageOf, withKeys, withLayer, type Draft, type Times } from '../model/draft';
import type { Editor } from '../model/editor';
import { originalOf, templateNamed } from '../model/looks';
import { withLastKeyframesMoved } from '../model/params';
import type { Setting } from '../model/table';
import type { Adjustable } from './control';

type Key = keyof Times | 'blend' | 'duration' | 'speed' | 'loop' | 'seed' | 'mute';
type Spec = Omit<Adjustable, 'read' | 'write' | 'isSet' | 'reset'> & { name: Key };

const layerKeys: Key[] = ['at', 'in', 'hold', 'out', 'blend'];

function withSetting(draft: Draft, index: number, name: Key, value: Setting | undefined): Draft {
    const { text, events } = draft.scene.layers[index];
    if (name === 'duration')
        return withLastKeyframesMoved(
            draft,
            withKeys(draft, { duration: value as number }, { isLengthOfTake: undefined }),
        );
    if (!layerKeys.includes(name)) return withKeys(draft, { [name]: value });
    if (name === 'at' || name === 'blend') return withLayer(draft, index, { [name]: value });
    // Times that the timeline gave to single passages would win over this one, and cues would upset it.
    const passages = text.map((passage) => defined({ ...passage, at: undefined, [name]: undefined }));
    const changed = withLayer(draft, index, {
        [name]: value,
        text: passages,
        events: events?.filter((each) => !('cue' in each)),
    });
    // A template's own length would cut short, or pad, the hold that is asked for.
    return name === 'hold' && draft.notes.template ? withKeys(changed, { duration: undefined }) : changed;
}

function adjustable(editor: Editor, spec: Spec): Adjustable {
    const { name } = spec;
    const own = ({ scene }: Draft): Setting | undefined =>
        Reflect.get(layerKeys.includes(name) ? scene.layers[editor.index] : scene, name);
    const original = (draft: Draft): Setting | undefined => {
        if (layerKeys.includes(name)) return Reflect.get(originalOf(draft, editor.index) ?? {}, name);
        const { template } = draft.notes;
        return template && !footageOf(draft) ? Reflect.get(templateNamed(template).scene, name) : undefined;
    };
    return {
        ...spec,
        read: (draft) => own(draft) ?? spec.default,
        write: (draft, value) => withSetting(draft, editor.index, name, value === spec.default ? undefined : value),
        isSet: (draft) => own(draft) !== undefined && own(draft) !== original(draft),
        reset: (draft) => withSetting(draft, editor.index, name, original(draft)),
    };
}

function seconds(name: Key, label: string, doc: string, reach: [number, number], min = 0): Spec {
    return { name, label, doc, reach, min, max: 86400, type: 'number', unit: 's', default: 'auto', automatic: 'auto' };
}

const forAnyLayer: Spec[] = [
    seconds('in', 'Arrive', 'Time that each passage takes to arrive. Auto is the effect’s own pace.', [0, 8]),
    seconds('hold', 'Hold', 'Time for which each passage stays wholly legible.', [0, 15]),
    seconds('out', 'Leave', 'Time that each passage takes to leave.', [0, 8]),
];

const start: Spec = { ...seconds('at', 'Start', 'When the layer begins.', [0, 30]), default: 0, automatic: undefined };

const blend: Spec = {
    name: 'blend',
    label: 'Blend',
    doc: 'How the layer’s colours meet those below it.',
    type: 'choice',
    choices: ['normal', 'add', 'screen', 'multiply'],
    default: 'normal',
};

const length = seconds(
    'duration',
    'Total length',
    'The performance is paced to fit it. Auto is what it needs.',
    [0.5, 120],
    0.01,
);

const forScene: Spec[] = [
    {
        name: 'speed',
        label: 'Speed',
        doc: 'Of the whole performance: 2 is twice as fast.',
        type: 'number',
        default: 1,
        min: 0.05,
        max: 20,
    },
    { name: 'loop', label: 'Seamless loop', doc: 'The last frame leads into the first.', type: 'flag', default: false },
    {
        name: 'mute',
        label: 'Export without sound',
        doc: 'The picture still follows a song’s beats.',
        type: 'flag',
        default: false,
    },
    {
        name: 'seed',
        label: 'Seed',
        doc: 'The source of all that is random. Shuffle picks another.',
        type: 'integer',
        default: 1,
        min: 0,
        max: 2 ** 32 - 1,
        reach: null,
    },
];

/** Those that mean something only over another layer or a video are left out where there is neither. */
export function sceneControls(editor: Editor, isAmongOthers: boolean): Record<string, Adjustable[]> {
    const controls = (specs: Spec[]): Adjustable[] => specs.map((spec) => adjustable(editor, spec));
    return {
        Timing: controls([length, ...(isAmongOthers ? [start] : []), ...forAnyLayer, ...forScene]),
        Transform: controls(isAmongOthers ? [blend] : []),
    };
}
