import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import rehypeStringify from 'rehype-stringify';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { check } from '../../../src/cli/check.js';
import type { Command } from '../../../src/cli/command.js';
import { render } from '../../../src/cli/render.js';
import { readFence } from '../../../src/element/fence-text.js';
import remarkHitlab from '../../../src/remark/index.js';

const folder = await mkdtemp(join(tmpdir(), 'hitlab-markdown-'));
afterAll(() => rm(folder, { recursive: true }));

const fence = (text: string, info = '') => `~~~hitlab ${info}\n${text}\n~~~\n`;

async function build(value: string) {
  const processor = unified().use(remarkParse).use(remarkHitlab).use(remarkRehype).use(rehypeStringify);
  const file = await processor.process({ path: join(folder, 'post.md'), value });
  return { html: String(file), warnings: file.messages.map(({ line, reason }) => `${line}: ${reason}`) };
}

test('options may follow a blank line, have spaces round "=", and turn a flag off', () => {
  const text = '\n#| lab: rays\n\n#| collide: false\n#| prose: true\n';
  expect(readFence(text, 'height = 300 collide')).toEqual({ lab: 'rays', height: '300', prose: 'true' });
});

test('an unknown option is a warning, and costs the figure none of its others', async () => {
  const { html, warnings } = await build(fence('#| capton: x\n#| lab: rays', 'title="a.hitlab" height=200px'));
  expect(warnings).toEqual([expect.stringMatching(/^1: .*"title"/), expect.stringMatching(/^2: .*"caption"/)]);
  expect(html).toMatch(/^<hit-lab height="200px" lab="rays"><img [^>]*height="200"/);
});

test('a mesh is found by an address with a query', async () => {
  await writeFile(join(folder, 'a b.obj'), 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3');
  const { html, warnings } = await build(fence('mesh part src "./a%20b.obj?v=2"'));
  expect([warnings, html]).toEqual([[], expect.stringContaining('<img')]);
});

test('a lab with no scene gets no empty poster', async () => {
  expect((await build(fence('#| lab: arena'))).html).toBe('<hit-lab lab="arena"></hit-lab>');
});

async function run(command: Command, name: string, text: string, ...options: string[]) {
  const path = join(folder, name);
  await writeFile(path, text);
  const printed = vi.spyOn(console, 'error').mockReturnValue();
  vi.spyOn(console, 'log').mockReturnValue();
  onTestFinished(() => void vi.restoreAllMocks());
  printed.mockClear();
  const status = await command.run([path, ...options]);
  return { status, lines: printed.mock.calls.map(([line]) => line.replace(path, '')) };
}

test('check passes over a fence in a comment of MDX, and keeps the lines of the rest', async () => {
  const { status, lines } = await run(check, 'post.mdx', `{/*\n${fence('draft')}*/}\n\n${fence('spher ball')}`);
  expect([status, lines]).toEqual([1, [expect.stringContaining(':8:1: unknown kind "spher"')]]);
});

test.each([
  [fence('point p\npolygon bow points ((0, 0), (2, 2), (2, 0), (0, 2))'), /^:3:\d+: bow: .*cross/],
  [fence('#| overlays: names no-gird\nsphere ball'), /^:2:1: There is no overlay "no-gird".*"no-grid"/],
  [fence('sphere ball', 'handles=bal'), /^:1:1: There is no handle "bal".*"ball"/],
  [fence('#| handles: ball.at ball.radios\nsphere ball'), /^:2:1: There is no handle "ball.radios"/],
  [fence('#| lab: rays\n#| settings: t=99'), /^:1:1: The setting "t" must be a number from -1 to 4/],
  [fence('#| settings: bound\npolygon tile'), /^:2:1: This lab has no setting "bound"/],
  [fence('#| settings: t=1\nsphere ball'), /^:2:1: Only a lab has settings/],
  [fence('spher ball').replace('hitlab', 'Hitlab'), /^:2:1: unknown kind/],
])('check and the plugin both refuse %j', async (markdown, fault) => {
  const { status, lines } = await run(check, 'post.md', markdown);
  expect([status, lines]).toEqual([1, [expect.stringMatching(fault)]]);
  expect((await build(markdown)).warnings).toEqual([lines[0].replace(/^:(\d+):\d+/, '$1')]);
});

test('check passes right settings, overlays and handles', async () => {
  const markdown = [
    fence('#| lab: rays\n#| settings: t=2\n#| overlays: names, no-grid\n#| handles: none'),
    fence('#| handles: look.to ball ball.radius\nsphere ball\nray look'),
    fence('#| handles: tile\n#| settings: bounds\npolygon tile'),
  ];
  expect(await run(check, 'post.md', markdown.join('\n'))).toEqual({ status: 0, lines: [] });
});

test("a mesh file's warning reaches check, render and the plugin", async () => {
  const facet = 'facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n';
  await writeFile(join(folder, 'cut.stl'), `solid part\n${facet}`);
  const scene = 'mesh part src "cut.stl"';
  const warned = { status: 0, lines: [expect.stringMatching(/^:1:11: warning: cut.stl: .*cut short/)] };
  expect(await run(check, 'cut.hitlab', scene)).toEqual(warned);
  expect(await run(render, 'cut.hitlab', scene, '-o', join(folder, 'cut.svg'))).toEqual(warned);
  expect((await build(fence(scene))).warnings).toEqual([expect.stringMatching(/^2: cut.stl: .*cut short/)]);
});
