import { useState } from 'react';
import 'wordmatter/jsx'; // on a server, this does nothing

export function App({ guest }: { guest: string }) {
    const [name, setName] = useState(guest);
    return (
        <>
            <h1>
                Coffee that keeps you{' '}
                <word-matter inline effect="fire">
                    awake
                </word-matter>{' '}
                all night
            </h1>
            <label>
                Your name <input value={name} onChange={(event) => setName(event.target.value)} />
            </label>
            {/* React leaves an attribute that is false out of the HTML, so a server must write the word. */}
            <word-matter id="name" effect="thermal" in={1} intro="false">
                {name}
            </word-matter>
        </>
    );
}
