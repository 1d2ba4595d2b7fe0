// Times `inspect` on three.js levels of a million triangles, from the first call on a page to the first picture.

import type { Page } from '@playwright/test';
import { buildBundles } from '../scripts/build/package.js';
import { launchChromium } from '../scripts/lib/chromium.js';
import { fromRoot } from '../scripts/lib/paths.js';
import { serveFolder } from '../scripts/lib/serve.js';

/** The quickest of the runs on one level. */
export interface InspectorFinding {
  meshes: number;
  triangles: number;
  milliseconds: number;
  /** The part of that for which the page's thread was on the processor. Other programs cannot stretch it. */
  busyMilliseconds: number;
}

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

async function timeInspect(page: Page): Promise<Pick<InspectorFinding, 'milliseconds' | 'busyMilliseconds'>> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const milliseconds = await page.evaluate<number>('timeInspect()');
  const { metrics } = await session.send('Performance.getMetrics');
  const busyMilliseconds = 1000 * (metrics.find(({ name }) => name === 'ThreadTime')?.value ?? Number.NaN);
  return { milliseconds, busyMilliseconds };
}

export async function measureInspector(): Promise<InspectorFinding[]> {
  // The page loads dist/, as a game would.
  await buildBundles();
  const browser = await launchChromium();
  const server = await serveFolder(fromRoot());
  const body = `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
  try {
    const findings: InspectorFinding[] = [];
    for (const { objects, segments } of LEVELS) {
      const runs = [];
      for (let run = 0; run < RUNS; run++) {
        const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
        await page.goto(`${server.url}package.json`);
        await page.setContent(body);
        await page.evaluate(makeLevel(objects, segments));
        runs.push(await timeInspect(page));
        await page.close();
      }
      const [best] = runs.sort((a, b) => a.milliseconds - b.milliseconds);
      findings.push({ meshes: objects, triangles: objects * 2 * segments * (segments - 1), ...best });
    }
    return findings;
  } finally {
    await browser.close();
    await server.close();
  }
}
