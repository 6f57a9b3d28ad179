// `import 'wordmatter/jsx'` defines the element, and teaches React's JSX its attributes.
import type { DetailedHTMLProps, HTMLAttributes } from 'react';

import type { EffectName, ParamAttributes, Params } from './effects';
import type { WordMatterElement } from './index';
import type { EventMap, Fields, Scene, TitleTimes } from './scene';

type Key = 'effect' | 'preset' | 'pointer' | 'seed' | 'speed' | 'background' | 'image' | 'audio' | 'duration' | 'loop';
type Own = Pick<
    WordMatterElement,
    | Key
    | keyof TitleTimes
    | 'src'
    | 'template'
    | 'tagline'
    | 'captions'
    | 'keywords'
    | 'for'
    | 'font'
    | 'device'
    | 'motion'
    | 'paused'
    | 'sound'
    | 'standby'
    | 'inline'
    | 'sample'
    | 'trigger'
>;

/** React 19 listens for `passage` given `onpassage`. */
type Handlers = { [Name in keyof EventMap as `on${Name}`]?: (event: EventMap[Name]) => void };

export type WordMatterProps = DetailedHTMLProps<HTMLAttributes<WordMatterElement>, WordMatterElement> &
    Partial<Own> &
    ParamAttributes &
    Handlers & {
        params?: Params;
        scene?: Scene;
        fields?: Fields;
        'out-effect'?: EffectName;
        'keyword-effect'?: EffectName;
    };

declare module 'react' {
    // eslint-disable-next-line @typescript-eslint/no-namespace -- React declares it as one
    namespace JSX {
        interface IntrinsicElements {
            'word-matter': WordMatterProps;
        }
    }
}
