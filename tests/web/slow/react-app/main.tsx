import { type ReactNode, StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import 'wordmatter/jsx';

// @ts-expect-error -- the types know the effects
export const misspelt = <word-matter effect="termal" />;
// @ts-expect-error -- and what their parameters take
export const mistyped = <word-matter effect="thermal" half-life="long" />;

function App() {
    const [passage, setPassage] = useState<number>();
    return (
        <>
            <word-matter
                effect="dissolution"
                opening={0}
                hint={false}
                params={{ particles: 9000 }}
                paused={false}
                onpassage={(event) => setPassage(event.detail.passage)}
            >
                HARBOUR
            </word-matter>
            <output>passage {passage}</output>
        </>
    );
}

const pages: Record<string, ReactNode> = {
    '': <App />,
    '?effect': (
        <word-matter effect="balloon" background="black" hint={false} paused>
            HARBOUR
        </word-matter>
    ),
    '?template': <word-matter template="lower-third" fields={{ name: 'HARBOUR' }} background="black" paused />,
};

createRoot(document.getElementById('app')!).render(<StrictMode>{pages[location.search]}</StrictMode>);
