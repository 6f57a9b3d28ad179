// npm projects outside the checkout, which use the package as anyone's would.
import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';

import { root, scratchFolder } from './harness.mjs';

export const run = (cwd, command, ...words) =>
    execFileSync(command, words, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });

/** Gives the path of the package's tarball. */
export function pack(t) {
    const folder = scratchFolder(t);
    return join(folder, run(root, 'npm', 'pack', '--silent', '--pack-destination', folder).trim());
}

/** Installs the project's dependencies, with wordmatter from this source. Gives what npm said. */
export const install = (project, source) =>
    run(
        project,
        'npm',
        'install',
        '--include=dev',
        '--no-audit',
        '--no-fund',
        '--prefer-offline',
        '--foreground-scripts',
        `wordmatter@${source}`,
    );

/** Starts a server on any free port, and gives the address that it prints. */
export function start(t, project, command, ...words) {
    const env = { ...process.env, NO_COLOR: '1', PORT: '0' };
    const server = spawn(command, words, { cwd: project, env, detached: true });
    t.after(() => server.exitCode === null && process.kill(-server.pid));
    return new Promise((resolve, reject) => {
        let said = '';
        server.stdout.on('data', (more) => /http:\S+\/\s/.test((said += more)) && resolve(/http:\S+/.exec(said)[0]));
        server.on('exit', () => reject(new Error(`${command} ended: ${said}`)));
    });
}
