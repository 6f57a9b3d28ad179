import { hydrateRoot } from 'react-dom/client';
import 'wordmatter/wordmatter.css';

import { App } from './app';

const guest = new URLSearchParams(location.search).get('name') ?? '';
hydrateRoot(document.getElementById('app')!, <App guest={guest} />);
