import { expect } from '@playwright/test';
import { LABS } from '../../src/labs/index.js';
import {
  BALL_AND_RAY,
  colorAt,
  dragPixels,
  dragPoint,
  eventsOf,
  expectNear,
  hitOf,
  keyOf,
  openArticle,
  passFrames,
  project,
  show,
  swipe,
  test,
  write,
} from './figure-page.js';

/** Shows a lab made of `members`, the source of an object. */
async function showLab(page, members: string, attributes = '') {
  await openArticle(page);
  await page.evaluate(`{
    const lab = { scene: ${JSON.stringify(BALL_AND_RAY)}, prose: [], tryThis: '', ...(${members}) };
    customElements.get('hit-lab').labs = [{ id: 'own', title: 'Own', group: 'Tests', load: async () => ({ default: lab }) }];
  }`);
  return write(page, `<hit-lab lab="own" ${attributes}></hit-lab><div style="height: 3000px"></div>`);
}

const GAME = `{ async start(frame) {
  Object.assign(frame.defaults, { camera: false, dragging: false });
  const input = await frame.input({ look: 'drag', buttons: { jump: { label: 'Jump', keys: ['Space'], gamepad: [0] } } });
  window.game = { frame, input, x: 0, turned: 0, jumps: 0, updates: 0 };
  return {
    update(seconds) {
      game.updates++;
      game.x = Math.min(game.x + input.move[0] * seconds, 1);
      game.turned += input.look[0];
      game.jumps += input.pressed('jump');
      frame.move('ball', { position: [game.x, 1, 0] });
      frame.view = { position: [game.x, 1, 10], target: [game.x, 1, 0] };
    },
    inset: () => ({ label: 'From above', view: { position: [0, 8, 0], target: [0, 0, 0] } }),
  };
} }`;

test('the lesson on rays keeps its formula true, and switches form', async ({ page }) => {
  const figure = await show(page, '<hit-lab lab="rays" prose></hit-lab>');
  await figure.getByRole('slider').fill('2');
  await expect(figure.locator('.formula').first()).toContainText('= (−0.60, 1.30, 0.20)');
  const { distance } = await hitOf(figure);
  await expect(figure.locator('.formula').last()).toContainText(`≈ ${distance.toFixed(2)}`);
  await figure.getByRole('radio', { name: 'start and end' }).check();
  expect(await keyOf(figure, 'look', 'to')).toEqual([-0.6, 1.3, 0.2]);
  await expect(figure.locator('.readouts')).toContainText('no hit');
  await expect(figure.locator('.formula').first()).toContainText('= (−0.60, 1.30, 0.20)');
});

test('controls follow the reader, the lab and the author', async ({ page }) => {
  const figure = await showLab(
    page,
    `{ prose: ['Step {=where}, {hit:on} {=on}'], start({ controls }) {
      const steps = controls.steps({ id: 'steps', label: 'Step', count: 5, describe: (step) => 'Doing ' + step });
      const on = controls.toggle({ id: 'on', label: 'On', value: false });
      controls.button({ id: 'again', label: 'Again', onPress: () => { steps.value = 0; on.value = false; } });
      controls.slider({ id: 'unwanted', label: 'Unwanted', value: 0, min: 0, max: 1 });
      return { values: () => ({ where: String(steps.value) }) };
    } }`,
    'step="3" controls="steps on again" prose',
  );
  await expect(figure.getByText('Unwanted')).toBeHidden();
  await figure.getByRole('button', { name: 'Next step' }).click();
  await figure.getByRole('checkbox').check();
  await expect(figure.locator('.hitlab-prose p').first()).toHaveText('Step 3, on yes');
  await figure.getByRole('button', { name: 'Again' }).click();
  await expect(figure.locator('.note')).toHaveText('Doing 0');
  await expect(figure.getByRole('checkbox')).not.toBeChecked();
});

test("every lab's controls, at their far ends, come back from what it shares", async ({ page }) => {
  test.slow();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await openArticle(page);
  const carried: string[] = [];
  for (const { id } of LABS) {
    const figure = await write(page, `<hit-lab lab="${id}"></hit-lab>`);
    const inputs = figure.locator('.controls :is(.slider, .toggle, .segments label:last-child):visible input:enabled');
    await inputs.evaluateAll((all) => {
      for (const input of all) {
        if (input.type === 'range') Object.assign(input, { value: input.max }).dispatchEvent(new Event('input'));
        else input.click();
      }
    });
    await passFrames(page);
    const sent = await figure.evaluate((lab) => lab.share());
    const arrived = await page.evaluate(async (attributes) => {
      const lab = document.createElement('hit-lab');
      for (const [name, value] of Object.entries(attributes)) if (value) lab.setAttribute(name, value);
      document.body.replaceChildren(lab);
      await lab.ready;
      return lab.error?.message ?? (await lab.share()).settings;
    }, sent);
    expect(arrived, id).toBe(sent.settings);
    carried.push(sent.settings);
  }
  expect(carried).toContain('speed=3');
});

test('a flat lab has filled polygons and its own handles, pans, and needs no WebGL', async ({ page }) => {
  const figure = await showLab(
    page,
    `{ scene: 'point p at (1, 1)', flat: { center: [0, 0], height: 8 }, start(frame) {
      const at = () => [...frame.live.scene.get('p').fields[0].value, 0];
      return {
        draw: (sketch) => sketch.face([[[-3, -3], [3, -3], at()]], { color: '#ff0000' }),
        handles: () => [{ id: 'p', label: 'p', at: at(), color: 'query', move: ([x, y]) => frame.edit(frame.live.scene.set('p', { at: [x, y] })) }],
      };
    } }`,
  );
  await dragPoint(figure, [1, 1], [-2, 3]);
  expectNear(await keyOf(figure, 'p', 'at'), [-2, 3]);
  expect(await eventsOf(page)).toEqual(['end']);
  expect(await colorAt(figure, [-1.7, 1.5])).toEqual([255, 0, 0, 255]);
  const [x, y] = await project(figure, [3, 2]);
  await dragPixels(page, [x, y], [x + 40, y + 30]);
  expectNear(await project(figure, [3, 2]), [x + 40, y + 30], 0.5);
  expect(await page.evaluate(() => contexts.length)).toBe(0);
});

test('a game takes keys, a gamepad and drags, and moves bodies without touching the text', async ({ page }) => {
  const figure = await showLab(page, GAME);
  await dragPixels(page, [400, 300], [500, 300]);
  await expect.poll(() => page.evaluate(() => game.turned)).toBeCloseTo(0.5);
  await page.keyboard.down('KeyD');
  await expect.poll(async () => (await hitOf(figure)).distance).toBeGreaterThan(3.1);
  await page.keyboard.up('KeyD');
  await page.keyboard.press('Space');
  await expect.poll(() => page.evaluate(() => game.jumps)).toBe(1);
  expect(await page.evaluate(() => scrollY)).toBe(0);

  const tilt = (x, pressed) =>
    page.evaluate((pad) => Object.assign(navigator, { getGamepads: () => [null, pad] }) && null, {
      axes: [x, 0],
      buttons: [{ pressed }],
    });
  await tilt(0.1, false);
  await passFrames(page);
  expect(await page.evaluate(() => game.input.move[0])).toBe(0);
  await tilt(-1, true);
  await expect
    .poll(() => page.evaluate(() => [game.input.move[0], game.jumps, game.input.device]))
    .toEqual([-1, 2, 'gamepad']);
  expect(await figure.evaluate((lab) => lab.text)).toBe(BALL_AND_RAY);
  await expect(figure.getByText('From above')).toBeVisible();

  await figure.evaluate((lab, text) => Object.assign(lab, { lab: null, text }).ready, BALL_AND_RAY);
  expect((await hitOf(figure)).distance).toBe(3);
  await expect(figure.getByText('From above')).toHaveCount(0);
});

test('the loop runs only while playing and in sight, and starts paused under reduced motion', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const figure = await showLab(page, GAME);
  await passFrames(page);
  expect(await passFrames(page, 5)).toBe(0);
  expect(await page.evaluate(() => game.updates)).toBe(0);
  await figure.getByRole('button', { name: 'Play' }).click();
  await expect.poll(() => page.evaluate(() => game.updates)).toBeGreaterThan(3);
  await page.evaluate(() => scrollTo(0, 2000));
  await expect.poll(() => passFrames(page, 5)).toBe(0);
});

test.describe(() => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 380, height: 700 } });
  test('a touch screen gets a stick and buttons', async ({ page }) => {
    const figure = await showLab(page, GAME);
    const { x, y, width, height } = await figure.locator('.stick').boundingBox();
    await swipe(page, [
      [x + width / 2, y + height / 2],
      [x + width, y + height / 2],
    ]);
    expect(await page.evaluate(() => game.x)).toBeGreaterThan(0);
    await figure.getByRole('button', { name: 'Jump' }).tap();
    await expect.poll(() => page.evaluate(() => [game.jumps, game.input.move[0], game.turned])).toEqual([1, 0, 0]);
  });
});

test('a controller that throws is reported once, and the scene still drags', async ({ page }) => {
  const figure = await showLab(page, `{ start: () => ({ update() { throw new Error('The lab broke'); } }) }`);
  await expect(figure.getByRole('alert')).toHaveText('The lab broke');
  await passFrames(page);
  expect(await eventsOf(page)).toEqual(['The lab broke']);
  await dragPoint(figure, [-4, 1, 0], [-3, 1, 0]);
  expect((await hitOf(figure)).distance).toBeCloseTo(2, 1);
});
