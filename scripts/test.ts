// `npm test` runs the four suites; `npm test -- unit browser` runs those named.

import { mkdirSync, writeFileSync } from 'node:fs';
import { buildBundles } from './build/package.js';
import { chromiumFlags, ensureChromedriver, ensureChromium } from './lib/chromium.js';
import { run } from './lib/commands.js';
import { fromRoot } from './lib/paths.js';
import { installBeside, runStepsTogether } from './lib/steps.js';
import { ensureLinker, ensureRust, ensureWasmPack, ensureWasmTestRunner } from './lib/toolchain.js';
import { buildWasm } from './lib/wasm.js';

const WASM_SUITE_PATIENCE_SECONDS = '900';

function testNatively(): void {
  run('cargo', ['test']);
}

/** Written for each run, because where the browser is, and whether it runs as root, depends on the machine. */
function writeDriverSettings(): string {
  const settings = { 'goog:chromeOptions': { binary: ensureChromium(), args: chromiumFlags } };
  const path = fromRoot('.cache/webdriver.json');
  mkdirSync(fromRoot('.cache'), { recursive: true });
  writeFileSync(path, JSON.stringify(settings));
  return path;
}

function testInWasm(): void {
  const env = {
    ...process.env,
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: writeDriverSettings(),
    WASM_BINDGEN_TEST_TIMEOUT: WASM_SUITE_PATIENCE_SECONDS,
  };
  const browser = ['--headless', '--chrome', '--chromedriver', ensureChromedriver()];
  run('wasm-pack', ['test', ...browser, '--mode', 'no-install', 'crate', '--test', 'suite'], { env });
}

function testUnits(): void {
  run('vitest', ['run']);
}

function testInBrowser(): void {
  run('playwright', ['test', '--project', 'main']);
}

async function build(suites: string[]): Promise<void> {
  ensureRust();
  ensureLinker();
  if (suites.includes('browser')) await buildBundles();
  else if (suites.includes('unit')) await buildWasm();
  if (suites.includes('wasm')) {
    ensureWasmTestRunner();
    ensureWasmPack();
  }
}

/** Two suites that run at once must not both install or build the same thing. */
function prepare(suites: string[]): Promise<void> {
  if (suites.includes('wasm')) return installBeside(['chromium', 'chromedriver'], () => build(suites));
  return suites.includes('browser') ? installBeside(['chromium'], () => build(suites)) : build(suites);
}

// The longest come first, so that the cores finish together.
const suites = { browser: testInBrowser, wasm: testInWasm, unit: testUnits, rust: testNatively };
await runStepsTogether('test', suites, prepare);
