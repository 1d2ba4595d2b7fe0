import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { file, octahedron, PlaygroundPage, SIMPLE_SCENE, test } from './playground-page.js';

test.beforeEach(({ app }) => app.open());

const expectProbeHits = (app: PlaygroundPage, body: string, probe = 'probe') =>
  expect.poll(async () => (await app.hit(probe))?.body).toBe(body);

for (const [radius, center] of [
  [0.0002, [0, 0, 0]],
  [1, [0, 2, -3]],
  [5000, [0, 0, 0]],
  [3, [40_000, 10, -70_000]],
] as [number, number[]][]) {
  test(`a mesh of radius ${radius} at ${center} is framed, and a ray hits it`, async ({ app }) => {
    await app.choose(octahedron('gem.OBJ', radius, center));
    await expectProbeHits(app, 'gem');
    const at = (await app.value('gem', 'at')) ?? [0, 0, 0];
    const middle = center.map((value, axis) => value + at[axis]);
    const box = await app.figure.boundingBox();
    const [[, top], [, bottom]] = await Promise.all(
      [1, -1].map((side) => app.project(middle.with(1, middle[1] + side * radius))),
    );
    expect((bottom - top) / box.height).toBeGreaterThan(0.3);
    for (const point of [await app.value('probe', 'from'), await app.value('probe', 'to'), middle]) {
      const [x, y] = await app.project(point);
      expect(Math.max(Math.abs((x - box.x) / box.width - 0.5), Math.abs((y - box.y) / box.height - 0.5))).toBeLessThan(
        0.48,
      );
    }
  });
}

test('a dropped mesh is one undo step, and survives a reload', async ({ app, page }) => {
  const before = await app.text();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'gem.obj'));
    return transfer;
  }, octahedron('gem.obj', 1).buffer.toString());
  await app.figure.dispatchEvent('dragenter', { dataTransfer });
  await expect(page.getByText('Drop a mesh or a scene')).toBeVisible();
  await app.figure.dispatchEvent('drop', { dataTransfer });
  await expect(page.getByText('Imported gem.obj: 8 triangles.')).toBeVisible();

  await app.button('Undo').click();
  expect(await app.text()).toBe(before);
  await app.button('Redo').click();
  await expectProbeHits(app, 'gem');
  const hit = await app.hit('probe');
  await app.reload();
  expect(await app.hit('probe')).toEqual(hit);
});

test('the Import button opens the file chooser, and two files of one name stay apart', async ({ app, page }) => {
  const chooser = page.waitForEvent('filechooser');
  await app.button('Import').click();
  await (await chooser).setFiles({ ...octahedron('gem.obj', 1), mimeType: 'text/plain' });
  await expectProbeHits(app, 'gem');
  await app.choose(octahedron('gem.obj', 2));
  await expectProbeHits(app, 'gem2', 'probe2');
  expect([await app.value('gem', 'src'), await app.value('gem2', 'src')]).toEqual(['gem.obj', 'gem (2).obj']);
});

const BIN = file('fin data.bin', Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer));
const GLTF = file(
  'fin.gltf',
  JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: 'fin%20data.bin', byteLength: 36 }],
  }),
);

test('a glTF comes with its companions', async ({ app, page }) => {
  await app.choose(BIN, file('skin.png', 'not read'), GLTF);
  await expectProbeHits(app, 'fin');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a missing companion is asked for by name', async ({ app }) => {
  await app.choose(GLTF);
  await expect(app.alert('fin.gltf needs fin data.bin')).toBeVisible();
  await app.choose(BIN);
  await expectProbeHits(app, 'fin');
  await expect(app.alert('needs')).toBeHidden();
});

test('a bad file is named with its place and cause, and the scene stays', async ({ app }) => {
  const before = await app.text();
  const cases: [ReturnType<typeof file>, RegExp][] = [
    [file('broken.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n'), /broken\.obj, line 4: .*9/],
    [file('page.stl', '<!doctype html><title>404</title>'), /page\.stl.*HTML page/],
    [file('typo.hitlab', 'box a\nspehre b'), /typo\.hitlab, line 2, column 1: .*"sphere"/],
    [file('future.hitlab', 'hitlab 2\nbox a'), /future\.hitlab.*version 2.*newer/],
    [file('empty.hitlab', ''), /empty\.hitlab: there is nothing in it/],
  ];
  for (const [bad, message] of cases) {
    await app.choose(bad);
    await expect(app.alert(message)).toBeVisible();
  }
  expect(await app.text()).toBe(before);
  await expect(app.button('Undo')).toBeDisabled();
});

test('an import shows progress, and can be cancelled', async ({ app, page }) => {
  // A worker that is never told to start stands for a very large file.
  await page.evaluate(() => Object.assign(Worker.prototype, { postMessage() {} }));
  const before = await app.text();
  await app.choose(octahedron('big.obj', 1));
  await expect(page.getByRole('progressbar', { name: 'Reading big.obj' })).toBeVisible();
  await app.button('Cancel').click();
  await expect(page.getByText('Cancelled the import of big.obj.')).toBeVisible();
  expect(await app.text()).toBe(before);
});

test('a saved scene opens whole in another browser', async ({ app, page, browser, baseURL }) => {
  await app.choose(octahedron('gem.obj', 1));
  await expectProbeHits(app, 'gem');
  const downloading = page.waitForEvent('download');
  await app.button('Save').click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('scene.hitlab');

  const elsewhere = new PlaygroundPage(await browser.newPage({ baseURL }));
  await elsewhere.open();
  await elsewhere.choose(file('scene.hitlab', readFileSync(await download.path())));
  await expectProbeHits(elsewhere, 'gem');
  await elsewhere.saved();
  await elsewhere.reload();
  expect(await elsewhere.text()).toBe(await app.text());
  expect(await elsewhere.hit('probe')).toEqual(await app.hit('probe'));
  await elsewhere.page.close();
});

test('a scene is told by its text, in UTF-16 too, and asks for the mesh that it names', async ({ app }) => {
  const text = `${SIMPLE_SCENE}mesh gem src "parts/gem.obj" at (-2, 1, 0)\n`.replaceAll('\n', '\r\n');
  await app.choose(file('notes.txt', Buffer.from(`\ufeff${text}`, 'utf16le')));
  await expect(app.alert('This scene needs parts/gem.obj')).toBeVisible();
  await app.choose(octahedron('gem.obj', 0.5));
  await expectProbeHits(app, 'gem', 'look');
  await expect(app.alert('gem.obj')).toHaveCount(0);
  expect(await app.text()).toBe(text);
  await app.saved();
  await app.reload();
  expect((await app.hit('look')).distance).toBe(0.5);
});

test('a mesh from another origin is fetched only once the reader agrees', async ({ app, page, baseURL }) => {
  const address = new URL('gem.obj', baseURL.replace('127.0.0.1', 'localhost')).href;
  let requests = 0;
  await page.route(address, (route) => {
    requests++;
    return route.fulfill({ body: octahedron('gem.obj', 0.5).buffer, headers: { 'access-control-allow-origin': '*' } });
  });
  await app.choose(file('far.hitlab', `${SIMPLE_SCENE}mesh gem src "${address}" at (-2, 1, 0)`));
  await expect(app.alert('another site')).toBeVisible();
  expect(requests).toBe(0);
  await app.button('Fetch it').click();
  await expectProbeHits(app, 'gem', 'look');
});
