// What the module takes from JavaScript in place of the C library: see core/system.hpp and hosts/wasm/maths.cpp.
import type { Memory } from './memory';

/** As printf's %g. */
function written(number: number, digits: number): string {
    const [mantissa, power] = Math.abs(number)
        .toExponential(digits - 1)
        .split('e');
    const trimmed = (decimal: string): string => decimal.replace(/\.0*$|(\.\d*?)0+$/, '$1');
    const amount =
        +power < -4 || +power >= digits
            ? `${trimmed(mantissa)}e${power.replace(/\b\d$/, '0$&')}`
            : trimmed(Math.abs(number).toFixed(digits - 1 - +power));
    return (1 / number < 0 ? '-' : '') + amount;
}

/** As 0xRRGGBBAA. What is no colour paints nothing, and gives 0. */
function painted(colour: string): number {
    const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
    pen.fillStyle = 'transparent';
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    return new DataView(pen.getImageData(0, 0, 1, 1).data.buffer).getUint32(0);
}

export function systemImports(memory: Memory): WebAssembly.ModuleImports {
    const maths = (['sin', 'cos', 'exp', 'log', 'cbrt', 'pow', 'atan2', 'hypot'] as const).map((name) => [
        `host_${name}`,
        Math[name],
    ]);
    return {
        ...Object.fromEntries(maths),
        host_fmod: (x: number, y: number) => x % y,
        system_read_number: (at: number) => +memory.text(at),
        system_write_number: (number: number, digits: number, at: number, room: number) =>
            memory.write(`${written(number, digits)}\0`, at, room),
        system_read_colour: (at: number) => painted(memory.text(at)),
        proc_exit: () => {
            throw new WebAssembly.RuntimeError('wordmatter has run out of memory, or has a bug');
        },
        system_stop: (opening: number, rest: number) => {
            throw new WebAssembly.RuntimeError(memory.text(opening) + memory.text(rest));
        },
    };
}
