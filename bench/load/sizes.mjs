// The size of each file that a page may fetch, as servers compress it.
import { readFileSync } from 'node:fs';
import { brotliCompressSync, gzipSync } from 'node:zlib';

import { elementFiles, root } from '../../tests/web/harness.mjs';

const kilobytes = (bytes) => +(bytes.length / 1000).toFixed(1);

const rows = {};
for (const file of elementFiles) {
    const bytes = readFileSync(`${root}/web/dist/${file}`);
    rows[file] = {
        KB: kilobytes(bytes),
        gzip: kilobytes(gzipSync(bytes, { level: 9 })),
        Brotli: kilobytes(brotliCompressSync(bytes)),
    };
}
console.table(rows);
