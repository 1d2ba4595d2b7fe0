// Builds the crate's WebAssembly modules, and the TypeScript side of their table, into www/src/core/generated/.

import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { gzipAsync } from '@gfx/zopfli';
import lzma from 'lzma';
import { generateTables } from './boundary.js';
import { Failure, kilobytes, outputOf, run, runBeside, say } from './commands.js';
import { hashOf } from './hash.js';
import { cacheFolder, cargoTarget, root } from './paths.js';
import { cargoHome, ensureBindgen, ensureLinker, ensureRust, ensureWasmOpt, WASM_TARGET } from './toolchain.js';

/** Each is the crate with the feature `wasm-<name>`. A basic figure loads only `figure`, a subset of `world`. */
export const WASM_MODULES = ['world', 'extras', 'figure'];

// No --fast-math and no relaxed SIMD: results must have the same bits as a native build's.
const WASM_OPT_FLAGS = [
  '--enable-simd',
  '--enable-bulk-memory',
  '--enable-nontrapping-float-to-int',
  '--enable-sign-ext',
  '--enable-mutable-globals',
  '--enable-multivalue',
  '--enable-reference-types',
  // The stack ends down there, so small offsets can go into the loads and stores themselves.
  '--low-memory-unused',
  // Copies of one generic function become neighbours, where gzip can see that they are alike.
  '--reorder-functions-by-name',
  '--strip-debug',
  '--strip-producers',
];
// A hot loop that is a function of its own must stay one, or it loses its registers.
const FOR_SPEED = ['-O3', '--one-caller-inline-max-function-size=60'];
// Functions that are left whole pack better.
const FOR_SIZE = ['-Oz', '--one-caller-inline-max-function-size=0'];
const COMPILER_FLAGS: Record<string, string[]> = {
  // A figure has few bodies and one download, so its size matters more than its speed. The bits are the same.
  figure: ['-Copt-level=z', '-Cllvm-args=-force-remove-attribute=alwaysinline'],
  // The hot paths are marked `inline(always)`. Inlining and unrolling the rest would add a twelfth to the download.
  // A struct is copied by loads and stores, since V8 runs `memory.copy` as a call into C.
  world: [
    'inline-threshold=45',
    'inlinehint-threshold=120',
    'unroll-threshold=80',
    'unroll-runtime=false',
    'max-store-memcpy=48',
  ]
    .map((option) => `-Cllvm-args=-${option}`)
    .concat('-Cno-vectorize-slp'),
  // The race lab's scalar runners are in this module, and would be no longer scalar if the compiler added SIMD.
  extras: ['-Cno-vectorize-slp', '-Cno-vectorize-loops'],
};
const SETTINGS = ['Cargo.toml', 'Cargo.lock', 'crate/Cargo.toml', '.cargo/config.toml', 'scripts/lib/wasm.ts'];
const BUILDS_KEPT = 40;

/** A quick build gives the same answers as a release. It is larger, and is not fit to ship. */
type Profile = 'release' | 'quick';

/** The modules that each compile serves as. A quick build compiles once, with everything in. */
const COMPILES: Record<Profile, string[][]> = {
  release: WASM_MODULES.map((module) => [module]),
  quick: [WASM_MODULES],
};

const USUAL_PROFILE: Profile = process.env.HITLAB_QUICK_WASM ? 'quick' : 'release';

const builds = join(cacheFolder, 'wasm');
const generated = join(root, 'www/src/core/generated');

/** The folders whose names would reach the wasm through panic messages, and what stands for each. */
function machinePaths(): [path: string, standIn: string][] {
  const registries = join(cargoHome, 'registry', 'src');
  const paths: [string, string][] = [[cargoHome, 'cargo']];
  const sysroot = outputOf('rustc', ['--print', 'sysroot']);
  if (sysroot) paths.push([sysroot, 'rust']);
  // The last match wins, so the registry's folder, which is named after its host, comes after cargo's home.
  for (const name of existsSync(registries) ? readdirSync(registries) : [])
    paths.push([join(registries, name), 'crates']);
  return paths;
}

/** LLVM refuses an option that it does not have, and `max-store-memcpy` is newer than the oldest Rust that we support. */
function isKnownFlag(flag: string): boolean {
  const option = 'max-store-memcpy';
  return !flag.includes(option) || Boolean(outputOf('rustc', ['-Cllvm-args=--help-hidden'])?.includes(option));
}

/** Compiles one module into `folder`, and gives its path. */
async function compile(modules: string[], profile: Profile, folder: string): Promise<string> {
  const remaps = machinePaths().map(([path, standIn]) => `--remap-path-prefix=${path}=${standIn}`);
  // Either variable would replace the flags in .cargo/config.toml, and simd128 with them.
  const env = { ...process.env, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined };
  const features = modules.map((module) => `wasm-${module}`).join();
  const what = ['--package=hitlab', '--lib', '--crate-type=cdylib', `--features=${features}`];
  const how = [`--profile=${profile}`, `--target=${WASM_TARGET}`, `--target-dir=${cargoTarget}`];
  const config = `--config=target.${WASM_TARGET}.rustflags=${JSON.stringify(remaps)}`;
  // What makes a figure small would make the rest slow.
  const tuned = profile === 'quick' ? modules.filter((module) => module !== 'figure') : modules;
  const flags = tuned.flatMap((module) => COMPILER_FLAGS[module]).filter(isKnownFlag);
  await runBeside('cargo', ['rustc', ...what, ...how, config, '--', ...flags], { env });
  const compiled = join(folder, `${modules[0]}.wasm`);
  copyFileSync(join(cargoTarget, WASM_TARGET, profile, 'hitlab.wasm'), compiled);
  return compiled;
}

/** Binds, optimises and packs a compiled module. */
async function finishModule(module: string, profile: Profile, compiled: string, folder: string): Promise<void> {
  run('hitlab-bindgen', [compiled, folder, module]);
  rmSync(compiled);
  const wasm = join(folder, `${module}_bg.wasm`);
  if (profile === 'release')
    run('wasm-opt', [...(module === 'figure' ? FOR_SIZE : FOR_SPEED), ...WASM_OPT_FLAGS, wasm, '-o', wasm]);

  const bytes = readFileSync(wasm);
  const leaked = [root, ...machinePaths().map(([path]) => path)].find(
    (path) => path.length > 8 && bytes.includes(path),
  );
  if (leaked) throw new Failure(`The ${module} module holds a path of this machine, ${leaked}.`);
  const { unpacker, packed } = await pack(bytes, module, profile);
  writeFileSync(`${wasm}.packed`, packed);
  const base64 = `'${Buffer.from(packed).toString('base64')}'`;
  const lines = [
    `import { ${unpacker} } from '../runtime/${unpacker}.js';`,
    `export const unpack = () => ${unpacker}(${unpacker === 'unlzma' ? `${base64}, ${bytes.length}` : base64});`,
  ];
  writeFileSync(join(folder, `${module}-bytes.ts`), `${lines.join('\n')}\n`);
}

/** The bytes to inline, and the function in www/src/core/runtime/ that unpacks them. */
async function pack(
  bytes: Buffer,
  module: string,
  profile: Profile,
): Promise<{ unpacker: 'gunzip' | 'unlzma'; packed: Uint8Array }> {
  if (profile === 'quick') return { unpacker: 'gunzip', packed: gzipSync(bytes) };
  // LZMA is unpacked by a script and not by the browser, so it is worth its time only for the figure's small module.
  if (module === 'figure') return { unpacker: 'unlzma', packed: Uint8Array.from(lzma.compress(bytes, 7)) };
  // Zopfli writes ordinary gzip, about 5% smaller than zlib's best.
  return { unpacker: 'gunzip', packed: await gzipAsync(bytes, { numiterations: 5 }) };
}

async function buildInto(folder: string, profile: Profile): Promise<void> {
  ensureRust();
  ensureLinker();
  say('building the wasm');
  run('cargo', ['fetch', `--target=${WASM_TARGET}`]);
  mkdirSync(builds, { recursive: true });
  // Only a whole build gets its real name, so an interrupted one is never taken from the cache.
  const draft = mkdtempSync(join(builds, 'draft-'));
  try {
    // A compile keeps to one core, so the other installs the tools, and then finishes the module before.
    const compiles = COMPILES[profile];
    let compiling = compile(compiles[0], profile, draft);
    if (profile === 'release') ensureWasmOpt();
    ensureBindgen();
    for (const [index, [module]] of compiles.entries()) {
      const compiled = await compiling;
      if (index + 1 < compiles.length) compiling = compile(compiles[index + 1], profile, draft);
      await finishModule(module, profile, compiled, draft);
    }
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function forgetOldBuilds(): void {
  const newestFirst = readdirSync(builds)
    .map((name) => join(builds, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const folder of newestFirst.slice(BUILDS_KEPT)) rmSync(folder, { recursive: true, force: true });
}

/** Leaves an unchanged file alone, so that a running dev server does not reload. */
function writeIfChanged(file: string, content: string): void {
  const path = join(generated, file);
  if (!existsSync(path) || content !== readFileSync(path, 'utf8')) writeFileSync(path, content);
}

function cachedBuild(profile: Profile): string {
  return join(builds, hashOf([...SETTINGS, 'crate/src'], profile));
}

/** The build that is ready soonest: a release if the cache has one, and otherwise a quick build. */
export function soonestProfile(): Profile {
  return existsSync(cachedBuild('release')) ? 'release' : 'quick';
}

/** Brings the generated files up to date, from the cache when the same crate has been built before. */
export async function buildWasm(profile: Profile = USUAL_PROFILE): Promise<void> {
  const folder = cachedBuild(profile);
  if (existsSync(folder)) {
    utimesSync(folder, new Date(), new Date());
  } else {
    await buildInto(folder, profile);
    forgetOldBuilds();
  }
  mkdirSync(generated, { recursive: true });
  const sourceOf = (file: string) => readFileSync(join(root, 'crate/src', file), 'utf8');
  for (const [file, text] of generateTables(sourceOf('wasm/table.rs'), sourceOf('shape/mod.rs')))
    writeIfChanged(file, text);
  for (const modules of COMPILES[profile]) {
    const [built] = modules;
    for (const ending of ['.js', '.d.ts', '-bytes.ts']) {
      const text = readFileSync(join(folder, built + ending), 'utf8');
      for (const module of modules) writeIfChanged(module + ending, text);
    }
    const sizeOf = (ending: string) => kilobytes(statSync(join(folder, `${built}_bg.${ending}`)).size);
    say(`${modules.join(' + ')}: ${sizeOf('wasm')} of wasm, ${sizeOf('wasm.packed')} packed`);
  }
  // The sandbox's worker holds a copy of the core, so it is bundled again after every build.
  run(process.execPath, ['--import=tsx', join(root, 'scripts/bundle-sandbox.ts')]);
}
