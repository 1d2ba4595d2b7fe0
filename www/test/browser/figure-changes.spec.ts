// A figure whose page changes it as it runs, as frameworks do.

import { readFileSync } from 'node:fs';
import { expect, type Locator } from '@playwright/test';
import { fromRoot } from '../../../scripts/lib/paths.js';
import { BALL_AND_RAY, dragPoint, keyOf, openArticle, show, tag, test } from './figure-page.js';

const FLAT = 'polygon sail points ((0, 0), (1, 0), (0, 1))';

const settled = (figure: Locator) =>
  figure.evaluate(async (lab) => {
    await lab.ready;
    return { text: lab.text, lab: lab.loadedLab?.id, error: lab.error?.message };
  });
const setText = (figure: Locator, scene: string) =>
  figure.evaluate((lab, text) => void Object.assign(lab, { text }), scene);

test('properties that were set before the upgrade all take effect', async ({ page }) => {
  await openArticle(page);
  const seen = await page.evaluate(async () => {
    // An element of a document with no window is upgraded when it joins the page.
    const lab = document.implementation.createHTMLDocument().createElement('hit-lab');
    const view = { position: [0, 0, 20], target: [0, 0, 0] };
    Object.assign(lab, { text: 'sphere ball', highlight: 'ball', gizmoMode: 'rotate', snap: true, view });
    document.body.append(lab);
    await lab.ready;
    return [Object.keys(lab), lab.highlight, lab.gizmoMode, lab.snap, lab.view.position];
  });
  expect(seen).toEqual([['snap'], ['ball'], 'rotate', true, [0, 0, 20]]);
});

test('a property that is taken away is empty', async ({ page }) => {
  const figure = await show(page);
  await figure.evaluate((lab) => void Object.assign(lab, { text: undefined, highlight: undefined }));
  expect(await settled(figure)).toEqual({ text: '' });
});

test('the text inside is followed in a lab, and while the figure is off the page', async ({ page }) => {
  const figure = await show(page, tag(BALL_AND_RAY, 'lab="rays"'));
  await figure.evaluate((lab) => lab.firstChild.replaceChildren('box first'));
  expect(await settled(figure)).toEqual({ text: 'box first', lab: 'rays' });
  await figure.evaluate(async (lab) => {
    lab.remove();
    await new Promise(nextFrame);
    lab.firstChild.textContent = 'box second';
    document.body.append(lab);
  });
  expect(await settled(figure)).toEqual({ text: 'box second', lab: 'rays' });
});

test('new text may go from 3D to 2D and back', async ({ page }) => {
  const figure = await show(page);
  await setText(figure, FLAT);
  expect(await settled(figure)).toEqual({ text: FLAT, lab: 'polygons' });
  await setText(figure, BALL_AND_RAY);
  expect(await settled(figure)).toEqual({ text: BALL_AND_RAY });
});

test('new settings reach the controls', async ({ page }) => {
  const figure = await show(page, '<hit-lab lab="bounding-volumes" settings="level=2"></hit-lab>');
  await figure.evaluate((lab) => lab.setAttribute('settings', 'level=4'));
  await expect(page.getByRole('slider', { name: 'Level' })).toHaveValue('4');
});

test("a camera's error goes when it is mended, and an unknown lab's stays", async ({ page }) => {
  const figure = await show(page, tag(BALL_AND_RAY, 'camera="at ("'));
  expect((await settled(figure)).error).toMatch(/camera attribute/);
  await figure.evaluate((lab) => lab.setAttribute('camera', 'at (0, 0, 5)'));
  expect(await settled(figure)).toEqual({ text: BALL_AND_RAY });

  const lost = await show(page, '<hit-lab lab="nope"></hit-lab>');
  await setText(lost, 'box crate');
  expect((await settled(lost)).error).toMatch(/no lab named "nope"/);
});

test('a figure that moves to another document keeps its styles', async ({ page }) => {
  const figure = await show(page, `${tag()}<iframe width="700" height="600"></iframe>`);
  const heights = await figure.evaluate((lab) => {
    const before = lab.offsetHeight;
    document.querySelector('iframe').contentDocument.body.append(lab);
    return [before, lab.offsetHeight];
  });
  expect(heights).toEqual([400, 400]);
});

test('inline text keeps the lines that a blog editor ended with <br>', async ({ page }) => {
  const figure = await show(page, '<hit-lab><pre>box a<br><!-- note -->ray b</pre></hit-lab>');
  expect((await settled(figure)).text.trim()).toBe('box a\nray b');
});

test('a fence keeps its lines, whatever a highlighter made of them', async ({ page }) => {
  await openArticle(page);
  const blocks = [
    '<span>box a<br></span><span>ray b<br></span>',
    '<div>box a</div><div>ray b</div>',
    '<table><tr><td class="rouge-gutter"><pre>1\n2\n</pre></td><td><pre>box a\nray b\n</pre></td></tr></table>',
  ].map((code) => `<div class="language-hitlab"><pre><code>${code}</code></pre></div>`);
  const texts = await page.evaluate(async (html) => {
    document.body.innerHTML = html;
    const { upgradeFences } = await import('/dist/element.js');
    await upgradeFences();
    return [...document.querySelectorAll('hit-lab')].map((lab) => lab.text.trim());
  }, blocks.join(''));
  expect(texts).toEqual(blocks.map(() => 'box a\nray b'));
});

test("a mesh file's warning shows under the picture, and can be dismissed", async ({ page }) => {
  const stl = btoa(
    'solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n',
  );
  const figure = await show(page, `<hit-lab><pre>mesh part src "data:model/stl;base64,${stl}"</pre></hit-lab>`);
  const warning = figure.locator('[part=warning]');
  await expect(warning).toContainText('may have been cut short');
  await warning.getByRole('button', { name: 'Dismiss' }).click();
  await expect(warning).toBeHidden();
});

test("the manual's annotations draw a trail of hits", async ({ page }) => {
  const [, code] = /```js\n(const trail.*?)```/s.exec(readFileSync(fromRoot('docs/embedding.md'), 'utf8'));
  const figure = await show(page);
  await page.evaluate(`{ const figure = document.querySelector('hit-lab'); ${code} }`);
  const end = await keyOf(figure, 'look', 'to');
  await dragPoint(figure, end, end.with(1, end[1] + 0.8));
  await expect(figure.getByText('first hit')).toBeVisible();
  const marks = await figure.evaluate((lab) => lab.snapshot().list.marks);
  expect(marks.find(({ color }) => color === 'bounds').points.length).toBeGreaterThan(1);
});
