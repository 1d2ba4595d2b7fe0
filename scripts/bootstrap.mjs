// The door to every npm script: `node scripts/bootstrap.mjs <name> [arguments]` runs scripts/<name>.ts.
// It is plain JavaScript with no dependencies, because on a fresh clone it runs before `npm install`.

import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/** @param {string} path */
function readJson(path) {
  return JSON.parse(readFileSync(join(root, path), 'utf8'));
}

/** @param {string} message */
function fail(message) {
  console.error(`hitlab: ${message}`);
  process.exit(1);
}

/** Under any other Node, Vite crashes, and npm leaves out the native packages that it needs. */
function checkNode() {
  /** @type {string} */
  const range = readJson('package.json').engines.node;
  const { node } = process.versions;
  const isAllowed = range.split(' || ').some((part) => {
    const oldest = part.replace(/^\D+/, '');
    const isInSeries = part.startsWith('>=') || Number.parseInt(node, 10) === Number.parseInt(oldest, 10);
    return isInSeries && node.localeCompare(oldest, 'en', { numeric: true }) >= 0;
  });
  if (!isAllowed) fail(`Node ${range} is needed, and this is ${node}. Get it from https://nodejs.org.`);
}

function packagesAreInstalled() {
  const { dependencies, devDependencies } = readJson('package.json');
  const locked = readJson('package-lock.json').packages;
  return Object.keys({ ...dependencies, ...devDependencies }).every((name) => {
    const folder = `node_modules/${name}`;
    const manifest = `${folder}/package.json`;
    return existsSync(join(root, manifest)) && readJson(manifest).version === locked[folder]?.version;
  });
}

function installPackages() {
  console.error('hitlab: installing the npm packages (npm install)');
  // `npm pack --dry-run` hands its flag down through the environment.
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--no-dry-run'];
  const { status } = spawnSync('npm', ['install', ...flags], {
    cwd: root,
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32',
  });
  if (status !== 0) fail('`npm install` failed, for the reason above.');
}

checkNode();
if (!packagesAreInstalled()) installPackages();

// npm does this for its scripts, but .ci/run comes here without npm.
process.env.PATH = join(root, 'node_modules', '.bin') + delimiter + process.env.PATH;

const [name] = process.argv.splice(2, 1);
const { register } = await import('tsx/esm/api');
register();
try {
  await import(pathToFileURL(join(root, 'scripts', `${name}.ts`)).href);
} catch (error) {
  if (error instanceof Error && error.name === 'Failure') fail(error.message);
  // Left uncaught, it would reach Zopfli's handler, which buries it under that package's source.
  console.error(error);
  process.exit(1);
}
