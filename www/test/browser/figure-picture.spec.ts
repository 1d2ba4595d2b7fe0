import { expect } from '@playwright/test';
import { BALL_AND_RAY, colorAt, dragPoint, isWarm, openArticle, passFrames, tag, test, write } from './figure-page.js';

test.use({ deviceScaleFactor: 1 });

const BARE = 'overlays="no-grid no-axes no-labels" handles="none"';

const SHAPES = `camera at (2, 3, 9) target (0, 0.5, 0)
sphere ball at (-3, 1, 0)
box crate at (-1, 0.5, 0) halfExtents 0.6 rotate (20, 30, 0) scale (1, -1.5, 1)
capsule pill at (1, 1, 0) rotate (30, 0, 40)
triangle sail a (2, 0, 0) b (3.5, 0, -1) c (3, 2, 0)
quad mat at (0, -0.5, 2) halfExtents (1, 0.5)
mesh ring builtin torus at (-1, 2.5, -1) rotate (60, 0, 0)`;

for (const backend of ['WebGL2', 'Canvas 2D']) {
  test.describe(backend, () => {
    test.beforeEach(async ({ page }) => {
      await openArticle(page);
      await page.evaluate((withoutWebGl) => Object.assign(window, { withoutWebGl }) && null, backend !== 'WebGL2');
    });

    for (const projection of ['perspective', 'orthographic']) {
      test(`what is drawn is what is tested, in ${projection}`, async ({ page }) => {
        const figure = await write(page, tag(SHAPES.replace('camera', `camera ${projection}`), BARE));
        const counts = await figure.evaluate(async (lab) => {
          const { Camera } = await import('/dist/index.js');
          const canvas = lab.shadowRoot.querySelector('canvas');
          const { width, height, data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
          const camera = new Camera({ ...lab.view, aspect: width / height });
          const hits = (x, y) => lab.live.world.raycastAny(camera.ray([(2 * x) / width - 1, 1 - (2 * y) / height]));
          const tally = { inside: 0, wrong: 0 };
          for (let y = 0; y < height; y += 2) {
            for (let x = 0; x < width; x += 2) {
              // Only pixels that are wholly on one side of every outline.
              const around = [
                hits(x - 0.6, y - 0.6),
                hits(x + 1.6, y - 0.6),
                hits(x - 0.6, y + 1.6),
                hits(x + 1.6, y + 1.6),
                hits(x + 0.5, y + 0.5),
              ];
              if (around.some((hit) => hit !== around[0])) continue;
              tally.inside += around[0];
              tally.wrong += data[(y * width + x) * 4 + 3] > 127 !== around[0];
            }
          }
          return tally;
        });
        expect(counts.inside).toBeGreaterThan(5000);
        expect(counts.wrong).toBe(0);
      });
    }

    test('a body changes colour while it is hit, and a back face is tinted', async ({ page }) => {
      const faces =
        'triangle front a (2, 2, 0) b (3, 2, 0) c (2, 3, 0)\ntriangle back a (-2, 2, 0) b (-3, 2, 0) c (-2, 3, 0)\n';
      const mirrored = 'triangle mirrored a (2, -1, 0) b (3, -1, 0) c (2, 0, 0) scale (-1, 1, 1)';
      const figure = await write(page, tag(BALL_AND_RAY + faces + mirrored, 'handles="look"'));
      expect(isWarm(await colorAt(figure, [0.3, 1.5, 0.8]))).toBe(true);
      const redness = (point) => colorAt(figure, point).then(([red, green]) => red - green);
      expect(await redness([2.3, 2.3, 0])).toBeLessThan(0);
      expect(await redness([-2.3, -0.7, 0])).toBeLessThan(0);
      expect(await redness([-2.3, 2.3, 0])).toBeGreaterThan(15);
      await dragPoint(figure, [4, 1, 0], [-3, 0, 0]);
      expect(isWarm(await colorAt(figure, [0.3, 1.5, 0.8]))).toBe(false);
    });
  });
}

test('a drag reuses the picture of the solids, and in a crowd draws only what changed', async ({ page }) => {
  await openArticle(page);
  const crowd = Array.from(
    { length: 400 },
    (_, n) =>
      `${n % 2 ? 'box' : 'sphere'} b${n} at (${(n % 20) * 0.3 - 3}, ${Math.floor(n / 20) * 0.3 - 2}, 0) scale 0.12`,
  );
  const figure = await write(
    page,
    tag(
      `camera at (0, 1, 12) target (0, 1, 0)\nray look from (-4, 1, 0) to (-3, 1, 0)\n${crowd.join('\n')}`,
      'overlays="no-gaps"',
    ),
  );
  await page.evaluate(() => {
    const [gl] = contexts;
    const draw = gl.drawElementsInstanced.bind(gl);
    window.instances = 0;
    gl.drawElementsInstanced = (...call) => {
      instances += call[4];
      draw(...call);
    };
  });
  await dragPoint(figure, [-4, 1, 0], [-5, 1, 0]);
  await passFrames(page);
  expect(await page.evaluate(() => instances)).toBe(0);

  await dragPoint(figure, [-3, 1, 0], [-3, 2.2, 0]);
  await page.mouse.move(0, 0);
  await passFrames(page);
  const drawn = await page.evaluate(() => instances);
  expect(drawn).toBeGreaterThan(0);
  expect(drawn).toBeLessThan(100);

  const pixels = () =>
    figure.evaluate((lab) => [
      ...lab.shadowRoot.querySelector('canvas').getContext('2d').getImageData(200, 50, 200, 200).data,
    ]);
  const patched = await pixels();
  await figure.evaluate((lab) => Object.assign(lab, { overlays: { grid: false } }));
  await passFrames(page);
  await figure.evaluate((lab) => Object.assign(lab, { overlays: { grid: true } }));
  await passFrames(page);
  const whole = await pixels();
  const alphaOf = (index) => whole[index | 3] / 255;
  expect(patched.filter((value, index) => Math.abs(value - whole[index]) * alphaOf(index) > 24)).toEqual([]);
});
