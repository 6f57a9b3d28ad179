import { mount } from 'svelte';
import 'wordmatter';
import 'wordmatter/wordmatter.css';

import App from './App.svelte';

mount(App, { target: document.getElementById('app') });
