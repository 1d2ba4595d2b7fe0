// The sandbox's time limit, on the test's word and not the clock's: a slow machine stops no good script early.

import { expect, type Locator, type Page } from '@playwright/test';
import { TIME_LIMIT_MS } from '../../src/scripting/sandbox.js';

/** From the next page on, the limit's timer never runs out by itself. */
export async function holdTimeLimit(page: Page): Promise<void> {
  await page.addInitScript((limit) => {
    const held = new Map();
    const { setTimeout: set, clearTimeout: clear } = window;
    window.setTimeout = (callback, delay, ...rest) => {
      if (delay !== limit) return set(callback, delay, ...rest);
      const id = set(() => undefined, 0);
      held.set(id, callback);
      return id;
    };
    window.clearTimeout = (id) => held.delete(id) || clear(id);
    // The arena's worker is also told when to interrupt a script.
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (message, ...rest) {
      postMessage.call(this, message?.allowedMs ? { ...message, allowedMs: Infinity } : message, ...rest);
    };
    window.endTimeLimits = () => {
      for (const callback of held.values()) callback();
      held.clear();
    };
  }, TIME_LIMIT_MS);
}

/** Lets the limit run out on each request, until one is stopped and `notice` shows. */
export async function runOutOfTime(page: Page, notice: Locator): Promise<void> {
  await expect.poll(() => page.evaluate(() => endTimeLimits()).then(() => notice.count())).toBe(1);
}
