// Strokes on a grid of 16. The last three are filled as well.
const paths = {
    undo: 'M5.5 3 2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7',
    redo: 'm10.5 3 3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9',
    reset: 'M2.75 2.75v3.5h3.5M3 6.25A5.25 5.25 0 1 1 2.9 9.5',
    open: 'M2 12V4a1 1 0 0 1 1-1h3l1.5 2H13a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1Z',
    fresh: 'M9 2H4.5a1 1 0 0 0-1 1v10a1 1 0 0 0 1 1h7a1 1 0 0 0 1-1V5.5ZM8 7v4M6 9h4',
    earlier: 'M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0ZM8 4.75V8l2.25 1.5',
    download: 'M8 2.5v7.5M5 7.25l3 3 3-3M3 13.25h10',
    plus: 'M8 3.5v9M3.5 8h9',
    close: 'm4 4 8 8M12 4l-8 8',
    chevron: 'm6 4 4 4-4 4',
    search: 'M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0ZM10.4 10.4l3.1 3.1',
    start: 'M4 3.5v9M12.5 3.75v8.5L6.5 8Z',
    logo: 'M8 2.25 13 5.1v5.8L8 13.75 3 10.9V5.1ZM9.75 8a1.75 1.75 0 1 1-3.5 0 1.75 1.75 0 0 1 3.5 0Z',
    font: 'M3.5 13 8 3l4.5 10M5 9.75h6',
    sound: 'M2.5 7v2M5.25 4.5v7M8 2.5v11M10.75 5.5v5M13.5 7v2',
    picture: 'M3.5 3h9a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1ZM2.5 11 6 7.5l5.5 5.5M10.5 6h.01',
    video: 'M3 4h6.5a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1ZM10.5 7 14 5v6l-3.5-2',
    page: 'M3 3h10a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1ZM2 6.25h12',
    code: 'M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5',
    link: 'm6.5 9.5 3-3M7.25 4.25l.75-.75a3.18 3.18 0 0 1 4.5 4.5l-.75.75M8.75 11.75 8 12.5A3.18 3.18 0 0 1 3.5 8l.75-.75',
    file: 'M9 2H4.5a1 1 0 0 0-1 1v10a1 1 0 0 0 1 1h7a1 1 0 0 0 1-1V5.5ZM9 2v3.5h3.5',
    terminal: 'm3 4.5 3.5 3.5L3 11.5M8.5 12H13',
    copy: 'M6.5 5.5h6a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-6a1 1 0 0 1-1-1v-6a1 1 0 0 1 1-1ZM2.5 10V3.5a1 1 0 0 1 1-1H10',
    tick: 'm3 8.5 3.25 3.25L13 4.75',
    alert: 'M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0ZM8 5v3.5M8 11h.01',
    dice: 'M4.5 2.5h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2ZM5.25 5.25l.3.3M7.85 7.85l.3.3M10.45 10.45l.3.3',
    speaker: 'M2.5 6.25v3.5H5L8.25 12.5v-9L5 6.25ZM10.75 6a3 3 0 0 1 0 4M12.6 4.25a5.6 5.6 0 0 1 0 7.5',
    silent: 'M2.5 6.25v3.5H5L8.25 12.5v-9L5 6.25ZM10.75 6.5l3 3M13.75 6.5l-3 3',
    pointer: 'M3.5 2.75 12.75 7 8.75 8.5 7.25 12.75Z',
    minus: 'M3.5 8h9',
    up: 'M8 13V3.5M4.25 7 8 3.25 11.75 7',
    down: 'M8 3v9.5M4.25 9 8 12.75 11.75 9',
    bin: 'M3 4.5h10M6.25 4.5v-2h3.5v2M4.5 4.5l.5 9h6l.5-9',
    keyframe: 'M8 3 13 8l-5 5-5-5Z',
    captions:
        'M3 3.5h10a1 1 0 0 1 1 1v7a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1v-7a1 1 0 0 1 1-1ZM4.5 7.5h2M9 7.5h2.5M4.5 10h4.5M11.25 10h.25',
    grid: 'M2.5 2.5h4.25v4.25H2.5ZM9.25 2.5h4.25v4.25H9.25ZM2.5 9.25h4.25v4.25H2.5ZM9.25 9.25h4.25v4.25H9.25Z',
    zoomIn: 'M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0ZM10.4 10.4l3.1 3.1M5.25 7h3.5M7 5.25v3.5',
    zoomOut: 'M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0ZM10.4 10.4l3.1 3.1M5.25 7h3.5',
    play: 'M5 3.25v9.5L12.75 8Z',
    pause: 'M4.5 3.5H6v9H4.5ZM10 3.5h1.5v9H10Z',
    record: 'M11.5 8a3.5 3.5 0 1 1-7 0 3.5 3.5 0 0 1 7 0Z',
};
const filled = ['play', 'pause', 'record'];

export type IconName = keyof typeof paths;

export function icon(name: IconName): SVGSVGElement {
    const space = 'http://www.w3.org/2000/svg';
    const svg = document.createElementNS(space, 'svg');
    svg.setAttribute('viewBox', '0 0 16 16');
    svg.setAttribute('aria-hidden', 'true');
    svg.classList.add('icon');
    svg.classList.toggle('filled', filled.includes(name));
    svg.appendChild(document.createElementNS(space, 'path')).setAttribute('d', paths[name]);
    return svg;
}

/** Puts the icon first in the element, in place of any that it had. */
export function setIcon(element: Element, name: IconName): void {
    element.querySelector(':scope > .icon')?.remove();
    element.prepend(icon(name));
}
