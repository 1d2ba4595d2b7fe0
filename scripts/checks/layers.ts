// Imports point one way. A folder may use those on earlier lines, and those on its own line.
// No file of www/src may import itself by way of others.

import { posix } from 'node:path';
import ts from 'typescript';
import { findCircles } from './circles.js';

const WEB_LAYERS = [
  ['platform'],
  ['core', 'math'],
  ['formats'],
  ['three'],
  ['shapes'],
  ['scene'],
  ['inspect'],
  ['render'],
  ['input'],
  ['element'],
  ['lab-kit'],
  ['storage'],
  ['scripting'],
  ['labs'],
  ['print'],
  ['remark'],
  ['cli'],
  ['entries'],
  ['app'],
];

const CRATE_LAYERS = [
  ['error', 'math', 'trace'],
  ['geometry'],
  ['planar'],
  ['bvh'],
  ['shape'],
  ['world'],
  ['query'],
  ['explain'],
  ['character'],
  ['picking'],
  ['region'],
  ['inspect'],
  ['games'],
  ['textbook'],
  ['wasm'],
];

const DOORS_TO_CORE = [
  'core/index.js',
  // These let the importers and a basic figure do without the whole wasm.
  'core/errors.js',
  'core/keys.js',
  'core/on-demand.js',
  // These are no part of the public API.
  'core/recording.js',
  'core/generated/shape-table.js',
];

/** The text of each file, by its path under www/src/ or crate/src/. */
export type Sources = Record<string, string>;

function topOf(path: string): string {
  return path.split('/')[0].replace(/\.rs$/, '');
}

function wrongWays(layers: string[][], path: string, used: string[]): string[] {
  const rank = (name: string) => layers.findIndex((layer) => layer.includes(name));
  const own = topOf(path);
  if (rank(own) < 0) return [`${path}: "${own}" has no place in the order in scripts/checks/layers.ts`];
  const later = [...new Set(used)].filter((name) => rank(name) > rank(own));
  return later.map((name) => `${path}: ${own} may not use ${name}`);
}

/** The files that a file imports: for their types or their values, at once or on demand. */
function importsOf(path: string, text: string): string[] {
  return ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.') && !/\?(raw|script)$/.test(fileName))
    .map(({ fileName }) => posix.join(posix.dirname(path), fileName));
}

function webFaults(path: string, targets: string[]): string[] {
  const reachesIntoCore = (target: string) => topOf(target) === 'core' && !DOORS_TO_CORE.includes(target);
  const inner = topOf(path) === 'core' ? [] : targets.filter(reachesIntoCore);
  return [
    ...wrongWays(WEB_LAYERS, path, targets.map(topOf)),
    ...inner.map((target) => `${path}: use core/index.js, the public API, and not ${target}`),
  ];
}

/** Text that is imported with `?raw` or `?script` is not run where it is imported, so it may come from anywhere. */
export function findWebFaults(sources: Sources): string[] {
  const imports = Object.entries(sources).map(([path, text]) => ({ path, targets: importsOf(path, text) }));
  // An import names a `.js` file, which may be written as `.ts` or `.tsx`.
  const sourceOf = (target: string) =>
    ['.ts', '.tsx'].map((ending) => target.replace(/\.js$/, ending)).find((path) => path in sources) ?? [];
  const circles = findCircles(new Map(imports.map(({ path, targets }) => [path, targets.flatMap(sourceOf)])));
  return [
    ...imports.filter(({ path }) => path.includes('/')).flatMap(({ path, targets }) => webFaults(path, targets)),
    ...circles.map(
      (circle) => `${circle[0]}: a circle of imports, by way of ${circle.slice(1).join(', ') || 'itself'}`,
    ),
  ];
}

function withoutComments(text: string): string {
  return text.replace(/\/\/.*/g, '');
}

/** The first word of each path in `a::b` or in `{a::{b, c}, d}`, at the start of `text`. */
function firstWords(text: string): string[] {
  if (!text.startsWith('{')) return text.match(/^\w+/) ?? [];
  const words: string[] = [];
  let depth = 0;
  for (const [, mark, word] of text.matchAll(/([{},])\s*(\w*)/g)) {
    if (mark === '{') depth++;
    if (mark === '}' && --depth === 0) break;
    if (depth === 1 && word) words.push(word);
  }
  return words;
}

/** The module behind each name that lib.rs exports again, so that `crate::World` counts as a use of `world`. */
function homesOfExports(lib: string): Map<string, string> {
  const uses = withoutComments(lib).matchAll(/\buse (?:crate::)?(\w+)::([^;]+);/g);
  return new Map([...uses].flatMap(([, home, names]) => (names.match(/\w+/g) ?? []).map((name) => [name, home])));
}

export function findCrateFaults({ 'lib.rs': lib = '', ...modules }: Sources): string[] {
  const homes = homesOfExports(lib);
  return Object.entries(modules).flatMap(([path, source]) => {
    const text = withoutComments(source);
    const depth = path.replace(/\/mod\.rs$/, '').split('/').length;
    const fromTop = text.matchAll(new RegExp(`\\bcrate::|\\b(?:super::){${depth}}`, 'g'));
    const words = [...fromTop].flatMap((match) => firstWords(text.slice(match.index + match[0].length)));
    const used = words.map((word) => (CRATE_LAYERS.flat().includes(word) ? word : (homes.get(word) ?? word)));
    return wrongWays(CRATE_LAYERS, path, used);
  });
}
