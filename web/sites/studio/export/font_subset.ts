// A font cut down by HarfBuzz to the glyphs that some text needs, as src/hosts/page/font_subset.cpp does it.
import subsetterFile from 'harfbuzzjs/dist/harfbuzz-subset.wasm';
import { woff2Decode } from 'woff-lib/woff2/decode';

type Subsetter = { memory: WebAssembly.Memory } & Record<`hb_${string}` | 'malloc' | '_initialize', Call>;
type Call = (...numbers: number[]) => number;

const readOnlyMemory = 1; // HB_MEMORY_MODE_READONLY
const notdefOutline = 0x40; // HB_SUBSET_FLAGS_NOTDEF_OUTLINE

let compiled: WebAssembly.Module | undefined;

/** Takes a TTF, OTF or WOFF2, and gives a TTF or OTF. `name` is for errors. */
export async function fontSubset(font: Blob, name: string, text: string): Promise<Blob> {
    const isPacked = (await font.slice(0, 4).text()) === 'wOF2';
    const bytes = isPacked ? await woff2Decode(await font.arrayBuffer()) : new Uint8Array(await font.arrayBuffer());
    compiled ??= await WebAssembly.compile(await (await fetch(subsetterFile)).arrayBuffer());
    // An instance for each font, so that its memory is freed with it.
    const hb = (await WebAssembly.instantiate(compiled)).exports as unknown as Subsetter;
    hb._initialize();

    const at = hb.malloc(bytes.length);
    const wanted = hb.hb_subset_input_create_or_fail();
    if (!at || !wanted)
        throw new Error(`${name}: too large to cut down here; export the page from “wordmatter studio”`);
    new Uint8Array(hb.memory.buffer).set(bytes, at);
    const whole = hb.hb_face_create(hb.hb_blob_create(at, bytes.length, readOnlyMemory, 0, 0), 0);
    hb.hb_subset_input_set_flags(wanted, notdefOutline);
    // A shaper joins a letter to its accent, or parts the two, to suit the glyphs that the font has.
    const spellings = ['NFC', 'NFD', 'NFKD'].map((form) => text.normalize(form)).join('');
    for (const character of new Set(` ${text}${spellings}`)) {
        hb.hb_set_add(hb.hb_subset_input_unicode_set(wanted), character.codePointAt(0)!);
    }

    const subset = hb.hb_subset_or_fail(whole, wanted);
    if (!subset) throw new Error(`${name}: cannot be cut down to the page’s letters; use another font`);
    const written = hb.hb_face_reference_blob(subset);
    const [first, length] = [hb.hb_blob_get_data(written, 0), hb.hb_blob_get_length(written)];
    return new Blob([hb.memory.buffer.slice(first, first + length)]);
}
