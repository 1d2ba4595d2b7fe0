import { readdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { readFence } from '../element/fence-text.js';
import { faultsOfLook, review } from '../print/faults.js';
import { readText } from '../print/files.js';
import { type Attributes, isOnTheWeb, withScene } from '../print/open-scene.js';
import { faultIn, fencesIn, type MarkdownNode } from '../remark/fences.js';
import { type Command, UsageError } from './command.js';
import { describeError, describeFault, WARNING } from './report.js';

const HELP = `Checks scene files, and the hitlab fences in Markdown and MDX files.

Usage: hitlab check <file or folder>...

Each scene is built, with the mesh files beside it. A fault is printed as file:line:column: cause, and makes the exit
status 1. A mesh file that is read in spite of a flaw gives a warning, which does not.
A folder is searched for .hitlab, .md, .markdown and .mdx files, but not in node_modules or hidden folders.`;

const MARKDOWN_NAME = /\.(md|markdown|mdx)$/i;
/** In MDX a fence may be indented, or stand right inside a tag. */
const MDX_RULES = { extensions: [{ disable: { null: ['codeIndented', 'htmlFlow'] } }] };

/** A comment of MDX on lines of its own. */
const MDX_COMMENT = /^[ \t]*\{\/\*[\s\S]*?\*\/[ \t]*\}/gm;

function parseMarkdown(text: string, isMdx: boolean) {
  if (!isMdx) return fromMarkdown(text);
  const uncommented = text.replace(MDX_COMMENT, (comment) => comment.replace(/.+/g, ''));
  return fromMarkdown(uncommented, MDX_RULES);
}

interface Tally {
  scenes: number;
  faults: number;
  warnings: number;
}

async function filesIn(folder: string): Promise<string[]> {
  const files: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const { name } = entry;
    if (name.startsWith('.') || name === 'node_modules') continue;
    if (entry.isDirectory()) files.push(...(await filesIn(join(folder, name))));
    else if (MARKDOWN_NAME.test(name) || /\.hitlab$/i.test(name)) files.push(join(folder, name));
  }
  return files.sort();
}

async function checkFigure(read: () => Attributes, file: string, tally: Tally, fence?: MarkdownNode): Promise<void> {
  const print = (error: unknown, prefix = '') => {
    const fault = fence && faultIn(fence, error);
    console.error(fault ? describeFault(file, fault, prefix) : describeError(file, error, prefix));
  };
  const refuse = (error: unknown) => {
    tally.faults++;
    print(error);
  };
  tally.scenes++;
  try {
    const attributes = read();
    if (attributes.src && isOnTheWeb(attributes.src)) return faultsOfLook(attributes).forEach(refuse);
    await withScene(attributes, dirname(file), async (scene) => {
      // Reading the results runs the queries, which the core may refuse.
      void scene.live.results;
      const { faults, warnings } = await review(scene, attributes);
      tally.warnings += warnings.length;
      for (const warning of warnings) print(warning, WARNING);
      faults.forEach(refuse);
    });
  } catch (error) {
    refuse(error);
  }
}

async function checkFile(file: string, tally: Tally): Promise<void> {
  const text = await readText(file);
  if (!MARKDOWN_NAME.test(file)) return checkFigure(() => readFence(text), file, tally);
  for (const fence of fencesIn(parseMarkdown(text, /x$/i.test(file)))) {
    await checkFigure(() => readFence(fence.value ?? '', fence.meta ?? ''), file, tally, fence);
  }
}

async function run(args: string[]): Promise<number> {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  if (positionals.length === 0) throw new UsageError('name a file or a folder');
  const tally: Tally = { scenes: 0, faults: 0, warnings: 0 };
  for (const path of positionals) {
    const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
    for (const file of isFolder ? await filesIn(path) : [path]) {
      await checkFile(file, tally).catch((error) => {
        tally.faults++;
        console.error(describeError(file, error));
      });
    }
  }
  const { scenes, faults, warnings } = tally;
  const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`;
  const ending = warnings > 0 ? `, ${count(warnings, 'warning')}` : '';
  console.log(`${count(scenes, 'scene')} checked, ${count(faults, 'fault')}${ending}`);
  return faults > 0 ? 1 : 0;
}

export const check: Command = { help: HELP, run };
