import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { entries } from '../../../scripts/build/entries.js';
import { filesUnder, fromRoot, root } from '../../../scripts/lib/paths.js';
import { lend, shell, test } from './packed.js';

function runInNode(script: string, project: string): string {
  writeFileSync(join(project, 'script.js'), script);
  return shell('node script.js', project).trim();
}

test('publint and are-the-types-wrong pass', ({ packed }) => {
  expect(shell(`publint run "${packed.tarball}" --strict`, root)).toContain('All good');
  expect(shell(`attw "${packed.tarball}"`, root)).toContain('hitlab/formats');
});

test('no file holds a path of the machine that built it', ({ packed }) => {
  const folder = join(packed.project(), 'node_modules/hitlab');
  const files = filesUnder(folder);
  expect(files).toEqual(expect.arrayContaining(['dist/hitlab.js', 'dist/THIRD-PARTY-LICENSES.md', 'site/index.html']));
  expect(files.filter((file) => readFileSync(join(folder, file)).includes(fromRoot('www')))).toEqual([]);
});

test('every entry loads in Node without touching a DOM', ({ packed }) => {
  const project = packed.project();
  lend('three', project);
  const script = `
    await import('three');
    const touched = [];
    for (const name of ['document', 'window']) Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
    for (const entry of ${JSON.stringify(entries.map(({ specifier }) => specifier))}) await import(entry);
    console.log(JSON.stringify(touched));`;
  expect(runInNode(script, project)).toBe('[]');
});

test('the entries share one core', ({ packed }) => {
  const script = `
    import { HitlabError } from 'hitlab';
    import { loadMesh } from 'hitlab/formats';
    console.log(await loadMesh(new Uint8Array(), { name: 'empty.obj' }).catch((error) => error instanceof HitlabError));`;
  expect(runInNode(script, packed.project())).toBe('true');
});

const TYPED_USE = `
  import { type Hit, init, Mesh, World } from 'hitlab';
  import { loadMesh } from 'hitlab/formats';
  import { inspect } from 'hitlab/inspect';
  import 'hitlab/element';

  await init();
  const world = new World();
  world.add({ shape: { type: 'mesh', mesh: new Mesh(await loadMesh(new Uint8Array(), { name: 'part.stl' })) } });
  export const hit: Hit | null = world.raycast({ origin: [0, 0, 0], direction: { x: 1, y: 0, z: 0 } });
  inspect(world, { type: 'linecast', from: [0, 0, 0], to: [1, 0, 0] });
  export const text: string | undefined = document.querySelector('hit-lab')?.text;
  // @ts-expect-error
  world.add({ shape: { type: 'sphere' } });
  // @ts-expect-error
  loadMesh(7);`;

test("hitlab/three speeds up the user's own copy of three.js, with types", ({ packed }) => {
  const project = packed.project();
  lend('three', project);
  lend('@types/three', project);
  const script = `
    import { accelerate } from 'hitlab/three';
    import { BoxGeometry, Mesh, Raycaster, Vector3 } from 'three';
    const box = new Mesh(new BoxGeometry(2, 2, 2, 8, 8, 8));
    await accelerate(box);
    const [hit] = new Raycaster(new Vector3(0.1, 0.2, 5), new Vector3(0, 0, -1)).intersectObject(box);
    console.log(box.raycast !== Mesh.prototype.raycast, hit.distance);`;
  writeFileSync(join(project, 'main.ts'), script);
  shell('tsc main.ts --strict --skipLibCheck --module nodenext --target es2022', project);
  expect(shell('node main.js', project).trim()).toBe('true 4');
});

for (const [module, moduleResolution] of [
  ['nodenext', 'nodenext'],
  ['esnext', 'bundler'],
]) {
  test(`the types stand alone under ${moduleResolution} resolution`, ({ packed }) => {
    const project = packed.project();
    const compilerOptions = { module, moduleResolution, target: 'es2022', strict: true, noEmit: true, types: [] };
    writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['main.ts'] }));
    writeFileSync(join(project, 'main.ts'), TYPED_USE);
    expect(shell('tsc', project)).toBe('');
  });
}
