import { createApp } from 'vue';
import 'wordmatter';
import 'wordmatter/wordmatter.css';

import App from './App.vue';

createApp(App).mount('#app');
