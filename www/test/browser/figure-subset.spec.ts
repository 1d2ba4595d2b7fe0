import { expect } from '@playwright/test';
import { BALL_AND_RAY, show, tag, test } from './figure-page.js';

test("a figure's world outlives the arrival of the whole core, which it does not fetch before", async ({ page }) => {
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  const figure = await show(page, tag(`${BALL_AND_RAY}mesh ring builtin torus at (3, 1, 0)\n`));
  expect(fetched.filter((url) => url.includes('load-world'))).toEqual([]);

  const { before, after, picked, isSameWorld } = await figure.evaluate(async (lab) => {
    const { world } = lab.live;
    const ray = { origin: [-4, 1, 0], direction: [1, 0, 0] };
    const before = world.explain({ type: 'raycastAll', ...ray });
    const { init, Marble } = await import('/dist/index.js');
    await init();
    new Marble(world, { position: [0, 3, 0] }).step(0.1);
    const after = world.explain({ type: 'raycastAll', ...ray });
    return { before, after, picked: lab.live.nameOf(world.pick(ray).body), isSameWorld: world === lab.live.world };
  });
  expect(fetched.filter((url) => url.includes('load-world'))).toHaveLength(1);
  // The whole core builds a better tree for the mesh, so the steps differ and the answers must not.
  for (const { steps } of [before, after]) expect(steps.length).toBeGreaterThan(5);
  expect(before.result, 'the ball, and four crossings of the ring').toHaveLength(5);
  expect([after.result, after.verdicts]).toEqual([before.result, before.verdicts]);
  expect([picked, isSameWorld]).toEqual(['ball', true]);

  const distance = await figure.evaluate(async (lab) => {
    lab.scene = lab.scene.set('ball', { radius: 2 });
    await lab.ready;
    return lab.results.look.hit.distance;
  });
  expect(distance).toBe(2);
  expect(await page.evaluate(() => events)).toEqual([]);
});

test('a scene that needs the whole core is shown once that has come, unless another was set by then', async ({
  page,
}) => {
  const figure = await show(page);
  const seen = await figure.evaluate(async (lab) => {
    const { live } = lab;
    const update = live.update.bind(live);
    // Here every scene with a big ball needs a query that the subset lacks.
    live.update = (scene) => {
      if (!scene.text.includes('radius 1')) live.world.containsPoint([0, 0, 0]);
      update(scene);
    };
    const texts = ['radius 3', 'radius 2'].map((radius) => lab.text.replace('radius 1', radius));
    for (const text of texts) lab.text = text;
    const waiting = [lab.text === texts[1], lab.results.look.hit.distance];
    await lab.ready;
    return [...waiting, lab.results.look.hit.distance];
  });
  expect(seen).toEqual([true, 3, 2]);
  expect(await page.evaluate(() => events)).toEqual([]);
});
