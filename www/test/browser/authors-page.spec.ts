// Runs the snippets of docs/embedding.md, in order, in a project that has the packed tarball installed.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { fromMarkdown } from 'mdast-util-from-markdown';
import rehypeStringify from 'rehype-stringify';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { fromRoot } from '../../../scripts/lib/paths.js';
import { lendTools, shell, test } from './packed.js';

const SCRIPT_TAG = '<script src="hitlab/dist/hitlab.js"></script>';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const blocks = fromMarkdown(read(fromRoot('docs/embedding.md'))).children;

/** A comment before a fence may say that it is another tool's configuration, or that another test runs it. */
const isLeftOut = (before) => before.value?.startsWith('<!-- not run:') && !before.value.includes('authors-page');
const snippets = blocks.filter((node, index) => node.type === 'code' && !isLeftOut(blocks[index - 1]));

async function expectHit(page: Page): Promise<void> {
  const hit = () => page.locator('hit-lab').evaluate((figure) => figure.results?.look?.hit?.body);
  await expect.poll(hit).toBe('ball');
  for (const value of await page.locator('hit-value').all()) await expect(value).toHaveText('3.0');
}

test("the snippets of the authors' page work", async ({ packed, page, serve }) => {
  test.slow();
  const project = packed.project();
  lendTools('remark', project);
  const url = await serve(project);
  const write = (name: string, text: string) => writeFileSync(join(project, name), text);
  const show = async (html: string) => {
    write('page.html', `<!doctype html>${html}`);
    await page.goto(`${url}page.html`);
    await expectHit(page);
  };

  const runners: Record<string, (code: string) => unknown> = {
    sh: (code) => shell(`set -e\n${code}`, project),
    hitlab: (code) => write('scene.hitlab', code),
    html: (code) => show(code.includes('<script') ? code : SCRIPT_TAG + code),
    async markdown(code) {
      write('post.md', code);
      await show(SCRIPT_TAG + (await unified().use(remarkParse).use(remarkRehype).use(rehypeStringify).process(code)));
    },
    async js(code) {
      write('build.js', code);
      await show(shell('node build.js', project));
    },
    // hosts.spec.ts builds the book that has this file.
    handlebars: (code) => expect(code).toBe(read(fromRoot('examples/mdbook/theme/head.hbs')).trim()),
  };
  expect(new Set(snippets.map(({ lang }) => lang))).toEqual(new Set(Object.keys(runners)));
  for (const { lang, value, position } of snippets) {
    await test.step(`line ${position.start.line}`, async () => runners[lang](value));
  }
  expect(read(project, 'figure.svg')).toContain('<svg');
});
