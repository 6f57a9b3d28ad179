// Prints the linker's flags for all that the core must export: node list_exports.mjs DECLARATIONS.ts MODULE...
// That is each function that the page declares, and each symbol that an effect's module imports.
import { readFileSync } from 'node:fs';

// The page gives these to each module itself.
const given = ['memory', '__indirect_function_table', '__memory_base', '__table_base'];

const [declarations, ...modules] = process.argv.slice(2);
const declared = readFileSync(declarations, 'utf8').match(/\bwm_\w+/g);
const imported = modules
    .flatMap((file) => WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(file))))
    .map(({ name }) => name);
for (const name of new Set([...declared, ...imported])) {
    if (!given.includes(name)) console.log(`-Wl,--export=${name}`);
}
