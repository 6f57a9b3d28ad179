const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;

/** Any CSS colour as #rrggbb, which is all that a picker takes. */
export function hexOf(colour: string): string {
    if (/^#[\da-f]{6}$/i.test(colour)) return colour.toLowerCase();
    pen.reset();
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const channels = [...pen.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
    return `#${channels.map((level) => level.toString(16).padStart(2, '0')).join('')}`;
}
