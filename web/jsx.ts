// `import 'wordmatter/jsx'` defines the element, and teaches React's JSX its attributes.
import type { DetailedHTMLProps, HTMLAttributes } from 'react';

import type { ParamAttributes, Params } from './effects';
import type { WordMatterElement } from './index';
import type { EventMap, Scene } from './scene';

type Own = Pick<
    WordMatterElement,
    'effect' | 'preset' | 'src' | 'pointer' | 'seed' | 'speed' | 'background' | 'device' | 'paused' | 'sound'
>;

/** React 19 listens for `passage` given `onpassage`. */
type Handlers = { [Name in keyof EventMap as `on${Name}`]?: (event: EventMap[Name]) => void };

export type WordMatterProps = DetailedHTMLProps<HTMLAttributes<WordMatterElement>, WordMatterElement> &
    Partial<Own> &
    ParamAttributes &
    Handlers & { params?: Params; scene?: Scene };

declare module 'react' {
    // eslint-disable-next-line @typescript-eslint/no-namespace -- React declares it as one
    namespace JSX {
        interface IntrinsicElements {
            'word-matter': WordMatterProps;
        }
    }
}
