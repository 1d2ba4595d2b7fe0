// Installs the browsers that are named, if they are missing. `installBeside` in lib/steps.ts runs it.

import { ensureChromedriver, ensureChromium } from './lib/chromium.js';
import { ensureFirefox } from './lib/firefox.js';

const BROWSERS = { chromium: ensureChromium, chromedriver: ensureChromedriver, firefox: ensureFirefox };

export type BrowserName = keyof typeof BROWSERS;

for (const name of process.argv.slice(2)) BROWSERS[name as BrowserName]();
