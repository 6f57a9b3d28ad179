// The baseline: headless Chromium capturing a plain WebGL page of 25,000 points at 1080p with alpha, in each way that it
// can. Prints JSON: for each way, the CPU time a frame and the memory of all the browser's processes.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

import { launchWhole } from '../../tests/web/harness.mjs';

const viewport = { width: 1920, height: 1080 };
const frames = { warmUp: 3, measured: 15 };

/** Runs in the page. The points move in the vertex shader, so there is no simulation to pay for. */
function setUp({ width, height }) {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    document.body.append(canvas);
    const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
    const program = gl.createProgram();
    const add = (type, source) => {
        const shader = gl.createShader(type);
        gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    };
    add(
        gl.VERTEX_SHADER,
        `in vec2 home; uniform float time;
        void main() { gl_Position = vec4(home + 0.1 * sin(9.0 * home.yx + time), 0, 1); gl_PointSize = 5.0; }`,
    );
    add(
        gl.FRAGMENT_SHADER,
        `out vec4 colour;
        void main() { colour = vec4(1, 0.7, 0.4, 1) * smoothstep(0.0, 0.4, 0.5 - distance(gl_PointCoord, vec2(0.5))); }`,
    );
    gl.linkProgram(program);
    gl.useProgram(program);
    const homes = Float32Array.from(
        { length: 2 * 25_000 },
        (_, index) => (Math.random() - 0.5) * (index % 2 ? 0.8 : 1.5),
    );
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, homes, gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

    let time = 0;
    window.draw = () => {
        gl.uniform1f(gl.getUniformLocation(program, 'time'), (time += 1 / 60));
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.drawArrays(gl.POINTS, 0, homes.length / 2);
        return gl;
    };
    window.pixels = new Uint8Array(4 * width * height);
    window.send = async (body) => Number(await (await fetch('/', { method: 'POST', body })).text());
}

// Each draws a frame, gets it out of the browser, and gives its length in bytes.
const ways = {
    'screenshot, PNG': async (page, session) => {
        await page.evaluate(() => void window.draw());
        const { data } = await session.send('Page.captureScreenshot', { format: 'png', optimizeForSpeed: true });
        return Buffer.byteLength(data, 'base64');
    },
    'toBlob, PNG': (page) =>
        page.evaluate(async () => window.send(await new Promise((resolve) => window.draw().canvas.toBlob(resolve)))),
    'readPixels, raw': (page) =>
        page.evaluate(() => {
            const gl = window.draw();
            gl.readPixels(0, 0, gl.canvas.width, gl.canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, window.pixels);
            return window.send(new Blob([window.pixels]));
        }),
};

/** Pages that processes share count once. */
const megabytes = (id) => Number(/^Pss:\s*(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))[1]) / 1024;

async function measure(address, capture) {
    const browser = await launchWhole();
    const page = await browser.newPage({ viewport });
    await page.goto(address);
    await page.evaluate(setUp, viewport);
    const session = await page.context().newCDPSession(page);
    await session.send('Emulation.setDefaultBackgroundColorOverride', { color: { r: 0, g: 0, b: 0, a: 0 } });
    const whole = await browser.newBrowserCDPSession();

    const after = async (count) => {
        // A blank frame would make a PNG of a few KB.
        for (let frame = 0; frame < count; frame++) assert.ok((await capture(page, session)) > 200_000);
        const { processInfo } = await whole.send('SystemInfo.getProcessInfo');
        const sum = (amount) => processInfo.reduce((total, process) => total + amount(process), 0);
        return { seconds: sum(({ cpuTime }) => cpuTime), megabytes: sum(({ id }) => megabytes(id)) };
    };
    const [start, end] = [await after(frames.warmUp), await after(frames.measured)];
    await browser.close();
    return { ms: (1000 * (end.seconds - start.seconds)) / frames.measured, megabytes: end.megabytes };
}

const server = createServer(async (request, response) => {
    let length = 0;
    for await (const chunk of request) length += chunk.length;
    response.writeHead(200, { 'content-type': 'text/html' });
    response.end(length ? String(length) : '<!doctype html><body style="margin: 0; overflow: hidden">');
}).listen(0, '127.0.0.1');
await once(server, 'listening');

const results = {};
for (const [name, capture] of Object.entries(ways)) {
    results[name] = await measure(`http://127.0.0.1:${server.address().port}/`, capture);
}
server.close();
console.log(JSON.stringify(results));
