// dist/hitlab.js, the classic script, and the chunks in dist/classic/ that it loads on demand.

import { build, type InlineConfig, minifySync, parseSync, type Rolldown, Visitor } from 'vite';
import { fromRoot } from '../lib/paths.js';
import { CHUNKS, libraryConfig } from './modules.js';

type Chunk = Rolldown.OutputChunk;

/** With this mark a browser reads a script as UTF-8, whatever the page and the server declare. */
const BYTE_ORDER_MARK = '\uFEFF';
const NO_WAIT = 'Promise.resolve()';

async function chunksOf(config: InlineConfig): Promise<Chunk[]> {
  const [{ output }] = (await build(libraryConfig(config))) as Rolldown.RolldownOutput[];
  const asset = output.find((file) => file.type === 'asset');
  if (asset) throw new Error(`${asset.fileName} is not a script, so it could not be loaded on file://.`);
  return output.filter((file) => file.type === 'chunk');
}

/**
 * In CommonJS the bundler writes `import('a')` as `Promise.resolve().then(() => require('a'))`. This makes that
 * promise wait for the chunk's script. It parses the code, because strings, such as workers' sources, look the same.
 */
function loadBeforeRequiring({ fileName, code, dynamicImports }: Chunk): string {
  const found: { start: number; name: string }[] = [];
  new Visitor({
    CallExpression({ callee, start, end }) {
      if (code.slice(callee.start, callee.end) !== `${NO_WAIT}.then`) return;
      const name = dynamicImports.find((chunk) => code.slice(start, end).includes(chunk));
      if (name) found.push({ start, name });
    },
  }).visit(parseSync(fileName, code, { sourceType: 'script' }).program);

  const missed = dynamicImports.find((chunk) => code.includes(chunk) && !found.some(({ name }) => name === chunk));
  if (missed) throw new Error(`${fileName} imports ${missed} in a form that the classic script cannot follow.`);
  let text = code;
  for (const { start, name } of found.sort((a, b) => b.start - a.start)) {
    text = `${text.slice(0, start)}hitlabLoad(${JSON.stringify(name)})${text.slice(start + NO_WAIT.length)}`;
  }
  return text;
}

function registration(chunk: Chunk): string {
  const define = `define(exports,require,hitlabLoad){"use strict";${loadBeforeRequiring(chunk)}\n}`;
  const place = `(globalThis.hitlabChunks??={})[${JSON.stringify(chunk.fileName)}]`;
  return `${place}={needs:${JSON.stringify(chunk.imports)},${define}};\n`;
}

/** What every figure needs goes into hitlab.js itself: the entry, the figure's wasm module, and all that they require. */
function basicChunks(chunks: Chunk[]): Set<Chunk> {
  const holdsWasm = (chunk: Chunk) => chunk.moduleIds.some((id) => /generated\/figure(-bytes\.ts|\.js)$/.test(id));
  const basic = new Set(chunks.filter((chunk) => chunk.isEntry || holdsWasm(chunk)));
  for (const { imports } of basic) {
    for (const need of chunks.filter(({ fileName }) => imports.includes(fileName))) basic.add(need);
  }
  return basic;
}

/** The chunks that a figure can come to need when it runs no lab, and has its meshes in its text. */
function chunksWithoutLabs(chunks: Chunk[]): Set<Chunk> {
  const isBeyond = ({ facadeModuleId }: Chunk) => /\/labs\/|\/lab-host\.|\/mesh-fetch\./.test(facadeModuleId ?? '');
  const reached = new Set(chunks.filter(({ isEntry }) => isEntry));
  for (const { imports, dynamicImports } of reached) {
    for (const chunk of chunks) {
      const isLoaded = dynamicImports.includes(chunk.fileName) && !isBeyond(chunk);
      if (isLoaded || imports.includes(chunk.fileName)) reached.add(chunk);
    }
  }
  return reached;
}

function finished(path: string, code: string): [path: string, text: string] {
  const minified = minifySync(path, code, { compress: { target: 'es2022' } });
  if (minified.errors.length > 0) throw new Error(`${path} is broken: ${minified.errors[0].message}`);
  return [path, BYTE_ORDER_MARK + minified.code];
}

/** Paths are relative to hitlab.js, which comes last: a page that inlines them in order has nothing to load. */
export interface ClassicScript {
  files: Map<string, string>;
  withoutLabs: string[];
}

export async function classicScript(): Promise<ClassicScript> {
  const [loader] = await chunksOf({
    build: {
      write: false,
      lib: { entry: fromRoot('scripts/build/classic-loader.ts'), formats: ['iife'], name: 'loader' },
    },
  });
  const chunks = await chunksOf({
    build: {
      write: false,
      lib: { entry: fromRoot('www/src/entries/classic.ts'), formats: ['cjs'] },
      rolldownOptions: {
        output: {
          entryFileNames: '[name]-[hash].js',
          chunkFileNames: '[name]-[hash].js',
          exports: 'named',
          codeSplitting: { groups: CHUNKS },
        },
      },
    },
  });
  const basic = basicChunks(chunks);
  const lazy = chunks.filter((chunk) => !basic.has(chunk));
  const withoutLabs = chunksWithoutLabs(chunks);
  const pathOf = (chunk: Chunk) => `classic/${chunk.fileName}`;
  const entry = JSON.stringify(chunks.find((chunk) => chunk.isEntry)?.fileName);
  const start = `(()=>{${loader.code}\nloader.run(${entry})})();\n`;
  return {
    files: new Map([
      ...lazy.map((chunk) => finished(pathOf(chunk), registration(chunk))),
      finished('hitlab.js', [...basic].map(registration).join('') + start),
    ]),
    withoutLabs: [...lazy.filter((chunk) => withoutLabs.has(chunk)).map(pathOf), 'hitlab.js'],
  };
}
