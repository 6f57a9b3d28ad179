// Sends the words as real text, which shows before any script has run. Try /?name=Ada.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

import { renderToString } from 'react-dom/server';
import sirv from 'sirv';

import { App } from './app';

const [head, tail] = readFileSync('dist/index.html', 'utf8').split('<!--app-->');
const sendFile = sirv('dist');

const server = createServer((request, response) => {
    const [path, query] = request.url!.split('?');
    if (path !== '/') return sendFile(request, response);
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(head + renderToString(<App guest={new URLSearchParams(query).get('name') ?? ''} />) + tail);
});
server.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () =>
    console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`),
);
