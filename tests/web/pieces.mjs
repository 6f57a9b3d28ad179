// Visits to the gallery's pages, which are served under a sub-path and a strict content security policy.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after } from 'node:test';
import { deflateSync } from 'node:zlib';

import axe from 'axe-core';

import { launch, root, serve, Visit } from './harness.mjs';

const folder = join(root, 'web/dist/gallery');
const subPath = 'some/where/';
const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const browser = await launch();
after(() => browser.close());

export const pieces = ['dissolution', 'vapor', 'sidechain', 'thermal', 'vortex'];
export const screens = {
    1280: { viewport: { width: 1280, height: 720 } },
    768: { viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true },
    375: { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true },
};

export const oldCode = 'ArrowUp ArrowUp ArrowDown ArrowDown ArrowLeft ArrowRight ArrowLeft ArrowRight b a'.split(' ');

export function assertAbove(found, least, what) {
    assert.ok(found > least, `${what}: ${found} is not above ${least}`);
}

export function assertBelow(found, most, what) {
    assert.ok(found < most, `${what}: ${found} is not below ${most}`);
}

export const fragmentFor = (words) => `#words=${deflateSync(JSON.stringify(words)).toString('base64url')}`;

/** A visitor who also has hands. Places are fractions of the window, and times are the simulation's. */
export class Guest extends Visit {
    static async at(t, path, { missing = [], ...options } = {}) {
        const files = readdirSync(folder).map((name) => [
            `/${subPath}${name}`,
            () => (missing.includes(name) ? null : readFileSync(join(folder, name))),
        ]);
        const site = await serve(t, Object.fromEntries(files), { 'content-security-policy': policy });
        const viewport = { width: 800, height: 540 };
        const visit = await Visit.to(t, browser, site + subPath, { path, viewport, ...options, ready: 0 });
        const guest = Object.assign(new Guest(visit.page), { faults: visit.faults });
        if (options.ready === 0) return guest;
        await guest.ready(options.ready);
        await guest.run(() => document.fonts.ready);
        await guest.settle();
        return guest;
    }

    pixelsAt(x, y) {
        const { width, height } = this.page.viewportSize();
        return [x * width, y * height];
    }

    point(x, y) {
        return this.page.mouse.move(...this.pixelsAt(x, y));
    }

    async click(x, y) {
        await this.point(x, y);
        await this.page.mouse.down();
        await this.page.mouse.up();
    }

    /** `type` is touchStart, touchMove or touchEnd. */
    async touch(type, place) {
        this.fingers ??= await this.page.context().newCDPSession(this.page);
        const [x, y] = place ? this.pixelsAt(...place) : [];
        // The browser hands touches to the page in its own time.
        const name = { touchStart: 'pointerdown', touchMove: 'pointermove', touchEnd: 'pointerup' }[type];
        await this.run((wanted) => {
            window.felt = false;
            addEventListener(wanted, () => (window.felt = true), { once: true });
        }, name);
        await this.fingers.send('Input.dispatchTouchEvent', { type, touchPoints: place ? [{ x, y }] : [] });
        await this.until(() => window.felt);
    }

    /** By the mouse, or by a finger that comes down and lifts again. Gives the readings at its end. */
    async stroke([fromX, fromY], [toX, toY], seconds, { finger = false, steps = 8 } = {}) {
        let readings;
        for (let step = 0; step <= steps; step++) {
            const place = [fromX + ((toX - fromX) * step) / steps, fromY + ((toY - fromY) * step) / steps];
            if (finger) await this.touch(step === 0 ? 'touchStart' : 'touchMove', place);
            else await this.point(...place);
            readings = await this.pass(seconds / (steps + 1));
        }
        if (finger) await this.touch('touchEnd');
        return readings;
    }

    /** Onto the bar, which takes the pointer off the effect. */
    async leave() {
        const { x, y } = await this.page.locator('[rel=next]').boundingBox();
        await this.page.mouse.move(x + 20, y + 20);
    }

    /** Unlike `pass`, it fires the element's events. Each frame is drawn, so they are few. */
    play(seconds) {
        return this.run(
            (frames) => (window.step(1, 0), window.step(frames, 0.1), el.readings),
            Math.round(seconds * 10),
        );
    }

    /** Waits until it is wholly in view, with its fades at their ends, and gives its words. */
    async sees(selector) {
        await this.until(isShown, [selector, true]);
        return this.page.locator(selector).innerText();
    }

    misses(selector) {
        return this.until(isShown, [selector, false]);
    }

    says(selector, words) {
        return this.until(([at, wanted]) => document.querySelector(at).innerText === wanted, [selector, words]);
    }

    /** Until the page has looked at the readings again, which it does a few times a second. */
    caughtUp() {
        return this.run(() => new Promise((resolve) => setTimeout(resolve, 201)));
    }

    /** A picture of the place where the words go. */
    async words() {
        const { x, y, width, height } = await this.run(() =>
            document.querySelector('.box').getBoundingClientRect().toJSON(),
        );
        return this.page.screenshot({ clip: { x: x - 16, y: y - 16, width: width + 32, height: height + 32 } });
    }

    /** The share of an area's pixels that are of each kind, and the bounds of those pixels. */
    survey(area = [0, 0, 1, 1]) {
        return this.run(survey, area);
    }

    async assertSound(what) {
        await this.run(() => document.getAnimations().forEach((animation) => animation.finish()));
        await this.assertClean();
        assert.deepEqual(await this.run(outOfWindow), [], `${what}: every part is within the window`);
        if (!(await this.run(() => 'axe' in window))) await this.page.evaluate(axe.source);
        const { violations } = await this.run(() => window.axe.run({ resultTypes: ['violations'], preload: false }));
        const faults = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`);
        assert.deepEqual(faults, [], what);
    }
}

function survey([x, y, width, height]) {
    const canvas = el.shadowRoot.querySelector('canvas');
    const area = [x * canvas.width, y * canvas.height, width * canvas.width, height * canvas.height];
    const { data, width: columns, height: rows } = canvas.getContext('2d').getImageData(...area);
    const kinds = {
        lit: (r, g, b) => Math.max(r, g, b) > 70,
        solid: (r, g, b) => Math.min(r, g, b) > 235,
        white: (r, g, b) => Math.min(r, g, b) > 190,
        dark: (r, g, b) => Math.max(r, g, b) < 120,
        warm: (r, g, b) => r > 120 && r > 1.6 * b,
        gold: (r, g, b) => r > 200 && g > 0.6 * r && b < 0.4 * r,
        plum: (r, g, b) => r > 120 && g < 70 && b > 90,
        cool: (r, g, b) => b > 120 && b > 1.6 * r,
    };
    const measure = (isOfKind) => {
        const found = { share: 0, left: 1, right: 0, top: 1, bottom: 0 };
        for (let at = 0; at < columns * rows; at++) {
            if (!isOfKind(data[4 * at], data[4 * at + 1], data[4 * at + 2])) continue;
            const [across, down] = [x + (at % columns) / canvas.width, y + Math.floor(at / columns) / canvas.height];
            found.share += 1 / (columns * rows);
            found.left = Math.min(found.left, across);
            found.right = Math.max(found.right, across);
            found.top = Math.min(found.top, down);
            found.bottom = Math.max(found.bottom, down);
        }
        return found;
    };
    return Object.fromEntries(Object.entries(kinds).map(([kind, isOfKind]) => [kind, measure(isOfKind)]));
}

function isShown([selector, wanted]) {
    const part = document.querySelector(selector);
    for (const animation of document.getAnimations()) animation.finish();
    return Boolean(part?.checkVisibility({ opacityProperty: true, visibilityProperty: true })) === wanted;
}

// A piece clips its page, so its scroll width alone would hide a part that has left the window.
function outOfWindow() {
    return [...document.body.querySelectorAll('*')]
        .filter((part) => part.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
        .filter((part) => {
            const { left, right } = part.getBoundingClientRect();
            return left < -0.5 || right > document.documentElement.clientWidth + 0.5;
        })
        .map((part) => part.outerHTML.slice(0, 80));
}
