// What the module imports from web/engine, which hands it over as `Module.host`. Quotes keep names from being minified.
addToLibrary({
    host_take: (amount) => Module['host']['take'](amount),
    host_take_bytes: (bytes) => Module['host']['takeBytes'](bytes),
    host_give: (tag, amount, bytes) => Module['host']['give'](tag, amount, bytes),
    host_measure: () => Module['host']['measure'](),
    host_paint: (coverage) => Module['host']['paint'](coverage),

    // core/system.hpp
    system_read_number__deps: ['$UTF8ToString'],
    system_read_number: (text) => +UTF8ToString(text),
    system_write_number: (number, digits, text, size) => {
        const [mantissa, power] = Math.abs(number)
            .toExponential(digits - 1)
            .split('e');
        const trimmed = (decimal) => decimal.replace(/\.0*$|(\.\d*?)0+$/, '$1');
        const written =
            +power < -4 || +power >= digits
                ? trimmed(mantissa) + 'e' + power.replace(/\b\d$/, '0$&')
                : trimmed(Math.abs(number).toFixed(digits - 1 - power));
        new TextEncoder().encodeInto(`${1 / number < 0 ? '-' : ''}${written}\0`, HEAPU8.subarray(text, text + size));
    },
    system_stop__deps: ['$UTF8ToString'],
    system_stop: (opening, rest) => {
        throw new WebAssembly.RuntimeError(UTF8ToString(opening) + UTF8ToString(rest));
    },

    // maths.cpp
    host_sin: (x) => Math.sin(x),
    host_cos: (x) => Math.cos(x),
    host_exp: (x) => Math.exp(x),
    host_log: (x) => Math.log(x),
    host_cbrt: (x) => Math.cbrt(x),
    host_pow: (x, y) => x ** y,
    host_atan2: (y, x) => Math.atan2(y, x),
    host_hypot: (x, y) => Math.hypot(x, y),
    host_fmod: (x, y) => x % y,

    // Makes `Module.context` the one that GL calls go to, in place of any before.
    host_adopt_context__deps: ['$GL'],
    host_adopt_context: () => {
        if (GL.currentContext) GL.contexts[GL.currentContext.handle] = null;
        GL.makeContextCurrent(GL.registerContext(Module['context'], { majorVersion: 2 }));
    },
});
