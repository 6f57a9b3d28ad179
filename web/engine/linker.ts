// Joins an effect's module to the core, by the WebAssembly tool conventions for dynamic linking.
import type { Module } from './exports';

export interface EffectExports {
    /** Absent where the module has nothing for it to do. */
    __wasm_apply_data_relocs?(): void;
    __wasm_call_ctors?(): void;
    /** From src/hosts/wasm/effect_module.cpp. */
    wm_fill_entry(entry: number): void;
}

interface Needs {
    bytes: number;
    alignment: number;
    tableSlots: number;
}

// The section begins with the kind and the length of its first part, which lld makes the one about memory.
function needsOf(module: WebAssembly.Module): Needs {
    const section = new Uint8Array(WebAssembly.Module.customSections(module, 'dylink.0')[0]);
    let at = 1;
    const nextLeb128 = (): number => {
        const byte = section[at++];
        return byte < 128 ? byte : byte - 128 + 128 * nextLeb128();
    };
    const [, bytes, alignmentPower, tableSlots] = Array.from({ length: 4 }, nextLeb128);
    return { bytes, alignment: 2 ** alignmentPower, tableSlots };
}

export async function link(module: WebAssembly.Module, core: Module): Promise<EffectExports> {
    const { bytes, alignment, tableSlots } = needsOf(module);
    const table = core.__indirect_function_table;
    const exported = core as unknown as WebAssembly.Exports;
    const imports: WebAssembly.Imports = {
        env: { ...exported, __memory_base: core.wm_reserve(bytes, alignment), __table_base: table.grow(tableSlots) },
        'GOT.mem': {},
        'GOT.func': {},
    };
    // These two hold the addresses of the core's data, and of functions of the core's that the effect points to.
    for (const { module: kind, name } of WebAssembly.Module.imports(module)) {
        if (kind === 'env') continue;
        const address =
            kind === 'GOT.mem' ? (exported[name] as WebAssembly.Global).value : table.grow(1, exported[name]);
        imports[kind][name] = new WebAssembly.Global({ value: 'i32', mutable: true }, address);
    }
    const exports = (await WebAssembly.instantiate(module, imports)).exports as unknown as EffectExports;
    exports.__wasm_apply_data_relocs?.();
    exports.__wasm_call_ctors?.();
    return exports;
}
