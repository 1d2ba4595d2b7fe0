// examples/game, built from the packed tarball and played. Each fault is planted in it, and read in the inspector.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { build, createServer } from 'vite';
import { fromRoot } from '../../../scripts/lib/paths.js';
import { lend, type Packed, shell, test } from './packed.js';

test.use({ viewport: { width: 1000, height: 560 } });

const insideOf = (page: Page) => page.frameLocator('iframe[title="hitlab inspector"]');
const causesOf = (page: Page) => insideOf(page).getByRole('list', { name: 'Causes' }).getByRole('listitem');

let problems: string[];

test.beforeEach(({ page }) => {
  problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('request', (request) => /^https?:\/\/(?!127\.0\.0\.1)/.test(request.url()) && problems.push(request.url()));
});

test.afterEach(() => expect(problems).toEqual([]));

/** The example, with its variables in reach, and a way to swap its conversion of the pointer. */
function gameProject(packed: Packed): string {
  const project = packed.project('game');
  for (const name of ['three', '@gltf-transform/core']) lend(name, project);
  const main = join(project, 'main.js');
  const source = readFileSync(main, 'utf8').replace(
    'setFromCamera(place,',
    'setFromCamera(window.slip?.(pointer) ?? place,',
  );
  writeFileSync(main, `${source}\nwindow.game = { THREE, canvas, renderer, camera, stage, hero, level, raycaster };`);
  return project;
}

async function pointAt(page: Page, name: string): Promise<void> {
  const [x, y] = await page.evaluate((wanted) => {
    const { THREE, stage, camera, canvas } = game;
    const middle = new THREE.Box3().setFromObject(stage.getObjectByName(wanted)).getCenter(new THREE.Vector3());
    const { x, y } = middle.project(camera);
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [left + ((x + 1) * width) / 2, top + ((1 - y) * height) / 2];
  }, name);
  await page.mouse.move(x, y);
}

async function startAndPickCrate(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await page.waitForFunction(() => window.game?.hero.position.y > 0 && game.hero.position.y < 0.46);
  await pointAt(page, 'crate-1');
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.getByLabel('Picked')).toHaveText('Picked crate-1');
}

/** What is planted just before the game hears the key, what undoes it, and the first cause that must show. */
const FAULTS: [plant: string, mend: string, cause: RegExp][] = [
  ['', '', /^Hit crate-1 "crate-1" is hit first/],
  [
    'crate.geometry = new THREE.PlaneGeometry(3, 3).rotateY(Math.PI); level.sync()',
    'crate.geometry = stage.getObjectByName("crate-2").geometry; level.sync()',
    /^Back face crate-1 .*material\.side is FrontSide/,
  ],
  ['crate.layers.set(3)', 'crate.layers.set(0)', /^Layers crate-1 .*raycaster\.layers\.enable\(3\)/],
  ['raycaster.near = 30', 'raycaster.near = 0', /^Too near crate-1 .*raycaster\.near \(30\)/],
  ['raycaster.far = 2', 'raycaster.far = Infinity', /^Too far crate-1 .*raycaster\.far \(2\)/],
  [
    'crate.position.y += 5; crate.updateMatrixWorld(); crate.position.y -= 5',
    '',
    /^Stale matrix crate-1 .*updateMatrixWorld/,
  ],
  [
    'crate.geometry.boundingSphere.center.y += 9',
    'crate.geometry.computeBoundingSphere()',
    /^Stale bounds crate-1 .*computeBoundingSphere/,
  ],
  ['crate.removeFromParent()', 'stage.add(crate)', /^Not in scene .*"crate-1" is not in the scene/],
  [
    'rock.position.lerpVectors(camera.position, crate.position.clone().setY(0.45), 0.5); rock.updateMatrixWorld()',
    'rock.position.set(2, 0, 2)',
    /^Blocked crate-1 .*"rock-1" is [\d.]+ nearer/,
  ],
  [
    'crate.position.x -= 2; crate.updateMatrixWorld()',
    'crate.position.x += 2',
    /^Missed crate-1 .*is missed by 1\.\d+/,
  ],
  [
    'window.slip = (e) => ({ x: 2 * e.clientX / innerWidth - 1, y: 1 - 2 * e.clientY / innerHeight })',
    'delete window.slip',
    /^Canvas offset +The canvas does not fill the window/,
  ],
  [
    'window.slip = (e) => ({ x: 2 * e.offsetX / canvas.clientWidth - 1, y: 2 * e.offsetY / canvas.clientHeight - 1 })',
    'delete window.slip',
    /^y not flipped/,
  ],
  [
    `renderer.setPixelRatio(0.5);
     window.slip = (e) => ({ x: 2 * e.offsetX / canvas.width - 1, y: 1 - 2 * e.offsetY / canvas.height })`,
    'delete window.slip',
    /^Pixel ratio .*pixel ratio of 0\.5/,
  ],
  ['camera.position.x += 1', '', /^Stale camera +The camera has moved/],
];

function run(page: Page, code: string, when?: 'keydown'): Promise<void> {
  return page.evaluate(`{
    const { THREE, canvas, renderer, camera, stage, level, raycaster } = game;
    const crate = (window.crate ??= stage.getObjectByName('crate-1'));
    const rock = stage.getObjectByName('rock-1');
    const act = () => { ${code} };
    ${when ? `addEventListener('${when}', act, { capture: true, once: true })` : 'act()'};
  }`);
}

test('the game is played, and the inspector names each fault that is planted', async ({ page, packed, serve }) => {
  test.slow();
  const project = gameProject(packed);
  shell('npm run build', project);
  await startAndPickCrate(page, await serve(join(project, 'dist')));
  // Shadows are most of a frame's cost without a GPU.
  await run(page, 'renderer.shadowMap.autoUpdate = false');

  for (const [plant, mend, cause] of FAULTS) {
    await run(page, plant, 'keydown');
    await page.keyboard.press('i');
    await expect(causesOf(page).first()).toHaveText(cause);
    await page.keyboard.press('Escape');
    await expect(page.locator('iframe')).toHaveCount(0);
    await run(page, mend);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  }

  await expect(page.getByLabel('Score')).toHaveText('0 of 7 coins');
  await page.keyboard.down('d');
  await page.waitForFunction(() => game.hero.position.x > 1);
  await page.keyboard.up('d');
  await expect(page.getByLabel('Score')).toHaveText(/^[12] of 7 coins/);
});

test("under Vite's dev server, any object that is selected gets three's cause", async ({ page, packed }) => {
  const root = gameProject(packed);
  shell('node make-level.js', root);
  const server = await createServer({
    root,
    configFile: false,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0 },
  });
  try {
    await server.listen();
    await startAndPickCrate(page, server.resolvedUrls.local[0]);
    await run(page, 'rock.layers.set(2)');
    await page.keyboard.press('i');
    await expect(causesOf(page)).toHaveText([/^Hit crate-1/, /The ray is the true one/]);
    // The game runs on, and the answer is still about the moment of the call.
    await run(page, 'rock.layers.set(0)');
    await insideOf(page).getByLabel('Find by name').fill('rock-1');
    await insideOf(page).getByRole('list', { name: 'Things in the scene' }).getByRole('button').click();
    await expect(causesOf(page).first()).toHaveText(/^Layers rock-1/);
  } finally {
    await server.close();
  }
});

test('under webpack, with no configuration and no three.js', async ({ page, packed, serve }) => {
  const project = packed.project('webpack');
  const script = `
    import { init, World } from 'hitlab';
    import { inspect } from 'hitlab/inspect';
    await init();
    const world = new World();
    world.add({ shape: { type: 'sphere', radius: 1 }, name: 'ball' });
    inspect(world, { type: 'raycast', origin: [-4, 1.5, 0], direction: [1, 0, 0] });`;
  writeFileSync(join(project, 'src/index.js'), script);
  expect(shell('npm run build', project)).not.toMatch(/Critical dependency|Module not found/);
  await page.goto(await serve(project));
  await expect(insideOf(page).getByRole('list', { name: 'Verdicts' })).toHaveText(/Missed ball passes 0.5/);
});

const FIBER_APP = `
  import { Canvas, useThree } from '@react-three/fiber';
  import { accelerate } from 'hitlab/three';
  import { createElement as h, StrictMode, useEffect, useState } from 'react';
  import { createRoot } from 'react-dom/client';

  function Accelerate() {
    const state = useThree();
    useEffect(() => {
      const pending = accelerate(state.scene);
      pending.then(() => (window.three = state));
      return () => pending.then((acceleration) => acceleration.dispose());
    }, [state.scene]);
    return null;
  }

  function App() {
    const [step, setStep] = useState(0);
    window.setStep = setStep;
    window.clicks ??= [];
    const onClick = ({ object, eventObject, faceIndex, distance }) =>
      clicks.push({ name: object.name, by: eventObject.name, faceIndex, distance });
    const ball = (name, radius, props) => h('mesh', { name, key: name, ...props }, h('sphereGeometry', { args: [radius, 48, 48] }));
    return h(Canvas, { frameloop: 'demand', onPointerMissed: () => clicks.push('missed') },
      location.search === '?fast' && h(Accelerate),
      h('group', { name: 'pair', onClick }, ball('front', step > 0 ? 0.2 : 1), step < 3 && ball('back', 2, { position: [0, 0, -4] })),
      step > 1 && ball('late', 0.8, { position: [0, 0, 2], onClick }),
    );
  }

  createRoot(document.querySelector('main')).render(h(StrictMode, null, h(App)));`;

test('react-three-fiber gives the same clicks after accelerate, as its scene changes', async ({
  page,
  packed,
  serve,
}) => {
  const project = packed.project();
  for (const name of ['react', 'react-dom', 'three', '@react-three/fiber']) lend(name, project);
  writeFileSync(join(project, 'main.js'), FIBER_APP);
  writeFileSync(
    join(project, 'index.html'),
    '<!doctype html><main style="height: 400px"></main><script type="module" src="main.js"></script>',
  );
  shell('vite build --base ./', project);
  const url = await serve(join(project, 'dist'));

  const play = async (search: string) => {
    await page.goto(url + search);
    await page.waitForFunction(
      () => document.querySelector('canvas')?.height === 400 && (!location.search || window.three),
    );
    for (const step of [0, 1, 2, 3]) {
      await page.evaluate((next) => setStep(next), step);
      // React renders the page, then the canvas's own tree, and then a frame places the objects.
      for (let frame = 0; frame < 6; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
      await page.mouse.click(527, 219);
      await page.mouse.click(40, 40);
    }
    return page.evaluate(() => clicks);
  };
  const plain = await play('');
  const names = ['front', 'back', 'missed', 'back', 'missed', 'late', 'back', 'missed', 'late', 'missed'];
  expect(plain.map((click) => click.name ?? click)).toEqual(names);
  expect(await play('?fast')).toEqual(plain);
  const isFast = (mesh) => mesh.raycast !== Object.getPrototypeOf(mesh).raycast;
  expect(
    await page.evaluate(`['front', 'late'].map((name) => three.scene.getObjectByName(name)).map(${isFast})`),
  ).toEqual([true, true]);
});

test('a program that imports only sceneText is bundled without the playground', async ({ packed }) => {
  const root = packed.project();
  const input = join(root, 'main.js');
  writeFileSync(input, "import { sceneText } from 'hitlab/inspect'; globalThis.sceneText = sceneText;");
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input } },
  });
  const code = output.map((chunk) => chunk.code).join('');
  expect(code).toContain('meshdata');
  expect(code).not.toContain('Back to the game');
});

test('the manual has the example as it is', () => {
  const read = (path: string) => readFileSync(fromRoot(path), 'utf8');
  expect(read('docs/guides/inspect-a-game.md')).toContain(read('examples/game/main.js'));
});
