// The least versions that the manual states, against MDN's compatibility data.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';

const data = createRequire(import.meta.url)('@mdn/browser-compat-data');
const manual = readFileSync(new URL('../../../docs/web.md', import.meta.url), 'utf8');

// The newest features that the element cannot do without.
const needed = `
    webassembly.fixed-width-SIMD webassembly.bulk-memory-operations webassembly.api.compileStreaming_static
    javascript.builtins.Intl.Segmenter javascript.builtins.Object.hasOwn javascript.builtins.Array.at
    javascript.classes.static.initialization_blocks javascript.classes.private_class_methods
    javascript.regular_expressions.unicode_character_class_escape
    api.OffscreenCanvas.getContext.2d_context api.DecompressionStream api.TransformStream api.ReadableStream.pipeThrough
    api.CSSStyleSheet.replaceSync api.ShadowRoot.adoptedStyleSheets api.Element.ariaHidden api.Element.ariaLabel
    api.Element.getAnimations api.EventTarget.addEventListener.options_parameter.options_signal_parameter
    api.TextMetrics.fontBoundingBoxAscent api.FontFace.loaded api.DOMMatrix api.ResizeObserver
    css.properties.inset css.properties.contain.layout css.properties.-webkit-text-fill-color css.selectors.focus-visible
    css.selectors.not.selector_list`;

function firstVersion(path, browser) {
    const { support } = path
        .split('.')
        .reduce((part, key) => part?.[key] ?? assert.fail(`no data on ${path}`), data).__compat;
    const plain = [support[browser]]
        .flat()
        .filter(({ flags, prefix, alternative_name }) => !(flags || prefix || alternative_name));
    return Math.min(
        ...plain.map(({ version_added }) => parseFloat(String(version_added).replace('≤', '')) || Infinity),
    );
}

for (const browser of ['Chrome', 'Firefox', 'Safari']) {
    test(`the least version of ${browser} has all that is needed`, () => {
        const stated = Number(new RegExp(`${browser} ([\\d.]*\\d)`).exec(manual)[1]);
        const tooNew = needed.match(/\S+/g).filter((path) => firstVersion(path, browser.toLowerCase()) > stated);
        assert.deepEqual(tooNew, []);
    });
}
