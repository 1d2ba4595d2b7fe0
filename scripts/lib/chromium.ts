// Finds or installs the browser that the tests and the benchmark drive.

import { existsSync } from 'node:fs';
import type { Browser } from '@playwright/test';
import { attempt, Failure, findProgram, say } from './commands.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** Installed together: the driver alone would bring the browser, and the quicker shell would then never be asked for. */
const DEBIAN_PACKAGES = ['chromium', 'chromium-headless-shell', 'chromium-driver'];

const isRoot = process.getuid?.() === 0;

/** Keeps the browser off the network. Its sandbox refuses to start as root. */
export const chromiumFlags = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  ...(isRoot ? ['--no-sandbox'] : []),
];

/** The browser that HITLAB_CHROMIUM names, or else the first Chromium or Chrome on this machine. */
export function findChromium(): string | undefined {
  const chosen = process.env.HITLAB_CHROMIUM;
  if (chosen && !existsSync(chosen)) throw new Failure(`HITLAB_CHROMIUM names ${chosen}, which does not exist.`);
  return chosen || (findProgram(...NAMES) ?? USUAL_PLACES.find((path) => existsSync(path)));
}

/** The browser for the page's tests. Chromium's headless shell draws no window round a page, which halves their time. */
export function findTestChromium(): string | undefined {
  const shell = findProgram('chromium-headless-shell', 'chrome-headless-shell');
  return shell && !process.env.HITLAB_CHROMIUM ? shell : findChromium();
}

/** System packages are installed only by root. Anyone else is given the command. */
export function ensureSystemProgram(
  name: string,
  debianPackages: string[],
  find: () => string | undefined,
  download = 'https://googlechromelabs.github.io/chrome-for-testing/',
): string {
  const hasApt = findProgram('apt-get') !== undefined;
  if (!find() && hasApt && isRoot) {
    say(`installing ${debianPackages.join(' ')} (apt-get install)`);
    attempt('apt-get', ['update', '-qq']);
    attempt('apt-get', ['install', '-y', '-qq', ...debianPackages], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  }
  const path = find();
  if (path) return path;
  const remedy = hasApt
    ? `Install it: sudo apt-get update && sudo apt-get install -y ${debianPackages.join(' ')}`
    : `Install it with your package manager, or from ${download}.`;
  throw new Failure(`${name} is not on PATH. ${remedy}`);
}

/** The path of the browser. */
export function ensureChromium(): string {
  return ensureSystemProgram('Chromium (or Chrome, or what HITLAB_CHROMIUM names)', DEBIAN_PACKAGES, findChromium);
}

/** The path of the driver through which wasm-pack runs the crate's tests. */
export function ensureChromedriver(): string {
  return ensureSystemProgram('chromedriver', DEBIAN_PACKAGES, () => findProgram('chromedriver'));
}

/** A headless browser for a script to drive. */
export async function launchChromium(): Promise<Browser> {
  const { chromium } = await import('@playwright/test');
  return chromium.launch({ executablePath: ensureChromium(), args: chromiumFlags });
}
