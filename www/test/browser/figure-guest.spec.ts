import { expect } from '@playwright/test';
import {
  BALL_AND_RAY,
  colorAt,
  dragPoint,
  eventsOf,
  hitOf,
  isWarm,
  openArticle,
  passFrames,
  show,
  tag,
  test,
  write,
} from './figure-page.js';

test.use({ deviceScaleFactor: 1 });

const ON_BALL = [-0.3, 1.5, 0.8];
const SQUARE = 'v 0 0 -1\nv 0 2 -1\nv 0 2 1\nv 0 0 1\nf 1 2 3 4\n';
const wallScene = (src) => `mesh wall src "${src}"\nray look from (-3, 1.2, 0) to (3, 1.2, 0)`;

test('thirty figures all draw and drag on one context, and only when near', async ({ page }) => {
  await show(page, tag(BALL_AND_RAY, 'height="240"').repeat(30));
  expect(
    await page
      .locator('hit-lab')
      .last()
      .evaluate((lab) => lab.live),
  ).toBeNull();
  for (const figure of await page.locator('hit-lab').all()) {
    await figure.evaluate((lab) => {
      lab.scrollIntoView({ block: 'center' });
      return lab.ready;
    });
    expect(isWarm(await colorAt(figure, ON_BALL))).toBe(true);
    await dragPoint(figure, [4, 1, 0], [0, 3.5, 0]);
    expect(await hitOf(figure)).toBeNull();
  }
  expect(await page.evaluate(() => contexts.length)).toBe(1);
});

test('idle and off-screen figures ask for no frames', async ({ page }) => {
  const figure = await show(page, `${tag()}<div style="height: 3000px"></div>`);
  await dragPoint(figure, [4, 1, 0], [3, 2, 0]);
  await expect.poll(() => passFrames(page, 10)).toBe(0);
  await figure.evaluate(async (lab) => {
    scrollTo(0, 2000);
    // The figure's own observer is older, and so has been told by then.
    await new Promise((told) => new IntersectionObserver(told).observe(lab));
  });
  await figure.evaluate((lab, text) => Object.assign(lab, { text }), BALL_AND_RAY.replace('radius 1', 'radius 2'));
  expect(await passFrames(page, 10)).toBe(0);
  expect((await hitOf(figure)).distance).toBeCloseTo(2);
});

test('the height is reserved before anything loads', async ({ page }) => {
  await openArticle(page);
  const heights = await page.evaluate(
    async (html) => {
      document.body.innerHTML = html;
      const labs = [...document.querySelectorAll('hit-lab')];
      const before = labs.map((lab) => lab.offsetHeight);
      await Promise.all(labs.map((lab) => lab.ready));
      return [before, labs.map((lab) => lab.offsetHeight)];
    },
    `${tag(BALL_AND_RAY, 'height="260"')}<hit-lab lab="rays"></hit-lab>`,
  );
  expect(heights).toEqual([
    [260, 480],
    [260, 480],
  ]);
});

test('adding and removing a figure 200 times keeps neither elements nor wasm memory', async ({ page }) => {
  await show(page, tag(''));
  const growth = await page.evaluate(async (scene) => {
    const { memoryBytes } = await import('/dist/index.js');
    window.gone = [];
    const cycle = async () => {
      const lab = Object.assign(document.createElement('hit-lab'), {
        text: `${scene}mesh ring builtin torus detail 2`,
      });
      lab.style.width = '120px';
      lab.setAttribute('height', '80');
      document.body.prepend(lab);
      await lab.ready;
      lab.remove();
      gone.push(new WeakRef(lab));
    };
    for (let round = 0; round < 5; round++) await cycle();
    const before = memoryBytes();
    for (let round = 0; round < 200; round++) await cycle();
    return memoryBytes() - before;
  }, BALL_AND_RAY);
  expect(growth).toBe(0);
  await expect
    .poll(() => page.requestGC().then(() => page.evaluate(() => gone.filter((ref) => ref.deref()).length)))
    .toBeLessThan(3);
});

test('a figure keeps its scene and view when it is moved, or put back later', async ({ page }) => {
  const figure = await show(page);
  await dragPoint(figure, [-4, 1, 0], [-3, 1, 0]);
  await dragPoint(figure, [-3, 3, 0], [-2, 3, 0]);
  const before = await figure.evaluate((lab) => [lab.text, lab.view]);
  await figure.evaluate(async (lab) => {
    document.body.appendChild(document.createElement('div')).append(lab);
    lab.remove();
    await new Promise(nextFrame);
    document.body.append(lab);
    await lab.ready;
  });
  expect(await figure.evaluate((lab) => [lab.text, lab.view])).toEqual(before);
  expect(isWarm(await colorAt(figure, ON_BALL))).toBe(true);
});

test('a lost context recovers', async ({ page }) => {
  const figure = await show(page);
  await page.evaluate(() => contexts[0].getExtension('WEBGL_lose_context').loseContext());
  await dragPoint(figure, [0, 1, 1], [2, 1, 1]);
  expect(isWarm(await colorAt(figure, [1.7, 1.5, 0.8]))).toBe(true);
  expect(await page.evaluate(() => contexts.map((gl) => gl.isContextLost()))).toEqual([true, false]);
});

test('a bad scene shows its line and cause as text, and harms neither the last scene nor other figures', async ({
  page,
}) => {
  const bad = await show(page, tag('sphere ball\nsphere b2 "&lt;img src=x>" 2') + tag());
  await expect(bad.getByRole('alert')).toContainText('line 2, column 11');
  await expect(bad.locator('img')).toHaveCount(0);
  const good = page.locator('hit-lab').last();
  await good.evaluate((lab) => lab.ready);
  await good.evaluate((lab) => Object.assign(lab, { text: 'sphere ball radus 2' }).ready);
  await expect(good.getByRole('alert')).toContainText('did you mean "radius"');
  expect((await hitOf(good)).body).toBe('ball');
  expect(await eventsOf(page)).toHaveLength(2);
  await bad.evaluate((lab, text) => Object.assign(lab, { text }).ready, BALL_AND_RAY);
  await expect(bad.getByRole('alert')).toBeHidden();
  expect(isWarm(await colorAt(bad, ON_BALL))).toBe(true);
});

test('src loads a scene, and meshes beside it; a missing file or lab says what to change', async ({ page }) => {
  await page.route('**/scenes/wall.hitlab', (route) => route.fulfill({ body: wallScene('wall.obj') }));
  await page.route('**/scenes/wall.obj', (route) => route.fulfill({ body: SQUARE }));
  await page.route('**/absent.hitlab', (route) => route.fulfill({ status: 404 }));
  const figure = await show(page, '<hit-lab src="/scenes/wall.hitlab"></hit-lab>');
  expect(await hitOf(figure)).toMatchObject({ body: 'wall', distance: 3 });
  await expect((await write(page, '<hit-lab src="absent.hitlab"></hit-lab>')).getByRole('alert')).toContainText(
    /404.*Check the path in src/,
  );
  await expect((await write(page, '<hit-lab lab="rasy"></hit-lab>')).getByRole('alert')).toContainText(
    'did you mean "rays"',
  );
});

test('a mesh comes from another origin only when the host allows it', async ({ page, baseURL }) => {
  const origin = new URL(baseURL.replace('127.0.0.1', 'localhost')).origin;
  let requests = 0;
  await page.route(`${origin}/**`, (route) => {
    requests++;
    return route.fulfill({ body: SQUARE, headers: { 'access-control-allow-origin': '*' } });
  });
  const refused = await show(page, tag(wallScene(`${origin}/wall.obj`)));
  await expect(refused.getByRole('alert')).toContainText(`allow-origins="${origin}"`);
  expect(requests).toBe(0);
  const allowed = await write(page, tag(wallScene(`${origin}/wall.obj`), `allow-origins="${origin}"`));
  expect((await hitOf(allowed)).body).toBe('wall');
});

for (const [sources, works] of [
  ["'self' 'wasm-unsafe-eval'", true],
  ["'self'", false],
]) {
  test(`under the policy script-src ${sources}, a figure ${works ? 'draws' : 'says what to change'}`, async ({
    page,
  }) => {
    await page.route('**/figure.html', async (route) => {
      const headers = {
        'content-type': 'text/html',
        'content-security-policy': `script-src ${sources}; style-src 'none'`,
      };
      await route.fulfill({ response: await route.fetch(), headers });
    });
    const figure = await show(page);
    if (works) expect(isWarm(await colorAt(figure, ON_BALL))).toBe(true);
    else await expect(figure.getByRole('alert')).toContainText('wasm-unsafe-eval');
  });
}

test("the palette follows the host's colour scheme, the theme attribute and CSS variables", async ({ page }) => {
  const figure = await show(page);
  const rayColor = () => colorAt(figure, [-2, 1, 0]).then((color) => color.slice(0, 3));
  await expect.poll(rayColor).toEqual([0x24, 0x70, 0xd6]);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(rayColor).toEqual([0x6c, 0xab, 0xff]);
  await figure.evaluate((lab) => lab.setAttribute('theme', 'light'));
  await expect.poll(rayColor).toEqual([0x24, 0x70, 0xd6]);
  await page.evaluate(() => document.body.style.setProperty('--hitlab-query', 'hsl(120 100% 25%)'));
  await expect.poll(rayColor).toEqual([0, 128, 0]);
});

test("the author's caption, camera, readouts and live prose show", async ({ page }) => {
  const attributes =
    'id="one" caption="A <b>ball</b>" camera="at (0, 1, 12) target (0, 1, 0)" readouts="look.hit.normal" controls="none"';
  const prose =
    '<p><hit-term for="one" of="ball">It</hit-term> is <hit-value for="one" of="look.hit.distance" decimals="1"></hit-value> away.</p>';
  const figure = await show(page, tag(BALL_AND_RAY, attributes) + prose);
  await expect(figure.locator('figcaption')).toHaveText('A <b>ball</b>');
  await expect(figure.locator('.readouts')).toHaveText('look normal(−1.00, 0.00, 0.00)');
  await expect(figure.locator('.tools button')).toHaveCount(0);
  expect(await figure.evaluate((lab) => lab.view.position)).toEqual([0, 1, 12]);
  await dragPoint(figure, [-4, 1, 0], [-3, 1, 0]);
  await expect(page.locator('body > p')).toHaveText('It is 2.0 away.');
  await page.locator('hit-term').hover();
  expect(await figure.evaluate((lab) => lab.highlight)).toEqual(['ball']);
});
