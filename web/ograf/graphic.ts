// An OGraf graphic: the methods that the EBU's specification asks of it. The host registers this class, under any name.
import type { GraphicsAPI, ReturnPayload } from 'ograf';

import { load, type Loaded } from '../player/loading';
import { setRunning } from '../player/loop';
import { copyOf, partsOf } from '../player/scene_parts';
import type { Fields } from '../scene';
import { Rundown } from './rundown';
import { Take } from './take';

type Reply = ReturnPayload & { currentStep?: number };

interface ActionParams {
    data?: unknown;
    goto?: number;
    delta?: number;
    skipAnimation?: boolean;
}

interface Action {
    type: string;
    params?: ActionParams;
}

interface Scheduled {
    /** In milliseconds. */
    timestamp: number;
    action: Action;
}

interface LoadParams {
    data?: unknown;
    renderType?: 'realtime' | 'non-realtime';
    renderCharacteristics?: { resolution?: { width: number; height: number } };
}

const { waits, loops } = wordmatterPacked;
// Seconds. The first is the longest that a scene can be, and the second keeps a slow frame from causing slower ones.
const untilStopped = 86400;
const longestStep = 0.25;
// Pixels. A host that gives no resolution, and gives the element no size, gets the usual one.
const smallestSide = 16;
const usualSize = { width: 1920, height: 1080 };

let loading: Promise<Loaded> | undefined; // all instances share the engine, the fonts and the pictures

// Fonts belong to the whole document, where another graphic's would otherwise have the same names.
async function loadScene(): Promise<Loaded> {
    const mark = Math.random().toString(36).slice(2);
    const own = (text: string): string => text.replaceAll('wordmatter-f', `wordmatter-${mark}-f`);
    const scene = copyOf(wordmatterPacked.scene);
    for (const part of partsOf(scene)) if (typeof part.font === 'string') part.font = own(part.font);
    const others = new Set(document.fonts);
    document.head.appendChild(document.createElement('style')).textContent = own(wordmatterPacked.style);
    await Promise.all([...document.fonts].filter((face) => !others.has(face)).map((face) => face.load()));
    return load(scene, undefined, (words) => console.warn(`wordmatter: ${words}`));
}

function secondsOf(timestamp: unknown): number {
    if (typeof timestamp === 'number' && Math.abs(timestamp) <= 1000 * untilStopped) return timestamp / 1000;
    throw new Error(`timestamp: ${String(timestamp)} is not a time; use a number of milliseconds, up to 24 hours`);
}

// A host may send keys of its own, which must not keep a graphic off the air.
function withData(fields: Fields, data: unknown): Fields {
    if (typeof (data ??= {}) !== 'object' || Array.isArray(data)) throw new Error('data: use an object of fields');
    const given = Object.entries(data!).filter(([name, value]) => {
        if (!Object.hasOwn(fields, name)) console.warn(`wordmatter: data: no field ${JSON.stringify(name)}`);
        return Object.hasOwn(fields, name) && value !== undefined && value !== null;
    });
    return { ...fields, ...Object.fromEntries(given) };
}

function perform(rundown: Rundown, time: number, { type, params }: Action): void {
    const { data, goto, delta, skipAnimation } = params ?? {};
    if (type === 'updateAction') return rundown.update(time, withData(rundown.fields, data), skipAnimation);
    if (type === 'stopAction') return rundown.stop(time, skipAnimation);
    if (type !== 'playAction')
        throw new Error(`${JSON.stringify(type)} is not an action; use playAction, updateAction or stopAction`);
    // The graphic has one step, or none if it leaves by itself. Going to any other step takes it off the air.
    const isOnStep = waits && rundown.isOnAir(time);
    const target = goto ?? (isOnStep ? 0 : -1) + (delta ?? 1);
    if (target !== 0) rundown.stop(time, skipAnimation);
    else if (!isOnStep) rundown.play(time, skipAnimation);
}

/** With no schedule it waits for live actions. It throws if the fields or the schedule are wrong. */
function rundownOf(loaded: Loaded, fields: Fields, schedule?: Scheduled[]): Rundown {
    // An editor that schedules nothing gets the scene at its own length, as `wordmatter render` would.
    const endsItself = !loops && (!waits || schedule?.length === 0);
    const scene = endsItself || loops ? loaded.scene : { ...loaded.scene, duration: untilStopped };
    const takeOf = (fields: Fields): Take => new Take({ ...loaded, scene: { ...scene, fields } }, !schedule);
    const rundown = new Rundown(fields, takeOf, endsItself);
    if (schedule?.every(({ action }) => action.type !== 'playAction')) rundown.play(0);
    for (const { timestamp, action } of schedule ?? []) perform(rundown, secondsOf(timestamp), action);
    return rundown;
}

// The specification has playAction answer with no step once the graphic has ended, but its types do not allow that.
export default class Graphic extends HTMLElement implements Omit<GraphicsAPI.Graphic, 'playAction'> {
    readonly #pen = document.createElement('canvas').getContext('2d')!;
    #loaded?: Promise<Loaded>; // from `load` until `dispose`
    #fields: Fields = {}; // before the schedule changes them
    #schedule?: Scheduled[]; // none in live play
    #rundown?: Rundown;
    #time = 0; // in seconds
    #waiting: (() => void)[] = []; // for an entrance or an exit to finish

    constructor() {
        super();
        const { canvas } = this.#pen;
        canvas.style.cssText = 'display: block; width: 100%; height: 100%; object-fit: contain';
        const style = document.createElement('style');
        style.textContent = ':host { display: block; position: absolute; inset: 0; pointer-events: none }';
        this.attachShadow({ mode: 'open' }).append(style, canvas);
    }

    async load({ data, renderType, renderCharacteristics }: LoadParams = {}): Promise<Reply> {
        void this.dispose();
        this.#loaded = loading ??= loadScene();
        return this.#answer((loaded) => {
            const [width, height] = [this.clientWidth, this.clientHeight].map((side) => side * devicePixelRatio);
            const own = Math.min(width, height) >= smallestSide ? { width, height } : usualSize;
            const size = renderCharacteristics?.resolution ?? own;
            Object.assign(this.#pen.canvas, { width: size.width, height: size.height });
            this.#time = 0;
            // The defaults come first, so that a host whose data is refused can still send better data.
            this.#plan(loaded, loaded.scene.fields!, renderType === 'non-realtime' ? [] : undefined);
            if (data) this.#plan(loaded, withData(this.#fields, data), this.#schedule);
        });
    }

    async dispose(): Promise<Reply> {
        this.#rundown?.close();
        this.#loaded = this.#rundown = undefined;
        this.#draw();
        return { statusCode: 200, statusMessage: 'OK' };
    }

    async playAction(params?: ActionParams): Promise<Reply> {
        const reply = await this.#act({ type: 'playAction', params });
        const isOnStep = waits && (this.#schedule || this.#rundown?.isOnAir(this.#time));
        return { ...reply, currentStep: isOnStep ? 0 : undefined };
    }

    stopAction(params?: ActionParams): Promise<Reply> {
        return this.#act({ type: 'stopAction', params });
    }

    updateAction(params?: ActionParams): Promise<Reply> {
        return this.#act({ type: 'updateAction', params });
    }

    async customAction(): Promise<Reply> {
        return { statusCode: 400, statusMessage: 'this graphic has no custom actions' };
    }

    goToTime({ timestamp }: { timestamp: number }): Promise<Reply> {
        return this.#answer((loaded) => {
            const time = secondsOf(timestamp);
            if (!this.#schedule) this.#plan(loaded, this.#fields, []);
            this.#time = time;
            this.#draw();
        });
    }

    setActionsSchedule({ schedule }: { schedule: Scheduled[] }): Promise<Reply> {
        return this.#answer((loaded) => {
            if (!Array.isArray(schedule) || !schedule.every((entry) => entry?.action))
                throw new Error('schedule: use a list of objects, each with a timestamp and an action');
            const inOrder = copyOf(schedule).sort((one, other) => one.timestamp - other.timestamp);
            this.#plan(loaded, this.#fields, inOrder);
            this.#draw();
        });
    }

    // Calls take effect in their order, even those that come before loading has finished.
    async #answer(work: (loaded: Loaded) => unknown): Promise<Reply> {
        let statusCode = 500;
        try {
            const loaded = await this.#loaded;
            statusCode = 400;
            if (!loaded || !this.#loaded) throw new Error('the graphic is not loaded; call load first');
            work(loaded);
            return { statusCode: 200, statusMessage: 'OK' };
        } catch (error) {
            const statusMessage = (error as Error).message;
            console.warn(`wordmatter: ${statusMessage}`);
            return { statusCode, statusMessage };
        }
    }

    // In live play, the answer waits until the animation is over. In an editor only the schedule plays and stops.
    async #act(action: Action): Promise<Reply> {
        let settled;
        const reply = await this.#answer((loaded) => {
            if (!this.#rundown) throw new Error('the graphic could not be loaded; call load again');
            if (!this.#schedule) {
                perform(this.#rundown, this.#time, action);
                this.#fields = this.#rundown.fields;
                settled = new Promise<void>((resolve) => this.#waiting.push(resolve));
            } else if (action.type === 'updateAction') {
                this.#plan(loaded, withData(this.#fields, action.params?.data), this.#schedule);
            }
            this.#draw();
        });
        await settled;
        return reply;
    }

    #plan(loaded: Loaded, fields: Fields, schedule?: Scheduled[]): void {
        const { width, height } = this.#pen.canvas;
        const rundown = rundownOf({ ...loaded, scene: { ...loaded.scene, size: [width, height] } }, fields, schedule);
        this.#rundown?.close();
        [this.#rundown, this.#fields, this.#schedule] = [rundown, fields, schedule];
    }

    #draw(): void {
        let state;
        try {
            if (this.#rundown) state = this.#rundown.draw(this.#pen, this.#time);
            else this.#pen.clearRect(0, 0, this.#pen.canvas.width, this.#pen.canvas.height);
        } finally {
            setRunning(this.#step, !this.#schedule && !!state && state !== 'empty');
            if (state !== 'moving' || this.#schedule) for (const resolve of this.#waiting.splice(0)) resolve();
        }
    }

    readonly #step = (elapsed: number): void => {
        this.#time += Math.min(elapsed, longestStep);
        this.#draw();
    };
}
