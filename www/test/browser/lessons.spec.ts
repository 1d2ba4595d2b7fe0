import { expect, type Locator } from '@playwright/test';
import { colorAt, dragPixels, dragPoint, eventsOf, keyOf, project, show, test, write } from './figure-page.js';

const lab = (id: string) => `<hit-lab lab="${id}" prose></hit-lab>`;
const textOf = (figure: Locator, id: string) => figure.evaluate((element, name) => element.value(name), id);
const numberOf = async (figure: Locator, id: string) => Number((await textOf(figure, id)).replace('−', '-'));
const expectValue = (figure: Locator, id: string, wanted: RegExp) =>
  expect.poll(() => textOf(figure, id)).toMatch(wanted);
const press = (figure: Locator, fault: string) => figure.locator(`[data-fault=${fault}]`).click();

/** The pieces of the picture that are shaded, by colour. */
function shadesOf(figure: Locator): Promise<Record<string, number>> {
  return figure.evaluate((element) => {
    const faces = element.snapshot().list.marks.filter((mark) => mark.kind === 'face' && mark.rings.length > 1);
    return Object.fromEntries(faces.map((face) => [face.color, face.rings.length]));
  });
}

/** Drags the point that a key of a line names. */
async function dragKey(figure: Locator, name: string, key: string, to: number[]): Promise<void> {
  await dragPoint(figure, await keyOf(figure, name, key), to);
}

async function dragTip(figure: Locator, name: string, direction: number[]): Promise<void> {
  const from = await keyOf(figure, name, 'from');
  const tip = (vector) => from.map((value, axis) => value + vector[axis]);
  await dragPoint(figure, tip(await keyOf(figure, name, 'direction')), tip(direction));
}

test.afterEach(async ({ page }) => {
  expect((await eventsOf(page)).filter((event) => event !== 'end')).toEqual([]);
});

test.describe('lessons', () => {
  test('ray and sphere: the formulas give the core’s distance, and follow a drag', async ({ page }) => {
    const figure = await show(page, lab('ray-sphere'));
    await expectValue(figure, 'outcome', /goes through/);
    const distance = await figure.evaluate((element) => element.results.look.hit.distance);
    expect((await numberOf(figure, 'along')) - (await numberOf(figure, 'halfChord'))).toBeCloseTo(distance, 1);
    await expect(figure.locator('.formula').last()).toContainText(`≈ ${distance.toFixed(2)}`);

    await dragKey(figure, 'look', 'from', [-1.5, 4.2, 0]);
    await expectValue(figure, 'outcome', /misses/);
    expect(await numberOf(figure, 'gap')).toBeGreaterThan(1.8);
  });

  test('the switch shows the real source in place of the lesson’s marks', async ({ page }) => {
    const figure = await show(page, lab('ray-sphere'));
    await figure.getByLabel('Step through the code').check();
    await expect(figure.getByRole('group', { name: 'Rust source' })).toContainText('pub fn ray_sphere');
    await figure.getByLabel('Step through the code').uncheck();
    await expect(figure.getByRole('group', { name: 'Rust source' })).toBeHidden();
  });

  test('separating axes: a bar turns the axis, and the shadows part', async ({ page }) => {
    const figure = await show(page, lab('separating-axes'));
    await expectValue(figure, 'shadows', /overlap/);
    const bar = figure.getByRole('button', { name: /a gap of/ }).first();
    await bar.click();
    await expect(bar).toHaveAttribute('aria-pressed', 'true');
    await expectValue(figure, 'shadows', /gap/);
    await figure.getByLabel('Step through the code').check();
    await expect(figure.getByRole('group', { name: 'Rust source' })).toContainText('fn try_axis');
  });

  test('GJK: the difference takes in the origin when one shape is dragged into the other', async ({ page }) => {
    const figure = await show(page, lab('gjk'));
    await expectValue(figure, 'verdict', /apart/);
    await dragKey(figure, 'B', 'at', await keyOf(figure, 'A', 'at'));
    await expect(figure.locator('.step-answer')).toHaveText('It holds the origin.');
    await figure.getByLabel('Show the code').check();
    await expect(figure.getByRole('group', { name: 'Rust source' })).toContainText('pub fn gjk');
  });

  test('ray and plane: a climbing ray crosses behind its start', async ({ page }) => {
    const figure = await show(page, lab('ray-plane'));
    await expectValue(figure, 'height', /2\.40/);
    expect(await numberOf(figure, 'crossing')).toBeGreaterThan(0);
    await dragTip(figure, 'look', [1.3, 0.5, 0]);
    await expectValue(figure, 'crossing', /^−/);
  });

  test('ray and box: the bars stop overlapping when the ray passes over', async ({ page }) => {
    const figure = await show(page, lab('ray-box'));
    await expectValue(figure, 'inside', / to /);
    await dragKey(figure, 'look', 'from', [-3.2, 3.4, 1.2]);
    await expectValue(figure, 'inside', /never/);
    await expect(figure.locator('.timeline')).toContainText('all threenever');
  });

  test('ray and triangle: the weights are the core’s, and go below zero outside', async ({ page }) => {
    const figure = await show(page, lab('ray-triangle'));
    await expectValue(figure, 'signs', /inside/);
    const weights = await figure.evaluate((element) => element.results.look.hit.barycentric);
    for (const [index, id] of ['wa', 'wb', 'wc'].entries()) {
      expect(await textOf(figure, id)).toBe(weights[index].toFixed(2));
    }
    await dragKey(figure, 'sail', 'b', [-0.4, 0.4, 0]);
    await expectValue(figure, 'signs', /below zero for a: a miss/);
  });

  test('pixel to ray: dragging the click over the screen picks what shows there', async ({ page }) => {
    const figure = await show(page, lab('pixel-to-ray'));
    await expectValue(figure, 'picked', /ball/);
    const box = await figure.getByRole('button', { name: 'The click' }).boundingBox();
    // On the screen, and on the way from the eye to the crate.
    await dragPixels(
      page,
      [box.x + box.width / 2, box.y + box.height / 2],
      await project(figure, [-1.41, 1.31, -0.67]),
    );
    await expectValue(figure, 'picked', /crate/);

    const [pixel, direction] = [await textOf(figure, 'pixel'), await textOf(figure, 'direction')];
    await figure.getByLabel('30°').check();
    await expect.poll(() => textOf(figure, 'direction')).not.toBe(direction);
    expect(await textOf(figure, 'pixel')).toBe(pixel);
  });

  test('bounding volumes: a ray that misses the outer box tests no triangle', async ({ page }) => {
    const figure = await show(page, lab('bounding-volumes'));
    await expectValue(figure, 'tested', /^[1-9]\d? of 2,304/);
    await figure.getByRole('slider', { name: 'Level' }).fill('0');
    await expectValue(figure, 'met', /^1$/);
    await dragKey(figure, 'look', 'to', [-3.4, 3.6, 1]);
    await expectValue(figure, 'met', /^0$/);
    await expectValue(figure, 'tested', /^0 of/);
  });

  test('sphere and triangle: face, edge and corner', async ({ page }) => {
    const figure = await show(page, lab('sphere-triangle'));
    await expectValue(figure, 'touch', /edge/);
    const aim = (to) =>
      figure.evaluate((element, end) => {
        element.scene = element.scene.set('ball', { to: end });
      }, to);
    await aim([1.5, 0.5, -0.3]);
    await expectValue(figure, 'touch', /face/);
    await aim([-2.3, 0, 1.2]);
    await expectValue(figure, 'touch', /corner/);
    await dragKey(figure, 'ball', 'to', [1, 3.2, 1]);
    await expectValue(figure, 'touch', /passes|ends|starts/);
  });

  test('tunnelling: a longer step goes through the wall', async ({ page }) => {
    const figure = await show(page, lab('tunnelling'));
    await expectValue(figure, 'textbook', /overlap in frame 7/);
    await dragTip(figure, 'ball', [2.1, 0.1, 0]);
    await expectValue(figure, 'textbook', /no frame overlaps/);
    await expectValue(figure, 'robust', /touch in frame 2\./);
  });

  test('every lesson outlives an empty scene', async ({ page }) => {
    const ids =
      'ray-sphere ray-plane ray-box ray-triangle pixel-to-ray bounding-volumes sphere-triangle tunnelling race';
    await show(page);
    for (const id of ids.split(' ')) {
      const figure = await write(page, lab(id));
      const error = await figure.evaluate(async (element) => {
        element.text = '';
        await element.ready;
        return element.error;
      });
      expect(error, id).toBeNull();
    }
  });
});

const AGREE = /they agree/;
const LOSES = /loses the hit/;
const choose = (label: string) => (figure: Locator) => figure.getByLabel(label, { exact: true }).check();

/** Each fault opens on a case that goes wrong, and one act of the reader's makes it go right. */
const FAULTS = [
  ['ray-sphere', 'zero', LOSES, (figure) => dragKey(figure, 'look', 'from', [-2, 1.6, 0])],
  ['ray-sphere', 'integer', LOSES, (figure) => dragKey(figure, 'look', 'from', [-2, 3.6, 0])],
  ['ray-sphere', 'unit', /invents/, choose('Normalise the direction first')],
  ['ray-sphere', 'far', LOSES, choose('100')],
  ['ray-triangle', 'leak', LOSES, slideAimUntilItHolds],
  ['ray-triangle', 'tiny', LOSES, choose('80')],
  ['bounding-volumes', 'cube', LOSES, (figure) => dragKey(figure, 'look', 'to', [0, 1.6, -3])],
  ['sphere-triangle', 'ledge', LOSES, (figure) => dragKey(figure, 'ball', 'at', [1, 1.95, 0])],
  ['tunnelling', 'tunnel', LOSES, (figure) => dragTip(figure, 'ball', [2.6, 0.1, 0])],
] as const;

async function slideAimUntilItHolds(figure: Locator): Promise<void> {
  await expectValue(figure, 'leaks', /^textbook [1-9]\d*, hitlab 0$/);
  const box = await figure.getByRole('button', { name: 'The aim' }).boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await dragPixels(figure.page(), [x, y], [x + 6, y - 40]);
}

test.describe('faults', () => {
  for (const [id, fault, verdict, mend] of FAULTS) {
    test(`${id}: ${fault}`, async ({ page }) => {
      const figure = await show(page, lab(id));
      const before = await figure.evaluate((element) => element.text);
      await press(figure, fault);
      await expect(figure.locator(`[data-fault=${fault}]`)).toHaveAttribute('aria-pressed', 'true');
      await expectValue(figure, 'comparison', verdict);
      expect((await shadesOf(figure)).miss).toBeGreaterThan(1);
      await figure.getByText('The textbook code that is running').click();
      await expect(figure.locator('.fault-card pre')).toContainText('pub fn ');

      await figure.locator('canvas').first().scrollIntoViewIfNeeded();
      await mend(figure);
      await expectValue(figure, 'comparison', AGREE);
      await figure.getByRole('button', { name: 'Back to the lesson' }).click();
      expect(await figure.evaluate((element) => element.text)).toBe(before);
    });
  }

  test('the shading lies where the two disagree, and follows the scene', async ({ page }) => {
    const figure = await show(page, lab('sphere-triangle'));
    await press(figure, 'ledge');
    const isShaded = async (point) => {
      const [red, green, , alpha] = await colorAt(figure, point);
      return alpha > 0 && red > green + 40;
    };
    const [besideRim, overFace] = [
      [-2.2, 1.9, 0],
      [-1.2, 2.1, 0],
    ];
    expect([await isShaded(besideRim), await isShaded(overFace)]).toEqual([true, false]);
    await figure.evaluate((element) => {
      element.scene = element.scene.set('ledge', { halfExtents: [1, 1.2] });
    });
    expect([await isShaded(besideRim), await isShaded(overFace)]).toEqual([false, true]);
  });

  test('undo in the playground leaves a fault', async ({ page }) => {
    await show(page);
    await page.goto('/#lab=ray-sphere');
    const button = page.locator('[data-fault=zero]');
    await button.click();
    await expect(button).toHaveAttribute('aria-pressed', 'true');
    await page.getByRole('button', { name: 'Undo' }).click();
    await expect(button).toHaveAttribute('aria-pressed', 'false');
  });
});

test.describe('the race', () => {
  const TETRAHEDRON = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n';
  const finished = (figure: Locator, text: string) =>
    expect(figure.locator('.race-note')).toContainText(new RegExp(`${text}.*All three found the same hits`), {
      timeout: 90_000,
    });
  const drop = (target: Locator, name: string, text: string) =>
    target.evaluate(
      (element, file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.text], file.name));
        element.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true, composed: true }));
      },
      { name, text },
    );

  test('runs in a worker, plots every size, and takes a file or a drop', async ({ page }) => {
    const started = page.waitForEvent('worker');
    const figure = await show(page, lab('race'));
    await started;
    await finished(figure, 'knot, 36,864 triangles');
    for (const runner of ['brute', 'tree', 'simd']) {
      await expect(figure.locator(`[data-runner=${runner}] circle`)).toHaveCount(8);
    }

    const input = figure.locator('input[type=file]');
    await input.setInputFiles({ name: 'bad.obj', mimeType: 'text/plain', buffer: Buffer.from('v 0 0 0\nf 1 2 3\n') });
    await expect(figure.locator('.race-note')).toContainText(/bad\.obj.*line 2/);
    await input.setInputFiles({ name: 'mine.obj', mimeType: 'text/plain', buffer: Buffer.from(TETRAHEDRON) });
    await finished(figure, 'mine.obj, 4 triangles');
    await drop(figure.locator('canvas').first(), '<b>.obj', TETRAHEDRON);
    await finished(figure, '<b>.obj, 4 triangles');
  });

  test('runs on the page where there are no workers', async ({ page }) => {
    await page.addInitScript(() => Object.assign(window, { Worker: undefined }));
    const figure = await show(page, '<hit-lab lab="race"><pre>mesh ring builtin torus detail 1</pre></hit-lab>');
    await finished(figure, 'ring, 64 triangles');
  });

  test('takes a mesh that is dropped on the playground', async ({ page }) => {
    await show(page);
    await page.goto('/#lab=race');
    await expect(page.locator('.race-note')).toContainText('knot');
    await drop(page.locator('hit-lab'), 'mine.obj', TETRAHEDRON);
    await finished(page.locator('hit-lab'), 'mine, 4 triangles');
  });
});
