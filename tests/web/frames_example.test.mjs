// examples/frames, as its first lines say to run it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';

import { elementFiles, root, scratchFolder } from './harness.mjs';

test('the frame-by-frame example films the words arriving', (t) => {
    const folder = scratchFolder(t);
    for (const file of ['examples/frames/page.html', ...elementFiles.map((name) => `web/dist/${name}`)]) {
        copyFileSync(join(root, file), join(folder, basename(file)));
    }
    const run = (program, ...words) => execFileSync(program, words, { cwd: folder, timeout: 120_000 });
    run(process.execPath, join(root, 'examples/frames/record.mjs'), 'page.html', 'film.mp4', '5', '1');
    run('ffmpeg', '-v', 'error', '-i', 'film.mp4', '-start_number', '0', '%d.png');

    const reader = join(root, 'build/tests/support/read_words');
    assert.doesNotThrow(() => run(reader, 'lacks', '0.png', 'Open late'));
    assert.doesNotThrow(() => run(reader, 'reads', '4.png', 'Open late'));
});
