// Playwright drives only its own patched Firefox, so the one that readers have is driven by Puppeteer.

import { existsSync } from 'node:fs';
import type { Browser } from 'puppeteer-core';
import { ensureSystemProgram } from './chromium.js';
import { findProgram } from './commands.js';

const USUAL_PLACES = [
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
];
const START_PATIENCE_MS = 120_000;

/** The path of the browser. */
export function ensureFirefox(): string {
  const find = () => findProgram('firefox-esr', 'firefox') ?? USUAL_PLACES.find((path) => existsSync(path));
  return ensureSystemProgram('Firefox', ['firefox-esr'], find, 'https://www.firefox.com');
}

/** A headless Firefox with WebGL turned off. */
export async function launchFirefox(): Promise<Browser> {
  const { launch } = await import('puppeteer-core');
  return launch({
    browser: 'firefox',
    executablePath: ensureFirefox(),
    extraPrefsFirefox: { 'webgl.disabled': true },
    defaultViewport: { width: 1280, height: 800 },
    timeout: START_PATIENCE_MS,
  });
}
