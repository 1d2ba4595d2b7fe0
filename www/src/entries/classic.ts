// dist/hitlab.js: the tags, and a figure for each fenced block on the page.

import { whenParsed } from '../element/sources.js';
import { watchFences } from './element.js';

if (typeof document !== 'undefined') void whenParsed().then(() => watchFences());
