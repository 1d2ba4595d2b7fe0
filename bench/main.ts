// The command line of `npm run bench`.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Failure } from '../scripts/lib/commands.js';
import { openMeshFileReader } from '../scripts/lib/mesh-files.js';
import { sharedData } from '../scripts/lib/paths.js';
import { bundleSuite, runInChromium, runInNode } from './engines.js';
import { measureFrames } from './frames.js';
import { isWanted, type Settings } from './inputs/inputs.js';
import { measureInspector } from './inspector.js';
import { runNatively } from './native.js';
import { MIN_AGREEMENT } from './race.js';
import type { EngineResult } from './report/markdown.js';
import { caseName, formatShare } from './report/numbers.js';
import { writeFrames, writeInspector, writeResults } from './report/pages.js';

const USAGE = `npm run bench -- [options] [mesh files]

  --only <ids>    These rows alone, with commas between. An unknown id lists them all.
  --mesh <names>  These subjects alone, each by a part of its name or by the path of a file.
  --quick         Fewer queries and rounds, and no search for the peer's best tree.
  --chromium      Chromium as well as Node.
  --no-node       Chromium alone.
  --frames        Only the script time of a frame while a ray is dragged.
  --inspector     Only the time that the inspector takes to open.

With no option but --chromium, it rewrites the figures in docs/performance.md and README.md.
A whole run with --chromium ends with --frames and --inspector, each of which rewrites its own table.`;

function sharedFiles(folder: string): string[] {
  const path = join(sharedData, folder);
  return existsSync(path) ? readdirSync(path).map((name) => join(path, name)) : [];
}

async function readMeshFiles(paths: string[]): Promise<Settings['meshFiles']> {
  const missing = paths.find((path) => !existsSync(path));
  if (missing) throw new Failure(`There is no file ${missing}.`);
  const reader = await openMeshFileReader();
  const read = async (path: string) => {
    const { positions, indices } = await reader.read(path);
    return { name: parse(path).name, positions, indices };
  };
  return Promise.all(paths.map(read)).finally(reader.close);
}

/** Each of `subjects` is a path if it has a dot or a slash, and otherwise part of a name. */
async function settingsFor(only: string[], subjects: string[], quick: boolean): Promise<Settings> {
  const isPath = (subject: string) => /[./\\]/.test(subject);
  const ownFiles = subjects.filter(isPath).map((path) => resolve(process.env.INIT_CWD ?? '.', path));
  const shared = sharedFiles('meshes').filter((path) => isWanted(parse(path).name, subjects));
  const meshFiles = await readMeshFiles([...shared, ...ownFiles]);
  const polygons = sharedFiles('polygons').map((path) => [parse(path).name, JSON.parse(readFileSync(path, 'utf8'))]);
  return { only, subjects, quick, meshFiles, polygons: Object.fromEntries(polygons) };
}

function checkAgreement(engines: EngineResult[]): void {
  for (const { engine, rows } of engines) {
    for (const { id, races } of rows) {
      const race = races.find(({ agreement }) => agreement < MIN_AGREEMENT);
      if (!race) continue;
      const share = formatShare(race.agreement);
      throw new Failure(`In ${engine}, only ${share} of the answers of ${id} on ${caseName(race)} match the peer's.`);
    }
  }
}

async function measureInPage({ frames = false, inspector = false }): Promise<void> {
  if (frames) writeFrames(await measureFrames());
  if (inspector) writeInspector(await measureInspector());
}

export async function main(): Promise<void> {
  const list = { type: 'string', multiple: true } as const;
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      only: list,
      mesh: list,
      quick: flag,
      chromium: flag,
      'no-node': flag,
      frames: flag,
      inspector: flag,
      help: flag,
    },
  });
  if (values.help) return console.log(USAGE);
  if (values.frames || values.inspector) return measureInPage(values);
  const split = (lists: string[] = []) => lists.flatMap((names) => names.split(','));
  const settings = await settingsFor(
    split(values.only),
    [...split(values.mesh), ...positionals],
    values.quick ?? false,
  );

  const suite = await bundleSuite();
  const ids = [...suite.partIds, 'native'];
  const unknown = settings.only.find((id) => !ids.includes(id));
  if (unknown) throw new Failure(`There is no row "${unknown}". The rows are: ${ids.join(', ')}.`);

  const engines = values['no-node'] ? [] : [await runInNode(suite, settings)];
  if (values.chromium || values['no-node']) {
    // What has no peer is reported for one engine.
    const only = settings.only.length > 0 ? settings.only : suite.rowIds;
    engines.push(await runInChromium({ ...settings, only }));
  }
  const wantsNative =
    settings.only.length === 0 ? !settings.quick && !values['no-node'] : settings.only.includes('native');
  const native = wantsNative ? await runNatively(settings) : undefined;
  const hasFindings = Object.values(engines[0]).some((part) => Array.isArray(part) && part.length > 0);
  if (!hasFindings && !native?.races.length) throw new Failure('No race matches those filters.');
  checkAgreement(engines);

  const isWhole = settings.only.length + settings.subjects.length === 0 && !settings.quick && !values['no-node'];
  if (isWhole && native) writeResults(engines, native);
  if (isWhole && values.chromium) await measureInPage({ frames: true, inspector: true });
}
