import { readFileSync } from 'node:fs';
import { expect, type Page, test } from '@playwright/test';
import { recordTexts } from './figure-page.js';
import { holdTimeLimit, runOutOfTime } from './time-limit.js';
import { startWitness } from './witness.js';

const part = (page: Page, name: string) => page.locator(`hit-lab .${name}`);
const button = (page: Page, name: string) => page.locator('hit-lab').getByRole('button', { name, exact: true });
const editor = (page: Page) => page.getByRole('textbox', { name: 'Level script, in Python' });
const numberIn = async (page: Page, name: string) => Number.parseFloat((await part(page, name).textContent()) ?? '');

test.beforeEach(({ page }) => holdTimeLimit(page));

async function open(page: Page) {
  await page.goto('/#lab=arena');
  await expect.poll(() => numberIn(page, 'clock')).toBeGreaterThan(0);
}

async function run(page: Page, source: string) {
  await editor(page).click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(source);
  await button(page, 'Run').click();
}

/** Puts the car's state in the banner, where a test can read it. */
const REPORTER = `
class Reporter(Entity):
    def update(self, dt):
        way = "forward" if car.speed > 3 else "back" if car.speed < -1 else "still" if car.speed == 0 else "slow"
        arena.say(way + (" left" if car.steering > 0.5 else " right" if car.steering < -0.5 else ""))
    def on_event(self, name, data):
        print(name)
arena.add(Reporter())
`;

async function openReporter(page: Page) {
  await open(page);
  await run(page, REPORTER);
  await expect(part(page, 'banner')).toHaveText('still');
}

test('drives by keys', async ({ page }) => {
  await openReporter(page);
  await page.keyboard.down('ArrowUp');
  await page.keyboard.down('ArrowLeft');
  await expect(part(page, 'banner')).toHaveText('forward left');
  await page.keyboard.up('ArrowLeft');
  await page.keyboard.down('Space');
  await expect(part(page, 'banner')).toHaveText('still');
  await page.keyboard.up('Space');
  await page.keyboard.up('ArrowUp');
  await page.keyboard.down('s');
  await expect(part(page, 'banner')).toHaveText('back');
  await page.keyboard.press('h');
  await expect(part(page, 'output')).toHaveText('horn');
});

test('drives by gamepad', async ({ page }) => {
  await openReporter(page);
  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === 7, value: Number(index === 7) }));
    navigator.getGamepads = () => [{ connected: true, mapping: 'standard', axes: [1, 0, 0, 0], buttons }];
  });
  await expect(part(page, 'banner')).toHaveText('forward right');
});

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true, isMobile: true });

  test('drives by the stick', async ({ page }) => {
    await openReporter(page);
    const stick = await part(page, 'stick').boundingBox();
    const touchPoints = [{ x: stick.x + 20, y: stick.y + 20 }];
    await (await page.context().newCDPSession(page)).send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints,
    });
    await expect(part(page, 'banner')).toHaveText('forward left');
  });
});

test("each example's driver reaches its goal in the sandbox", async ({ page }) => {
  await open(page);
  await page.getByRole('slider', { name: 'Speed' }).press('End');
  for (const level of ['Parking', 'Follow the road', 'Maze']) {
    const states = await recordTexts(part(page, 'state'));
    await page.getByRole('radio', { name: level }).check();
    await expect.poll(states).toContain('Starting Python…');
    await expect(part(page, 'banner')).toContainText('Goal reached', { timeout: 90_000 });
  }
});

test('pauses, takes single steps and stops', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('/#lab=arena');
  await expect(part(page, 'clock')).toHaveText('0.00 s');
  for (let step = 0; step < 3; step++) await button(page, 'Step').click();
  await expect(part(page, 'clock')).toHaveText('0.05 s');
  await button(page, 'Play').click();
  await expect.poll(() => numberIn(page, 'clock')).toBeGreaterThan(0.5);
  await button(page, 'Stop').click();
  await expect(part(page, 'state')).toHaveText('Stopped');
  await expect(page.locator('iframe')).toHaveCount(0);
});

test('an error marks its line, output stays text, and R starts again', async ({ page }) => {
  await open(page);
  await run(page, 'print("<b>hi</b>")\n\narena.add(Cone(1))\n');
  await expect(part(page, 'notice')).toContainText('Line 3: TypeError');
  await expect(part(page, 'cm-line').filter({ has: page.locator('.cm-lintRange-error') })).toHaveText(
    'arena.add(Cone(1))',
  );
  await expect(part(page, 'output')).toHaveText('<b>hi</b>');

  await editor(page).fill('print("mended")');
  await part(page, 'stage').press('r');
  await expect(part(page, 'output')).toHaveText('mended');
});

for (const [name, source, message] of [
  ['an endless loop', 'while True: pass', /never ends/],
  ['a driver that never yields', 'def driver():\n  yield\n  while True: pass\narena.drive(driver())', /never ends/],
  ['one huge allocation', 'kept = bytearray(500_000_000)', /Line 1: .*out of memory/],
  [
    'memory that grows at each step',
    'def hoard():\n  kept = []\n  while True:\n    kept.append(bytearray(4_000_000))\n    yield\narena.start(hoard())',
    /out of memory/,
  ],
  ['a list that grows for ever', 'kept = []\nwhile True: kept.append([0] * 20)', /never ends|out of memory/],
] as const) {
  test(`${name} is stopped, and the code and the page survive`, async ({ page }) => {
    await open(page);
    await run(page, source);
    if (message.test('never ends')) await runOutOfTime(page, part(page, 'notice'));
    await expect(part(page, 'notice')).toContainText(message);
    await expect(page.locator('iframe')).toHaveCount(0);
    await page.reload();
    await expect(part(page, 'cm-line')).toHaveText(source.split('\n'));
    await run(page, 'print(6 * 7)');
    await expect(part(page, 'output')).toHaveText('42');
  });
}

test('Python reaches neither the page, its storage nor the network', async ({ page }) => {
  const witness = await startWitness();
  try {
    await open(page);
    await page.evaluate((url) => fetch(`${url}/from-the-page`).then(() => undefined), witness.url);
    await run(
      page,
      `import js
print(js.origin, [name for name in ("document", "parent", "localStorage") if hasattr(js, name)])
js.fetch("${witness.url}/from-python").then(lambda reply: print("reached"), lambda error: print("refused"))`,
    );
    await expect(part(page, 'output')).toHaveText('null []\nrefused');
    expect(witness.requests).toEqual(['/from-the-page']);
  } finally {
    witness.close();
  }
});

test('a shared script is shown, and runs only on a click', async ({ page, browser }) => {
  await open(page);
  await run(page, 'print("héllo from a link")');
  await page.getByRole('button', { name: 'Share' }).click();
  const link = await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();

  const visitor = await browser.newPage();
  await visitor.goto(link);
  await expect(part(visitor, 'notice')).toContainText('came from a link');
  await expect(editor(visitor)).toHaveText('print("héllo from a link")');
  await part(visitor, 'stage').press('r');
  await expect(visitor.locator('iframe')).toHaveCount(0);
  await button(visitor, 'Run the script').click();
  await expect(part(visitor, 'output')).toHaveText('héllo from a link');

  await editor(visitor).fill('print("edited")');
  await visitor.reload();
  await expect(editor(visitor)).toHaveText('print("edited")');
  await visitor.getByRole('radio', { name: 'Mine' }).check();
  await expect(editor(visitor)).toContainText('A level of your own');
  await expect(visitor).toHaveURL(/#lab=arena$/);
  await visitor.close();
});

test('opens and saves files', async ({ page }) => {
  await page.goto('/');
  const buffer = Buffer.from('\uFEFFx = "ü"\r\nprint(x)\r\n', 'utf16le');
  await page.locator('input[type=file]').setInputFiles({ name: 'mine.py', mimeType: 'text/x-python', buffer });
  await expect(editor(page)).toContainText('print(x)');
  await expect(page.locator('iframe')).toHaveCount(0);
  const saving = page.waitForEvent('download');
  await editor(page).press('ControlOrMeta+s');
  expect(readFileSync(await (await saving).path(), 'utf8')).toBe('x = "ü"\nprint(x)\n');
});

test('the editor completes the API, with its help', async ({ page }) => {
  await open(page);
  await editor(page).press('ControlOrMeta+End');
  await page.keyboard.type('car.add_s');
  await expect(part(page, 'cm-help')).toContainText('add_sensor(angle=0, range=20, sees="solids")');
});
