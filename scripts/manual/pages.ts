// Which Markdown files are pages of the manual, where each goes in the site, and the order that they are read in.

import { posix } from 'node:path';
import { toString as textOf } from 'mdast-util-to-string';
import { nodesOf } from '../checks/links.js';
import { filesUnder, fromRoot } from '../lib/paths.js';

/** The manual's first page, whose lists are also the navigation. Like every source, it is a path in the checkout. */
export const CONTENTS = 'docs/README.md';
const EXAMPLES = 'examples/README.md';

export const MANUAL_SOURCES = ['docs', EXAMPLES];

export interface Chapter {
  title: string;
  pages: { title: string; path: string }[];
}

function pathOf(source: string): string {
  if (source === CONTENTS) return 'index.html';
  if (source === EXAMPLES) return 'examples.html';
  return posix.relative('docs', source).replace(/\.md$/, '.html');
}

/** Each file's path in the manual, by its source. Pictures and models keep their places beside the pages. */
export function manualPaths(): Map<string, string> {
  const sources = [...filesUnder(fromRoot('docs')).map((file) => `docs/${file}`), EXAMPLES];
  return new Map(sources.map((source) => [source, pathOf(source)]));
}

/** The address of one path of the manual, as seen from another. All are relative, so any sub-path can serve them. */
export function addressFrom(page: string, target: string): string {
  const toTop = '../'.repeat(page.split('/').length - 1);
  return toTop + target;
}

/** A chapter for each heading of the contents, with the first link of each item that is listed under it. */
export function readChapters(): Chapter[] {
  const chapters: Chapter[] = [];
  for (const node of nodesOf(fromRoot(CONTENTS))) {
    if (node.type === 'heading' && node.depth === 2) chapters.push({ title: textOf(node), pages: [] });
    if (node.type !== 'listItem' || node.children[0]?.type !== 'paragraph') continue;
    const link = node.children[0].children.find((child) => child.type === 'link');
    if (link) chapters.at(-1)?.pages.push({ title: textOf(link), path: pathOf(posix.join('docs', link.url)) });
  }
  return chapters;
}
