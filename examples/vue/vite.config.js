import vue from '@vitejs/plugin-vue';

// Vue would otherwise look for a component of that name.
const isCustomElement = (tag) => tag === 'word-matter';

export default { plugins: [vue({ template: { compilerOptions: { isCustomElement } } })] };
