import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default typescript.config(
    { ignores: ['build', 'web/dist'] },
    js.configs.recommended,
    typescript.configs.recommended,
    // Tests and benchmarks run in Node, and hand functions to a page.
    { files: ['**/*.{js,mjs,jsx}'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
    { files: ['tests/web/**/*.mjs', 'bench/**/*.mjs'], languageOptions: { globals: { el: false } } },
    {
        files: ['web/**/*.ts'],
        rules: {
            '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
            // It is how a class types its events.
            '@typescript-eslint/no-unsafe-declaration-merging': 'off',
        },
    },
);
