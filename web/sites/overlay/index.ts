// Hands the server's messages to the element, in order, each under the look that it was sent for.
import 'wordmatter';

import { reportTrouble, stayConnected, type Look, type Message } from './link';

// The element's limit. The rest wait here, however many come while this page is hidden and another plays.
const mostQueued = 100;

const element = document.createElement('word-matter');
element.standby = true;
element.motion = 'always'; // the streamer's wish for less motion is not the viewers'
const refused = document.getElementById('refused')!;
const sheet = new CSSStyleSheet();
document.adoptedStyleSheets = [sheet];

const waiting: { look: Look; message?: Message; shown?: () => void }[] = [];
const playing: Promise<void>[] = [];
let latestLook: Look;
let wornLook: Look | undefined;
let feeding = false;

async function wear(look: Look): Promise<void> {
    if (look === wornLook) return;
    await Promise.all(playing);
    wornLook = look;
    sheet.replaceSync(look.style);
    // Now, so that the first message does not arrive in a fallback.
    await Promise.allSettled([...document.fonts].map((face) => face.load()));
    element.sound = look.sound;
    element.scene = look.scene;
    if (!element.isConnected) refused.before(element);
}

async function play({ text, options }: Message, shown?: () => void): Promise<void> {
    await element.say(text, options).catch(() => {}); // the error event has told why
    void playing.shift();
    shown?.();
}

async function feed(): Promise<void> {
    if (feeding) return;
    feeding = true;
    for (let next; (next = waiting.shift());) {
        await wear(next.look);
        if (playing.length >= mostQueued) await playing[0];
        if (next.message) playing.push(play(next.message, next.shown));
    }
    feeding = false;
}

for (const type of ['error', 'warning'] as const) {
    element.addEventListener(type, ({ detail }) => reportTrouble(detail.message));
}

void stayConnected({
    look(look) {
        refused.hidden = true;
        if (JSON.stringify(look) === JSON.stringify(latestLook)) return;
        waiting.push({ look: (latestLook = look) });
        void feed();
    },
    message(message, shown) {
        waiting.push({ look: latestLook, message, shown });
        void feed();
    },
    refused() {
        refused.hidden = false;
    },
});
