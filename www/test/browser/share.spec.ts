import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, type Page } from '@playwright/test';
import { sceneLink } from '../../src/scene/shared-scene.js';
import { file, octahedron, PlaygroundPage, SIMPLE_SCENE, test } from './playground-page.js';
import { startWitness } from './witness.js';

const VERSION_1 = JSON.parse(readFileSync(new URL('fixtures/link-1.json', import.meta.url), 'utf8'));
const MARKUP = '</pre></script><img src=x onerror=alert(1)> & ``` <!--';
const AWKWARD_SCENE = `${SIMPLE_SCENE}\n\nsphere "${MARKUP}" at (0, 3, 0) radius 0.4\n`;

const snippet = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true }).inputValue();

async function openShare(app: PlaygroundPage, caption?: string): Promise<string> {
  await app.button('Share').click();
  const link = app.page.getByRole('textbox', { name: 'Link', exact: true });
  const plain = await link.inputValue();
  if (caption) {
    await app.page.getByLabel('Caption').fill(caption);
    await expect(link).not.toHaveValue(plain);
  }
  return link.inputValue();
}

async function downloaded(app: PlaygroundPage, button: string): Promise<string> {
  const [download] = await Promise.all([app.page.waitForEvent('download'), app.button(button).click()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

async function arrive(page: Page, link: string): Promise<PlaygroundPage> {
  await page.goto('about:blank');
  await page.goto(link);
  const app = new PlaygroundPage(page);
  await app.ready();
  return app;
}

test("a link carries a lab's controls, with those that a fault hides", async ({ app, page }) => {
  await app.open('#lab=bounding-volumes');
  await page.getByRole('slider', { name: 'Level' }).fill('4');
  await app.button('A cube tested as a sphere').click();
  await page.getByRole('slider', { name: 'Sphere' }).fill('0.85');
  const link = await openShare(app);
  expect(await snippet(page, 'Markdown')).toContain('#| settings: level=4 fit=0.85\n');

  await arrive(page, link);
  await expect(page.getByRole('slider', { name: 'Sphere' })).toHaveValue('0.85');
  await app.button('Back to the lesson').click();
  await expect(page.getByRole('slider', { name: 'Level' })).toHaveValue('4');
  await expect(page.getByText('without the tree: 2,304 tests')).toBeVisible();
});

test("a link carries the scene, its mesh and the view, and leaves the reader's own scene alone", async ({ app }) => {
  await app.open();
  await app.write(SIMPLE_SCENE);
  await app.choose(octahedron('gem.obj', 1, [0, 5, 0]));
  await expect.poll(() => app.hit('probe')).toMatchObject({ body: 'gem' });
  await app.figure.evaluate((figure) => Object.assign(figure, { view: { position: [0, 1, 20], target: [0, 1, 0] } }));
  const [link, sent] = [await openShare(app), await app.text()];
  await app.page.keyboard.press('Escape');
  await app.write('box mine');
  await app.saved();

  await arrive(app.page, link);
  expect(await app.text()).toBe(sent);
  expect(await app.hit('probe')).toMatchObject({ body: 'gem' });
  expect(await app.figure.evaluate((figure) => figure.view.position)).toEqual([0, 1, 20]);

  await app.drag([3, 1, 0], [-1.5, 3, 0]);
  await expect(app.page).not.toHaveURL(link);
  await app.reload();
  expect(await app.hit('look')).toBeNull();

  await app.page.getByRole('link', { name: 'My scene' }).click();
  await expect.poll(app.text).toBe('box mine');
  await app.page.goBack();
  await expect.poll(app.text).toContain('gem');
  await arrive(app.page, './');
  expect(await app.text()).toBe('box mine');
});

test('a version 1 link opens, and can be kept', async ({ app }) => {
  await app.open(VERSION_1.fragment);
  expect(await app.text()).toBe(VERSION_1.text);
  await app.menu('More', 'Copy to my scene');
  await app.saved();
  await expect(app.page).not.toHaveURL(/#/);
  await app.reload();
  expect(await app.text()).toBe(VERSION_1.text);
});

test('a link that was cut short says so, in the playground and in an iframe', async ({ app }) => {
  for (const page of ['', 'embed.html']) {
    await app.page.goto(`./${page}${VERSION_1.fragment.slice(0, -9)}`);
    await expect(app.alert('cut short')).toBeVisible();
  }
});

test('a lab shares by name, and with its text and step once they change', async ({ app, baseURL }) => {
  await app.open('#lab=ray-sphere');
  expect(await openShare(app)).toBe(`${baseURL}#lab=ray-sphere`);
  await app.page.keyboard.press('Escape');
  const usual = await app.text();
  await app.page.getByLabel('Step through the code').check();
  await app.figure.evaluate((figure) => {
    figure.text += '# edited\n';
    figure.setAttribute('step', '2');
  });
  await arrive(app.page, await openShare(app));
  expect(await app.figure.evaluate((figure) => figure.share())).toMatchObject({
    lab: 'ray-sphere',
    step: '2',
    text: `${usual}# edited\n`,
  });
  await app.page.getByRole('link', { name: 'Ray and sphere' }).click();
  await expect.poll(app.text).toBe(`${usual}# edited\n`);
  await app.button('Start afresh').click();
  await expect.poll(app.text).toBe(usual);
});

test('a mesh that is too big for a link is offered as a file', async ({ app }) => {
  // The digits do not compress. The triangles are small, since software WebGL is slow to draw a heap of large ones.
  const corners = Array.from({ length: 9000 }, (_, at) => {
    const [x, y, z] = [1, 2, 3].map((axis) => Math.sin(axis * Math.floor(at / 3)) + Math.sin(axis * at * at) / 100);
    return `v ${x} ${y} ${z}`;
  });
  const faces = Array.from({ length: 3000 }, (_, at) => `f ${3 * at + 1} ${3 * at + 2} ${3 * at + 3}`);
  await app.open();
  await app.choose(file('noise.obj', [...corners, ...faces].join('\n')));
  await expect.poll(app.text).toContain('noise.obj');
  await app.button('Share').click();
  await expect(app.alert('too big for a link')).toBeVisible();
  expect(readFileSync(await downloaded(app, 'Save the file'), 'utf8')).toContain('meshdata');
});

for (const page of ['', 'embed.html']) {
  test(`a link to ${page || 'the playground'} fetches from another origin only once the reader agrees`, async ({
    app,
    baseURL,
  }) => {
    const witness = await startWitness();
    await app.page.goto(await sceneLink(baseURL + page, { text: `mesh far src "${witness.url}/far.obj"` }));
    await expect(app.alert('another site')).toBeVisible();
    expect(witness.requests).toEqual([]);
    await app.button('Fetch it').click();
    await expect.poll(() => witness.requests).toEqual(['/far.obj']);
    witness.close();
  });
}

test('the iframe and the tag show the scene on another page, and lead back', async ({ app, context }) => {
  test.slow();
  await app.open();
  await app.write(AWKWARD_SCENE);
  await openShare(app, MARKUP);
  const path = test.info().outputPath('host.html');
  writeFileSync(path, `<!doctype html>${await snippet(app.page, 'Tag')}${await snippet(app.page, 'Iframe')}`);
  await app.page.goto(pathToFileURL(path).href);
  for (const figure of [app.figure, app.page.frameLocator('iframe').locator('hit-lab')]) {
    await expect(figure.locator('figcaption')).toHaveText(MARKUP);
    await figure.evaluate((lab) => lab.ready);
    expect(await figure.evaluate((lab) => lab.text)).toBe(AWKWARD_SCENE);
  }
  await expect(app.page.locator('img')).toHaveCount(0);

  await app.drag([3, 1, 0], [-1.5, 3, 0]);
  const [tab] = await Promise.all([context.waitForEvent('page'), app.button('Open in the playground').click()]);
  await expect.poll(new PlaygroundPage(tab).text).toBe(await app.text());
  expect(await app.text()).not.toBe(AWKWARD_SCENE);
});

test('HTML, SVG and PNG exports hold the scene, with names and captions as text', async ({ app, context }) => {
  test.slow();
  await app.open();
  await app.write(AWKWARD_SCENE);
  await app.choose(octahedron('gem.obj', 1, [0, 5, 0]));
  await expect.poll(() => app.hit('probe')).toMatchObject({ body: 'gem' });
  await app.figure.evaluate((figure) => Object.assign(figure, { overlays: { names: true } }));
  await openShare(app, MARKUP);
  const [html, svg, png] = [await downloaded(app, 'HTML'), await downloaded(app, 'SVG'), await downloaded(app, 'PNG')];
  expect(readFileSync(png).readUInt32BE(16)).toBe(2 * Math.round((await app.figure.boundingBox()).width));

  await context.setOffline(true);
  await app.page.goto(pathToFileURL(svg).href);
  expect(await app.page.locator('title').textContent()).toBe(MARKUP);
  await expect(app.page.locator('img, script, parsererror')).toHaveCount(0);

  await arrive(app.page, pathToFileURL(html).href);
  await expect(app.page).toHaveTitle(MARKUP);
  expect(await app.hit('probe')).toMatchObject({ body: 'gem' });
  const distance = await app.figure.evaluate((figure) => {
    figure.view = { position: [0, 1, 14], target: [0, 1, 0] };
    return figure.results.look.hit.distance;
  });
  expect(distance).toBe(2);
  await app.drag([3, 1, 0], [-1.5, 3, 0]);
  expect(await app.hit('look')).toBeNull();
});

test('an exported lab runs offline', async ({ app, context }) => {
  test.slow();
  await app.open('#lab=ray-sphere');
  await openShare(app);
  const html = await downloaded(app, 'HTML');
  await context.setOffline(true);
  await arrive(app.page, pathToFileURL(html).href);
  expect(await app.figure.evaluate((figure) => figure.error?.message ?? figure.loadedLab.id)).toBe('ray-sphere');
});
