// Files as people have them, with more inside than a scene plays, and ways to look into what is published.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { scratchFolder } from './harness.mjs';

export const secret = 'Private';

const ffmpeg = (...words) => execFileSync('ffmpeg', ['-v', 'error', '-y', ...words]);
// Every half second, from a quarter of one.
const kicks = "aevalsrc='sin(2*PI*60*mod(t+0.25,0.5))*exp(-14*mod(t+0.25,0.5))*gt(t,0.25)':d=4:s=48000";

/** Gives the path of a track of 4 s with tags, and with a video or a cover where its format can hold one. */
export function privateSound(t, ending) {
    const file = join(scratchFolder(t), `${secret}.${ending}`);
    const cover = ['-f', 'lavfi', '-i', 'color=s=16x16:d=0.04', '-c:v', 'png', '-disposition:v', 'attached_pic'];
    const picture = { mp4: ['-f', 'lavfi', '-i', 'color=s=16x16:d=4'], mp3: cover, flac: cover, m4a: cover }[ending];
    const tags = ['-metadata', `title=${secret}`, '-metadata:s:a', `title=${secret}`, '-write_id3v2', '1'];
    ffmpeg('-f', 'lavfi', '-i', kicks, ...(picture ?? []), ...tags.slice(0, ending === 'aac' ? 6 : 4), file);
    return file;
}

/** Stored 32 by 16 with its left half red and the rest blue. Its EXIF turns it, so that the red is on top. */
export function privatePhoto(t) {
    const file = join(scratchFolder(t), `${secret}.jpg`);
    ffmpeg('-f', 'lavfi', '-i', 'color=blue:s=32x16,drawbox=w=16:c=red:t=fill', '-frames:v', '1', file);
    const orientation = Buffer.from('4d4d002a00000008' + '0001' + '011200030000000100060000' + '00000000', 'hex');
    const exif = Buffer.concat([Buffer.from('Exif\0\0'), orientation, Buffer.from(secret)]);
    const jpeg = readFileSync(file);
    const header = Buffer.from([0xff, 0xd8, 0xff, 0xe1, 0, exif.length + 2]);
    writeFileSync(file, Buffer.concat([header, exif, jpeg.subarray(2)]));
    return file;
}

/** A ring. */
export function privateLogo(t) {
    const file = join(scratchFolder(t), `${secret}.svg`);
    writeFileSync(
        file,
        `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><!-- /home/${secret} -->
         <text display="none">${secret}</text>
         <circle cx="4.5" cy="4.5" r="3" fill="none" stroke="red" stroke-width="2"/></svg>`,
    );
    return file;
}

/** Every file that a page holds, at any depth, as {type, bytes}. */
export function filesIn(text) {
    return [...text.matchAll(/data:([\w/+-]*);base64,([\w+/=]+)/g)].flatMap(([, type, base64]) => {
        const bytes = Buffer.from(base64, 'base64');
        return [{ type, bytes }, ...filesIn(bytes.toString('latin1'))];
    });
}

export const ofType = (files, type) => files.filter((file) => file.type.startsWith(type)).map(({ bytes }) => bytes);

export function assertKeepsSecret(...contents) {
    for (const content of contents) assert.ok(!content.includes(secret));
}

function saved(t, bytes) {
    const file = join(scratchFolder(t), 'file');
    writeFileSync(file, bytes);
    return file;
}

/** The kinds of its streams, and how many seconds of sound it decodes to. */
export function soundIn(t, bytes) {
    const file = saved(t, bytes);
    const asked = ['-v', 'error', '-show_entries', 'stream=codec_type', '-of', 'json', file];
    const streams = JSON.parse(execFileSync('ffprobe', asked)).streams.map(({ codec_type: kind }) => kind);
    return { streams, seconds: ffmpeg('-i', file, '-ac', '1', '-ar', '8000', '-f', 'u8', '-').length / 8000 };
}

/** The capitals from A to Z that each font of this family has. */
export function capitalsIn(t, files, family) {
    const fonts = files.filter(({ bytes }) => ['\0\x01\0\0', 'OTTO', 'wOF2'].includes(bytes.toString('latin1', 0, 4)));
    return fonts.flatMap(({ bytes }) => {
        const scanned = execFileSync('fc-scan', ['--format', '%{family}:%{charset}\n', saved(t, bytes)]).toString();
        const [name, charset] = scanned.split('\n')[0].split(':');
        const ranges = charset.split(' ').map((range) => range.split('-').map((hex) => parseInt(hex, 16)));
        const has = (code) => ranges.some(([first, last = first]) => code >= first && code <= last);
        const capitals = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].filter((letter) => has(letter.charCodeAt(0)));
        return name.includes(family) ? [capitals.join('')] : [];
    });
}
