// Runs a command that serves pages, and talks to it. Nothing here reaches a server that it did not start.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';

import { program, scratchFolder } from './harness.mjs';

/** With no display, and folders of its own for what it keeps. */
export function environment(t, more = {}) {
    const folders = { XDG_CONFIG_HOME: scratchFolder(t), XDG_STATE_HOME: scratchFolder(t) };
    return { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', ...folders, ...more };
}

export class Served {
    /** Its standard error so far. */
    said = '';

    /** Resolves once it has printed its address. */
    static async start(t, words, { env = environment(t), command = program } = {}) {
        const served = new Served();
        const child = (served.child = spawn(command, words, { env }));
        served.closed = once(child, 'close');
        t.after(() => child.kill('SIGKILL'));
        child.stderr.setEncoding('utf8').on('data', (more) => (served.said += more));
        const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), served.closed]);
        if (typeof line !== 'string') throw new Error(`it ended with ${line}: ${served.said}`);
        served.url = new URL(line);
        served.token = served.url.searchParams.get('token');
        return served;
    }

    /** Gives its exit status. */
    async stop(signal = 'SIGTERM') {
        this.child.kill(signal);
        return (await this.closed)[0];
    }

    async says(pattern) {
        while (!pattern.test(this.said)) {
            const [more] = await Promise.race([once(this.child.stderr, 'data'), this.closed]);
            if (typeof more !== 'string') throw new Error(`it never said ${pattern}: ${this.said}`);
        }
    }

    /** The reply, unread. The path goes as it is written, and a body that is a list goes in chunks. */
    async open(path, { body, method = body === undefined ? 'GET' : 'POST', headers = {}, token = this.token } = {}) {
        const bearer = token ? { authorization: `Bearer ${token}` } : {};
        const { hostname, port } = this.url;
        const sent = request({ hostname, port, path, method, headers: { ...bearer, ...headers }, agent: false });
        if (Array.isArray(body)) for (const chunk of body) sent.write(chunk);
        sent.end(Array.isArray(body) ? undefined : body);
        return (await once(sent, 'response'))[0];
    }

    async ask(path, options) {
        const reply = await this.open(path, options);
        const bytes = Buffer.concat(await reply.toArray());
        return { status: reply.statusCode, headers: reply.headers, bytes, text: bytes.toString() };
    }

    /** Text goes as it is, and anything else as JSON. */
    say(message) {
        if (typeof message === 'string') return this.ask('/say', { body: message });
        return this.ask('/say', { body: JSON.stringify(message), headers: { 'content-type': 'application/json' } });
    }
}
