// Runs test files, one for each core at a time, in shared browsers: node tests/web/run.mjs FILE...
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';

import { shareBrowsers } from './browsers.mjs';

const servers = await shareBrowsers();
const flags = ['--test', '--test-reporter=spec', `--test-concurrency=${availableParallelism()}`];
const [status] = await once(
    spawn(process.execPath, [...flags, ...process.argv.slice(2)], { stdio: 'inherit' }),
    'exit',
);
await Promise.all(servers.map((server) => server.close()));
process.exitCode = status ?? 1;
