// Finds or installs the tools that build and test the wasm. What is installed already always comes first.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { attempt, Failure, findProgram, outputOf, putFirstOnPath, say } from './commands.js';
import { cacheFolder, cargoTarget, root } from './paths.js';

export const WASM_TARGET = 'wasm32-unknown-unknown';
const CONDA_RUST = '1.96.0';
const BINARYEN = '121';
const RUSTUP_PATIENCE_MS = 180_000;

const toolchain = join(cacheFolder, 'toolchain');

/** Where cargo keeps its programs and the sources of dependencies. */
export const cargoHome = process.env.CARGO_HOME ?? join(homedir(), '.cargo');

function versionIn(file: string, pattern: RegExp): string {
  const version = readFileSync(join(root, file), 'utf8').match(pattern)?.[1];
  if (!version) throw new Failure(`${file} has nothing that matches ${pattern}.`);
  return version;
}

function installedVersion(program: string): string | undefined {
  return outputOf(program, ['--version'])?.match(/\d+(\.\d+)*/)?.[0];
}

function isAtLeast(version: string | undefined, needed: string): boolean {
  return version !== undefined && version.localeCompare(needed, 'en', { numeric: true }) >= 0;
}

function useInstalledTools(): void {
  putFirstOnPath(join(toolchain, 'bin'));
  // A shell that was opened before rustup ran does not have cargo on its PATH yet.
  if (!findProgram('cargo')) process.env.PATH += delimiter + join(cargoHome, 'bin');
}

function hasWasmTarget(): boolean {
  const libraries = outputOf('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]);
  return libraries !== undefined && existsSync(libraries);
}

function addTargetWithRustup(): boolean {
  if (!findProgram('rustup')) return false;
  say(`installing Rust's ${WASM_TARGET} target (rustup target add)`);
  return attempt('rustup', ['target', 'add', WASM_TARGET], { timeout: RUSTUP_PATIENCE_MS }) && hasWasmTarget();
}

function condaInstall(...packages: string[]): boolean {
  if (!findProgram('micromamba')) return false;
  say(`installing ${packages.join(', ')} from conda-forge into ${toolchain}`);
  // This marks the folder as an environment. `micromamba create` would refuse or wipe one that holds other tools.
  mkdirSync(join(toolchain, 'conda-meta'), { recursive: true });
  writeFileSync(join(toolchain, 'conda-meta', 'history'), '', { flag: 'a' });
  const flags = ['--yes', '--quiet', '--prefix', toolchain, '--channel', 'conda-forge'];
  return attempt('micromamba', ['install', ...flags, ...packages]);
}

/** Puts a Rust on PATH that is new enough for the crate and can build for wasm32. */
export function ensureRust(): void {
  useInstalledTools();
  const needed = versionIn('crate/Cargo.toml', /^rust-version = "(.+)"/m);
  const found = findProgram('cargo') && installedVersion('rustc');
  const isNewEnough = isAtLeast(found, needed);
  if (isNewEnough && (hasWasmTarget() || addTargetWithRustup())) return;
  if (condaInstall(`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`) && hasWasmTarget()) return;

  const otherWay = 'Or put micromamba on PATH, and this command gets a whole toolchain from conda-forge.';
  const addTarget = `rustup target add ${WASM_TARGET}`;
  if (!found) {
    throw new Failure(
      `Rust is missing. Install ${needed} or later (https://rustup.rs), then \`${addTarget}\`.\n${otherWay}`,
    );
  }
  if (!isNewEnough) {
    throw new Failure(
      `Rust ${found} is older than ${needed}. Run \`rustup update\`, then \`${addTarget}\`.\n${otherWay}`,
    );
  }
  throw new Failure(`Rust ${found} lacks the ${WASM_TARGET} target. Add it with \`${addTarget}\`.\n${otherWay}`);
}

/** Even a wasm build links its procedural macros for this machine. */
export function ensureLinker(): void {
  if (process.platform === 'win32' || findProgram('cc', 'x86_64-conda-linux-gnu-cc', 'aarch64-conda-linux-gnu-cc'))
    return;
  const command = process.platform === 'darwin' ? 'xcode-select --install' : 'sudo apt-get install build-essential';
  throw new Failure(`Rust needs a C linker, and \`cc\` is not on PATH. Install one: ${command}`);
}

function cargoInstall(name: string, source = [name]): void {
  say(`installing ${name} into ${toolchain} (a minute or two, once)`);
  const args = ['install', ...source, '--force', '--root', toolchain];
  const env = {
    ...process.env,
    // Optimising these tools would cost minutes, and save seconds.
    CARGO_PROFILE_RELEASE_OPT_LEVEL: '0',
    CARGO_PROFILE_RELEASE_LTO: 'off',
    CARGO_PROFILE_RELEASE_CODEGEN_UNITS: '4',
    // Their newest dependencies may need a newer Rust than this one.
    CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS: 'fallback',
  };
  if (!attempt('cargo', args, { env }))
    throw new Failure(`${name} is missing, and \`cargo ${args.join(' ')}\` failed.`);
}

/** Whatever reads the wasm must have exactly the version of the wasm-bindgen that the crate links. */
function bindgenVersion(): string {
  return versionIn('Cargo.lock', /name = "wasm-bindgen"\r?\nversion = "(.+)"/);
}

/** The program in scripts/bindgen/, which writes the JavaScript for a module. */
export function ensureBindgen(): void {
  if (installedVersion('hitlab-bindgen') === bindgenVersion()) return;
  // In a folder of its own, it need not wait for the crate's build.
  const source = ['--path', join(root, 'scripts/bindgen'), '--locked', '--target-dir', join(cargoTarget, 'bindgen')];
  cargoInstall('hitlab-bindgen', source);
}

/** The runner behind `wasm-pack test`. It talks only to a driver on this machine, so it is built without TLS. */
export function ensureWasmTestRunner(): void {
  if (installedVersion('wasm-bindgen-test-runner') === bindgenVersion()) return;
  cargoInstall('wasm-bindgen-cli', ['wasm-bindgen-cli', '--version', bindgenVersion(), '--no-default-features']);
}

/** Runs the crate's tests in a browser. */
export function ensureWasmPack(): void {
  if (!findProgram('wasm-pack') && !condaInstall('wasm-pack')) cargoInstall('wasm-pack');
}

/** Builds the example book for the browser tests. */
export function ensureMdBook(): void {
  useInstalledTools();
  if (findProgram('mdbook') || condaInstall('mdbook')) return;
  ensureRust();
  ensureLinker();
  cargoInstall('mdbook');
}

/** npm's build of binaryen is the last resort: it is slower, but runs on every system. */
export function ensureWasmOpt(): void {
  const isUsable = () => isAtLeast(installedVersion('wasm-opt'), BINARYEN);
  if (isUsable()) return;
  const prefix = join(cacheFolder, 'binaryen');
  putFirstOnPath(join(prefix, 'node_modules', '.bin'));
  if (isUsable() || (condaInstall(`binaryen>=${BINARYEN}`) && isUsable())) return;
  say(`installing binaryen ${BINARYEN} from npm into ${prefix}`);
  attempt('npm', ['install', '--no-audit', '--no-fund', '--no-dry-run', '--prefix', prefix, `binaryen@${BINARYEN}`]);
  if (!isUsable()) throw new Failure(`wasm-opt is missing. Install binaryen ${BINARYEN} or later, and put it on PATH.`);
}

/** Clippy and rustfmt are optional parts of a rustup toolchain. `subcommand` is what cargo calls the part. */
export function ensureComponent(component: string, subcommand: string): void {
  ensureRust();
  const isInstalled = () => outputOf('cargo', [subcommand, '--version']) !== undefined;
  if (isInstalled()) return;
  say(`installing ${component} (rustup component add)`);
  attempt('rustup', ['component', 'add', component], { timeout: RUSTUP_PATIENCE_MS });
  if (!isInstalled()) throw new Failure(`${component} is missing. Add it with \`rustup component add ${component}\`.`);
}
