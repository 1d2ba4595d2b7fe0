// The manual as static pages. They expect the playground, and its figure/, in the folder above them.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fromRoot } from '../lib/paths.js';
import { type FigurePlugin, renderArticle } from './article.js';
import { layOut } from './layout.js';
import { manualPaths, readChapters } from './pages.js';

const STYLES = ['www/src/app/styles/colors.css', 'scripts/manual/manual.css'];

const read = (source: string) => readFileSync(fromRoot(source));

/** Writes the manual's files into `folder`: all of them, or those whose paths there are wanted. */
export async function writeManual(
  folder: string,
  figures: FigurePlugin,
  isWanted = (_: string) => true,
): Promise<void> {
  const paths = manualPaths();
  const chapters = readChapters();
  const makers = new Map<string, () => Promise<string> | string | Buffer>([
    ['manual.css', () => STYLES.map(read).join('\n')],
    ['icon.svg', () => read('www/src/app/icon.svg')],
  ]);
  for (const [source, path] of paths) {
    const makePage = async () => layOut(await renderArticle(source, paths, figures), { path, chapters });
    makers.set(path, source.endsWith('.md') ? makePage : () => read(source));
  }
  for (const [path, make] of makers) {
    if (!isWanted(path)) continue;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), await make());
  }
}
