import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import 'wordmatter/jsx';
import 'wordmatter/wordmatter.css';

function App() {
    const [name, setName] = useState('');
    const [warmsUp, setWarmsUp] = useState(false);
    const [device, setDevice] = useState('');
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
            <label>
                <input type="checkbox" checked={warmsUp} onChange={(event) => setWarmsUp(event.target.checked)} /> Warm
                up
            </label>
            {/* It shows nothing while the name is empty. */}
            <word-matter
                id="name"
                effect="thermal"
                in={1}
                intro={warmsUp}
                onready={(event) => setDevice(event.detail.device)}
            >
                {name}
            </word-matter>
            <output>{device && `Drawn on ${device}`}</output>
        </>
    );
}

createRoot(document.getElementById('app')!).render(
    <StrictMode>
        <App />
    </StrictMode>,
);
