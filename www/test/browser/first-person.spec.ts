import { expect } from '@playwright/test';
import { colorAt, eventsOf, isWarm, swipe, test } from './figure-page.js';
import { Game, PAD, PHONE } from './game-page.js';

test.afterEach(async ({ page }) => expect(await eventsOf(page)).toEqual([]));

test.describe('crosshair', () => {
  test('colours what is in reach, nearest or all, and says why not the rest', async ({ page }) => {
    const game = await Game.open(page, 'crosshair');
    await expect(game.ledger).toContainText([
      /marble 2\.\d m/,
      /crate 3\.\d m/,
      /ball 0\.\d m too far/,
      /stops the ray/,
    ]);
    await expect(game.figure.getByText('From outside')).toBeVisible();
    expect(isWarm(await colorAt(game.figure, await game.positionOf('marble')))).toBe(true);

    await game.figure.getByLabel('Reach').fill('6');
    await game.expectValue('chosen').toBe('marble, crate, ball');
    await game.figure.getByLabel('Nearest').check();
    await game.expectValue('chosen').toBe('marble');
    await game.figure.getByLabel('Reach').fill('1');
    await expect(game.ledger.first()).toContainText('too far');
    expect(isWarm(await colorAt(game.figure, await game.positionOf('marble')))).toBe(false);
  });

  test('is played with a gamepad: glass stops the ray, and a throw lands in the bin', async ({ page }) => {
    const game = await Game.open(page, 'crosshair');
    await game.figure.getByLabel('Reach').fill('10');
    await game.lookAt(await game.positionOf('pill'));
    await expect(game.ledger).toHaveText(['glass stops the ray', 'pill behind the glass']);
    await game.tapButton(PAD.a);
    await game.expectValue('held').not.toContain('pill');

    await game.lookAt(await game.positionOf('crate'));
    await game.tapButton(PAD.a);
    await game.expectValue('held').toBe('crate');
    await game.walkTo(2.8, 3);
    await game.walkTo(2.8, 0);
    await game.lookAt([2.8, 2.4, -5]);
    await game.play(0.5);
    await game.tapButton(PAD.x);
    await game.play(1.5);
    await game.expectValue('binned').toBe('1 of 5');

    await game.figure.getByRole('button', { name: 'Start again' }).click();
    await game.expectValue('binned').toBe('0 of 5');
  });
});

test.describe('aim assist', () => {
  test('shows what each stage did, and finds a key that a plain ray misses', async ({ page }) => {
    const game = await Game.open(page, 'aim-assist');
    await expect(game.ledger).toHaveText([
      /iron key \d+ px$/,
      /brass key \d+ px, wins/,
      'book has no title',
      'gem hidden by the wall',
    ]);
    await expect(game.figure.locator('.popup')).toHaveText('Take the brass key');
    await game.figure.getByLabel('Stage', { exact: true }).press('Home');
    await expect(game.ledger).toHaveText(Array(4).fill(/touched at/));

    await game.figure.getByLabel('Plain ray').check();
    await expect(game.ledger).toHaveText(['table has no title']);
    await expect(game.figure.locator('.popup')).toBeHidden();
  });

  test('is won with a gamepad: the door opens only with the brass key in hand', async ({ page }) => {
    const game = await Game.open(page, 'aim-assist');
    const popup = game.figure.locator('.popup');
    const use = async (name: string, title: string) => {
      await game.lookAt(await game.positionOf(name));
      await expect(popup).toHaveText(title);
      await game.tapButton(PAD.a);
    };
    await use('door', 'Locked: find a key');
    await use('switch', 'Turn the lamp on');
    await use('brass key', 'Take the brass key');
    await use('iron key', 'Take the iron key');
    await use('book', 'Read the book');
    await expect(game.figure.locator('.message')).toContainText('Brass for the door');

    await game.walkTo(2.2, 1.5);
    await use('door', 'Locked: the iron key does not fit');
    await game.walkTo(2.2, -2);
    expect((await game.positionOf('player'))[2]).toBeGreaterThan(-0.5);

    await game.tapButton(PAD.y);
    await game.tapButton(PAD.y);
    await use('door', 'Unlock the door');
    await game.play(0.6);
    await game.walkTo(2.2, -2);
    await use('gem', 'Take the gem');
    await expect(game.figure.getByRole('group', { name: 'Inventory' }).getByRole('button')).toHaveText([
      'brass key',
      'iron key',
      'gem',
    ]);
  });

  test('is played with the keyboard alone, and survives losing its player', async ({ page }) => {
    const game = await Game.open(page, 'aim-assist');
    await page.keyboard.press('Tab');
    await game.tapKey('KeyE');
    await game.expectValue('hand').toBe('brass key');
    await game.holdKey('ArrowRight', 0.2);
    await game.holdKey('ArrowUp', 0.1);
    await game.expectValue('target').toMatch(/door|switch/);

    await game.figure.evaluate((lab) => Object.assign(lab, { scene: lab.scene.remove('player') }) && null);
    await game.holdKey('KeyW', 0.1);
    await expect(game.ledger).toHaveText(['player is not in the scene']);
  });
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a finger pulls, looks and walks', async ({ page }) => {
    const game = await Game.open(page, 'crosshair');
    await game.figure.getByRole('button', { name: 'Pull' }).tap();
    await game.expectValue('held').toBe('marble, crate');
    const [x, y] = await game.reticle();
    await swipe(page, [
      [x, y],
      [x + 80, y],
    ]);
    await expect.poll(() => game.figure.evaluate((lab) => lab.view.target[0])).toBeGreaterThan(1);

    const stick = await game.figure.locator('.stick').boundingBox();
    const session = await page.context().newCDPSession(page);
    await session.send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints: [{ x: stick.x + 52, y: stick.y + 6 }],
    });
    await game.play(0.3);
    expect((await game.positionOf('player'))[2]).toBeLessThan(3.1);
  });

  test('every control can be reached in the playground, however short the screen', async ({ page }) => {
    await page.setViewportSize({ width: 360, height: 600 });
    await page.addInitScript(() => Object.assign(window, { events: [] }));
    await page.goto('./#lab=aim-assist');
    await expect(page.getByRole('button', { name: 'Use', exact: true })).toBeInViewport({ ratio: 0.99 });
    await page.getByRole('button', { name: 'Controls' }).tap();
    await page.getByLabel('Plain ray').tap();
    await expect(page.locator('.ledger li')).toHaveText(['table has no title']);
  });

  test('a finger takes a key and puts it away', async ({ page }) => {
    const game = await Game.open(page, 'aim-assist');
    await game.figure.getByRole('button', { name: 'Use', exact: true }).tap();
    await game.expectValue('hand').toBe('brass key');
    await game.figure.getByRole('button', { name: 'brass key' }).tap();
    await game.expectValue('hand').not.toBe('brass key');
  });
});
