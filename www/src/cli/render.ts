import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, extname, resolve } from 'node:path';
import { buffer as readStream } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { readFence } from '../element/fence-text.js';
import { decodeText } from '../formats/index.js';
import { review } from '../print/faults.js';
import { readText } from '../print/files.js';
import { type OpenScene, withScene } from '../print/open-scene.js';
import { drawSvg, USUAL_SIZE } from '../print/picture.js';
import { EXPRESSION_LIMITS } from '../scene/expressions/limits.js';
import { type Command, UsageError, wholeNumber } from './command.js';
import { describeError, WARNING } from './report.js';

const HELP = `Draws a scene as SVG, for print, feeds and readers without scripts.

Usage: hitlab render <scene.hitlab | -> [options]

  -o, --output <file.svg>  Where to write it. Default: standard output
  --width <pixels>         Default ${USUAL_SIZE.width}
  --height <pixels>        Default ${USUAL_SIZE.height}
  --theme <light | dark>   Default light
  --camera <keys>          Replaces the camera line: "at (0, 2, 9) target (0, 1, 0)"
  --overlays <words>       As the tag's attribute: "names no-grid"
  --step <number>          The stage to show, from 1. Default: the last
  --caption <text>         The picture's title, for screen readers

A mesh's src is looked for beside the scene file.`;

const TEXT = { type: 'string' } as const;
const OPTIONS = {
  width: TEXT,
  height: TEXT,
  theme: TEXT,
  camera: TEXT,
  overlays: TEXT,
  caption: TEXT,
  step: TEXT,
} as const;
const SIDES = [16, 16_384] as const;

async function run(args: string[]): Promise<number> {
  const options = { ...OPTIONS, output: { type: 'string', short: 'o' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const { output = '-', width = String(USUAL_SIZE.width), height = String(USUAL_SIZE.height), ...chosen } = values;
  const size = { width: wholeNumber('width', width, ...SIDES), height: wholeNumber('height', height, ...SIDES) };
  if (chosen.step !== undefined) wholeNumber('step', chosen.step, 1, EXPRESSION_LIMITS.lines);
  const [file] = positionals;
  if (positionals.length !== 1) throw new UsageError('name one scene file');
  if (!/^(light|dark)$/.test(chosen.theme ?? 'light')) throw new UsageError('--theme must be light or dark');
  if (!/^(\.svg)?$/i.test(extname(output))) throw new UsageError(`only SVG can be written, so not ${output}`);
  if (output !== '-' && resolve(output) === resolve(file)) throw new UsageError('the output would replace the scene');

  let svg: string;
  try {
    const text = file === '-' ? decodeText(await readStream(process.stdin)) : await readText(file);
    const attributes = { ...readFence(text), ...chosen };
    svg = await withScene(attributes, dirname(file), async (scene) => {
      const { faults, warnings } = await review(scene, attributes);
      for (const warning of [...warnings, ...faults]) console.error(describeError(file, warning, WARNING));
      return drawSvg(checkComplete(scene), attributes, size);
    });
  } catch (error) {
    console.error(describeError(file, error));
    return 1;
  }
  if (output === '-') {
    process.stdout.write(svg);
  } else {
    await mkdir(dirname(output), { recursive: true });
    await writeFile(output, svg);
  }
  return 0;
}

/** Throws if a mesh is missing, since the picture would show wrong hits, or if the scene is empty. */
function checkComplete(scene: OpenScene): OpenScene {
  const [src] = scene.live.missing;
  if (src) throw new Error(`"${src}" is on the web, and nothing is fetched here. Name a file beside the scene.`);
  if (scene.live.scene.items.length === 0) throw new Error('there is nothing in the scene');
  return scene;
}

export const render: Command = { help: HELP, run };
