// Times `inspect` on three.js levels of a million triangles, from the first call on a page to the first picture.
// It loads dist/, so run `npm run build` and then `npx tsx bench/inspector.ts`.

import type { Page } from '@playwright/test';
import { launchChromium } from '../scripts/lib/chromium.js';
import { fromRoot } from '../scripts/lib/paths.js';
import { serveFolder } from '../scripts/lib/serve.js';

const IMPORTS = {
  three: './node_modules/three/build/three.module.js',
  'hitlab/three': './dist/three.js',
  'hitlab/inspect': './dist/inspect.js',
};
/** Each object is a ball with a geometry of its own. */
const LEVELS = [
  { objects: 1, segments: 708 },
  { objects: 730, segments: 27 },
  { objects: 5000, segments: 11 },
];
const RUNS = 3;

const makeLevel = (objects: number, segments: number) => `(async () => {
  const [THREE, { SceneWorld }, { inspect }] = await Promise.all(${JSON.stringify(Object.keys(IMPORTS))}.map((name) => import(name)));
  const scene = new THREE.Scene();
  const side = Math.ceil(Math.sqrt(${objects}));
  for (let at = 0; at < ${objects}; at++) {
    const ball = new THREE.Mesh(new THREE.SphereGeometry(0.45, ${segments}, ${segments}));
    scene.add(ball.translateX((at % side) - (side - 1) / 2).translateY(Math.floor(at / side) - (side - 1) / 2));
  }
  const camera = new THREE.PerspectiveCamera().translateZ(1.3 * side);
  scene.add(camera).updateMatrixWorld();
  const level = await SceneWorld.from(scene);
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera({ x: 0.01, y: 0.02 }, camera);
  window.timeInspect = async () => {
    const start = performance.now();
    await inspect(level, raycaster);
    return performance.now() - start;
  };
})()`;

/** Other programs stretch the clock's time, but not the processor time of the page's thread. */
async function timeInspect(page: Page): Promise<string> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const milliseconds = await page.evaluate<number>('timeInspect()');
  const { metrics } = await session.send('Performance.getMetrics');
  const busy = 1000 * (metrics.find(({ name }) => name === 'ThreadTime')?.value ?? Number.NaN);
  return `${milliseconds.toFixed(0)} ms (${busy.toFixed(0)} on the processor)`;
}

const browser = await launchChromium();
const server = await serveFolder(fromRoot());
const body = `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
try {
  for (const { objects, segments } of LEVELS) {
    const times: string[] = [];
    for (let run = 0; run < RUNS; run++) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      await page.goto(`${server.url}package.json`);
      await page.setContent(body);
      await page.evaluate(makeLevel(objects, segments));
      times.push(await timeInspect(page));
      await page.close();
    }
    const triangles = objects * 2 * segments * (segments - 1);
    console.log(`Opening the inspector on ${triangles} triangles in ${objects} of three's meshes: ${times.join(', ')}`);
  }
} finally {
  await browser.close();
  await server.close();
}
