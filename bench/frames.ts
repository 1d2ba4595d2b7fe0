// Drags a ray with a real pointer over heavy scenes, and reports the script time of a frame.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { build } from 'vite';
import { launchChromium } from '../scripts/lib/chromium.js';
import { fromRoot } from '../scripts/lib/paths.js';
import { serveFolder } from '../scripts/lib/serve.js';
import { ISOLATION } from './engines.js';

type FramesPage = typeof import('./frames-page.js');

const WARM_UP_MOVES = 40;
const TIMED_MOVES = 120;

/** The times of each frame, in milliseconds. */
export interface FrameFinding {
  scene: string;
  onProcessor: number[];
  byClock: number[];
  /** Only for the frames that waited for WebGL. */
  waits: number[];
}

/** Gives the processor time of all script since it was last asked, in milliseconds. Other programs cannot stretch it. */
async function processorClock(page: Page): Promise<() => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  let last = 0;
  return async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    const before = last;
    last = 1000 * (metrics.find(({ name }) => name === 'ScriptDuration')?.value ?? Number.NaN);
    return last - before;
  };
}

export async function measureFrames(): Promise<FrameFinding[]> {
  const outDir = fromRoot('.cache/bench-frames');
  const lib = { entry: fromRoot('bench/frames-page.ts'), formats: ['es' as const], fileName: 'page' };
  await build({ configFile: false, logLevel: 'error', build: { outDir, emptyOutDir: true, target: 'es2022', lib } });
  writeFileSync(join(outDir, 'index.html'), '<!doctype html><title>Frames</title>');

  const browser = await launchChromium();
  const server = await serveFolder(outDir, '/', ISOLATION);
  try {
    const page = await browser.newPage({ viewport: { width: 800, height: 500 } });
    await page.goto(server.url);
    const bench = await page.evaluateHandle<FramesPage>("import('./page.js')");
    const names = await bench.evaluate(({ SCENES }) => Object.keys(SCENES) as (keyof typeof SCENES)[]);
    const lap = await processorClock(page);
    const findings: FrameFinding[] = [];
    for (const name of names) {
      const laps: number[] = [];
      const [x, y] = await bench.evaluate(({ show }, scene) => show(scene), name);
      await page.mouse.move(x, y);
      await page.mouse.down();
      for (let move = 0; move < WARM_UP_MOVES + TIMED_MOVES; move++) {
        if (move === WARM_UP_MOVES) await bench.evaluate(({ takeTimes }) => takeTimes());
        await page.mouse.move(x + move / 8, y - 12 * Math.sin(move / 12));
        await bench.evaluate(({ frameDrawn }) => frameDrawn());
        laps.push(await lap());
      }
      const times = await bench.evaluate(({ takeTimes }) => takeTimes());
      await page.mouse.up();
      findings.push({
        scene: name,
        onProcessor: laps.slice(WARM_UP_MOVES),
        byClock: times.map(({ script }) => script),
        waits: times.map(({ waiting }) => waiting).filter(Boolean),
      });
    }
    return findings;
  } finally {
    await browser.close();
    await server.close();
  }
}
