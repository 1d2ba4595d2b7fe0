// Plays a game on a clock that the test winds, so that a key held for a second walks the same way on any machine.

import { expect, type Locator, type Page } from '@playwright/test';
import { openArticle, passFrames, write } from './figure-page.js';

const FRAMES_A_SECOND = 10;
const DEAD_ZONE = 0.18;
const RADIANS_A_SECOND = 2.4;
const METRES_A_SECOND = 3;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const PAD = { a: 0, b: 1, x: 2, y: 3 };

export class Game {
  private constructor(
    readonly page: Page,
    readonly figure: Locator,
  ) {}

  static async open(page: Page, lab: string): Promise<Game> {
    await openArticle(page);
    await page.evaluate((step) => {
      const clock = { now: 0, framesLeft: 0, lastFrame: 0 };
      const pad = {
        mapping: 'standard',
        axes: [0, 0, 0, 0],
        buttons: Array.from({ length: 16 }, () => ({ pressed: false, value: 0 })),
      };
      Object.assign(window, { clock, pad });
      navigator.getGamepads = () => [pad];
      window.requestAnimationFrame = (callback) =>
        nextFrame((time) => {
          if (time !== clock.lastFrame && clock.framesLeft > 0) {
            clock.now += step;
            clock.framesLeft--;
          }
          clock.lastFrame = time;
          callback(clock.now);
        });
    }, 1000 / FRAMES_A_SECOND);
    const game = new Game(page, await write(page, `<hit-lab lab="${lab}"></hit-lab>`));
    await expect(game.figure.locator('.reticle')).toBeVisible();
    return game;
  }

  get ledger(): Locator {
    return this.figure.locator('.ledger li');
  }

  async play(seconds: number): Promise<void> {
    await passFrames(this.page, 2);
    await this.page.evaluate(
      (frames) => Object.assign(clock, { framesLeft: frames }),
      Math.round(seconds * FRAMES_A_SECOND),
    );
    await this.page.waitForFunction(() => clock.framesLeft === 0);
    await passFrames(this.page, 2);
  }

  expectValue(id: string) {
    return expect.poll(() => this.figure.evaluate((lab, path) => lab.value(path), id));
  }

  positionOf(name: string): Promise<number[]> {
    return this.figure.evaluate((lab, body) => lab.live.body(body).position, name);
  }

  async pixelOf(name: string): Promise<[number, number]> {
    return this.figure.evaluate((lab, body) => lab.project(lab.live.body(body).position), name);
  }

  async reticle(): Promise<number[]> {
    const { x, y, width, height } = await this.figure.locator('.reticle').boundingBox();
    return [x + width / 2, y + height / 2];
  }

  async holdKey(code: string, seconds: number): Promise<void> {
    await this.page.keyboard.down(code);
    await this.play(seconds);
    await this.page.keyboard.up(code);
    await this.play(0);
  }

  tapKey(code: string): Promise<void> {
    return this.holdKey(code, 0);
  }

  async tapButton(index: number): Promise<void> {
    for (const pressed of [true, false]) {
      await this.page.evaluate(([at, down]) => Object.assign(pad.buttons[at], { pressed: down }), [index, pressed]);
      await this.play(0);
    }
  }

  /** Holds the four raw axes of the gamepad, whose y is down. */
  async tilt(axes: number[], seconds: number): Promise<void> {
    await this.page.evaluate((held) => Object.assign(pad, { axes: held }), axes);
    await this.play(seconds);
    await this.page.evaluate(() => Object.assign(pad, { axes: [0, 0, 0, 0] }));
  }

  /** Pushes a stick for just long enough to go so far right and up, where full tilt goes 1 in a second. */
  async push(stick: 'left' | 'right', right: number, up: number): Promise<void> {
    const length = Math.hypot(right, up);
    if (length < 1e-9) return;
    const seconds = Math.ceil(length * FRAMES_A_SECOND) / FRAMES_A_SECOND;
    const tilt = DEAD_ZONE + ((1 - DEAD_ZONE) * length) / seconds;
    const axes = [(right / length) * tilt, (-up / length) * tilt];
    await this.tilt(stick === 'left' ? [...axes, 0, 0] : [0, 0, ...axes], seconds);
  }

  /** Turns to a point with the right stick. */
  async lookAt(point: number[]): Promise<void> {
    const { position, target } = await this.figure.evaluate((lab) => lab.view);
    const [now, wanted] = [target, point].map((to) => {
      const [x, y, z] = to.map((value, axis) => value - position[axis]);
      return [Math.atan2(x, -z), Math.atan2(y, Math.hypot(x, z))];
    });
    await this.push('right', (wanted[0] - now[0]) / RADIANS_A_SECOND, (wanted[1] - now[1]) / RADIANS_A_SECOND);
  }

  /** Faces a place on the floor, and walks toward it with the left stick. */
  async walkTo(x: number, z: number): Promise<void> {
    await this.lookAt([x, 1.6, z]);
    const from = await this.positionOf('player');
    await this.push('left', 0, Math.hypot(x - from[0], z - from[2]) / METRES_A_SECOND);
  }
}
