// One Markdown file as HTML, with live figures.

import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { Element, Root as Html } from 'hast';
import { toString as textOf } from 'hast-util-to-string';
import type { Root as Markdown } from 'mdast';
import rehypeHighlight from 'rehype-highlight';
import rehypeSlug from 'rehype-slug';
import rehypeStringify from 'rehype-stringify';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { SKIP, visit } from 'unist-util-visit';
import type remarkHitlab from '../../www/src/remark/index.js';
import { fromRoot } from '../lib/paths.js';
import { LANGUAGES, SCENE_LANGUAGE } from './languages.js';
import { addressFrom } from './pages.js';

export type FigurePlugin = typeof remarkHitlab;

export interface Article {
  title: string;
  sections: { id: string; title: string }[];
  html: string;
}

/** Keeps each figure's text beside it, since the plugin replaces the fence. */
function showSceneText() {
  return (tree: Markdown) => {
    visit(tree, 'code', (fence, index, parent) => {
      if (fence.lang !== 'hitlab' || !parent || index === undefined) return;
      const data = { hName: 'div', hProperties: { className: ['example'] } };
      const text = { type: 'code', lang: SCENE_LANGUAGE, value: fence.value } as const;
      // Markdown has no plain container, so a quotation is renamed.
      parent.children[index] = { type: 'blockquote', data, children: [fence, text] };
      return SKIP;
    });
  };
}

/** Points links and pictures at their places in the manual. A link to the source code, which is not there, becomes text. */
function moveLinks({ source, path, paths }: { source: string; path: string; paths: Map<string, string> }) {
  return (tree: Markdown) => {
    visit(tree, (node) => {
      if ((node.type !== 'link' && node.type !== 'image') || /^(#|[a-z]+:)/.test(node.url)) return;
      const [file, anchor] = node.url.split(/(?=#)/);
      const target = paths.get(posix.join(posix.dirname(source), file));
      if (target) node.url = addressFrom(path, target) + (anchor ?? '');
      else node.data = { hName: 'span', hProperties: { href: undefined } };
    });
  };
}

/** Wide tables and code scroll by themselves, so the keyboard must be able to reach them. */
function focusScrollers() {
  return (tree: Html) => {
    visit(tree, 'element', ({ tagName, properties }) => {
      if (tagName === 'table' || tagName === 'pre') properties.tabIndex = 0;
    });
  };
}

function headingsOf(tree: Html, tagName: string): Element[] {
  return tree.children.filter((node) => node.type === 'element').filter((node) => node.tagName === tagName);
}

/** A bad scene fails the build. */
export async function renderArticle(
  source: string,
  paths: Map<string, string>,
  figures: FigurePlugin,
): Promise<Article> {
  const path = paths.get(source) ?? source;
  const script = addressFrom(path, '../figure/hitlab.js');
  const playground = addressFrom(path, '../index.html');
  const processor = unified()
    .use(remarkParse)
    .use(remarkGfm)
    .use(moveLinks, { source, path, paths })
    // A guide's figure only illustrates it. Elsewhere the text of the scene is what the reader came to learn.
    .use(path.startsWith('guides/') ? [] : [showSceneText])
    .use(figures, { script, playground, strict: true })
    .use(remarkRehype)
    .use(rehypeSlug)
    .use(rehypeHighlight, { languages: LANGUAGES })
    .use(focusScrollers)
    .use(rehypeStringify);
  const file = { path: fromRoot(source), value: readFileSync(fromRoot(source), 'utf8') };
  const tree = (await processor.run(processor.parse(file), file)) as Html;
  return {
    title: headingsOf(tree, 'h1').map(textOf).join(),
    sections: headingsOf(tree, 'h2').map((heading) => ({ id: String(heading.properties.id), title: textOf(heading) })),
    html: processor.stringify(tree),
  };
}
