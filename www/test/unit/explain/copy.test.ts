import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { fromRoot } from '../../../../scripts/lib/paths.js';
import { compileWithCrate } from '../../../../scripts/lib/rust-program.js';
import { writeJson } from '../../../src/app/tools/copy/json.js';
import { writeRust } from '../../../src/app/tools/copy/rust.js';
import { testCaseOf } from '../../../src/app/tools/copy/test-case.js';
import { writeTypeScript } from '../../../src/app/tools/copy/typescript.js';
import { readCase } from '../../../src/app/tools/paste/reading.js';
import { init, Mesh, World } from '../../../src/core/index.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';

const AWKWARD = 'fn "*/ \\ `x` {found}\u202e 球';
const COMPILE_PATIENCE_MS = 900_000;

const SCENE = `
sphere ball at (-3, 0, 0) radius 0.5 layers (2, 31)
box crate at (0, 0, 0) halfExtents (0.5, 1, 1) rotate (10, 20, 30) scale (1, -2, 1)
capsule pill at (2, 0, 0)
quad sheet at (4, 0, 0) rotate (0, 0, 80)
triangle sail a (5, -1, -1) b (5, -1, 1) c (5, 2, 0)
mesh ring builtin icosphere detail 1 at (7, 0, 0) scale 0.7
mesh twin builtin icosphere detail 1 at (9, 0, 0) rotate (0, 40, 0)
box fitted at (12, 0, 0) collider sphere
plane floor at (0, -3, 0)
ray plain from (-6, 0.1, 0) direction (1, 0, 0)
ray every from (-6, 0.1, 0.05) to (20, 0.2, 0) all
ray filtered from (-6, 0.1, 0) direction (1, 0, 0) mask (0, 31) exclude (ball, crate) backFaces false
ray late from (-6, 0.1, 0) direction (1, 0, 0) minDistance 13 solid false range 1e21
ray nothing from (0, 9, 0) direction (0, 1, 0)
ray none from (0, 9, 0) direction (0, 1, 0) all exclude (ball)
ray short from (0, 9, 0) to (0, 10, 0) minDistance 5
spherecast sweep from (7, 4, 0.1) direction (0, -1, 0) radius 0.3
spherecast sweeps from (-3, 0.1, 0) direction (1, 0, 0) radius 1e-7 all
closest near at (8, 2, 0)
closest far at (8, 20, 0) range 1 mask (2)`;

const SOLIDS = `
cylinder drum at (-2, 0, 0) rotate (0, 0, 30)
cone spike at (0, 0, 0) sensor
hull rock matrix (1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 2, 0, 0, 1)
heightfield dunes at (0, -2, 0) size (9, 3) heights ((0, 0.1, 0), (0.3, 0.7, 0.2))
mesh wrapped builtin knot detail 1 at (5, 0, 0) collider hull
shapecast drop shape hull scale 0.3 rotate (10, 0, 0) from (0.1, 3, 0.2) direction (0, -1, 0)
shapecast drive shape capsule from (-5, 0.1, 0.2) to (9, 0.1, 0) all sensors
overlap blast shape cone radius 3 at (0, 0, 0) sensors exclude (drum)
overlap empty at (0, 9, 0) contained
overlap entered body spike
distance gap between (drum, rock)
move push body (drum) by (5, 0.2, 0.1) skin 0.002 exclude (dunes)`;

let cases = [];
let liveResults = [];
beforeAll(async () => {
  await Promise.all([init(), loadAllKinds()]);
  const awkward = parseScene(SCENE).rename('pill', AWKWARD).rename('filtered', `1 ${AWKWARD}`);
  cases = [awkward, parseScene('ray alone'), parseScene(SOLIDS)].flatMap((scene) => {
    const live = createLiveScene();
    live.update(scene);
    liveResults = [...liveResults, ...Object.values(live.results)];
    return live.queries.map((query) => {
      const testCase = testCaseOf(live, query);
      const places =
        testCase.probes?.slice(1) ??
        testCase.expect?.met ??
        [testCase.expect ?? []].flat().map((found) => found.body ?? found);
      const names = places.map((place) => testCase.bodies[place].name);
      expect(names).toEqual(live.results[query.name].hits.map(({ body }) => body));
      return testCase;
    });
  });
});

/** A copied test that cannot fail would pass here too, so one is given a wrong answer. */
const spoiled = () => ({ ...cases[0], name: 'spoiled', expect: { ...cases[0].expect, distance: 2.5103 } });

function writeProject(name, files) {
  const folder = fromRoot(`.cache/copied-tests/${name}`);
  rmSync(folder, { recursive: true, force: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

test('the cases cover every call, and a name that tries to get out of its quotes', () => {
  expect(new Set(cases.map(({ call }) => call)).size).toBe(10);
  expect(cases[2].name).toBe(`1 ${AWKWARD} hits ${AWKWARD}`);
});

test('the JSON gives its own answer when it is run', () => {
  for (const text of cases.filter(({ bodies }) => bodies[0]?.name !== 'drum').map(writeJson)) {
    const { bodies, call, origin, direction, radius, options, expect: expected } = JSON.parse(text);
    const world = new World();
    const ids = bodies.map(({ name: _, shape, ...pose }) =>
      world.add({ ...pose, shape: shape.type === 'mesh' ? { type: 'mesh', mesh: new Mesh(shape) } : shape }),
    );
    const exclude = options.exclude?.map((place) => ids[place]);
    const given = [direction ? { origin, direction } : origin, radius ?? [], { ...options, exclude }];
    const found = world[call](...given.filter((_, place) => place !== 1 || radius !== undefined));
    const placed = [found ?? []]
      .flat()
      .map((hit) => JSON.parse(JSON.stringify({ ...hit, body: ids.indexOf(hit.body) })));
    expect(placed).toMatchObject([expected ?? []].flat());
  }
});

test('the JSON gives the same results when it is pasted back', () => {
  cases.forEach((testCase, index) => {
    const { ready, problem } = readCase(writeJson(testCase));
    expect(problem).toBeUndefined();
    const live = createLiveScene();
    live.update(parseScene(ready.text));
    const expected = liveResults[index].hits.map(({ body, distance }) => ({
      body,
      distance: expect.closeTo(distance, 7),
    }));
    expect(Object.values(live.results)[0].hits, testCase.name).toMatchObject(expected);
  });
});

test('the TypeScript passes in Vitest', () => {
  const files = [...cases, spoiled()].map((each, index) => [`${index}.test.ts`, writeTypeScript(each)]);
  const config = { resolve: { alias: { hitlab: fromRoot('www/src/core/index.ts') } }, test: { isolate: false } };
  const folder = writeProject('typescript', {
    ...Object.fromEntries(files),
    'vitest.config.mjs': `export default ${JSON.stringify(config)};`,
  });
  const flags = ['run', '--no-file-parallelism', '--reporter=json', '--outputFile=report.json'];
  spawnSync(process.execPath, [fromRoot('node_modules/vitest/vitest.mjs'), ...flags], { cwd: folder });
  const { testResults } = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));
  const outcomes = testResults.flatMap((file) => file.assertionResults.map(({ title, status }) => [title, status]));
  expect(Object.fromEntries(outcomes)).toEqual({
    ...Object.fromEntries(cases.map(({ name }) => [name, 'passed'])),
    spoiled: 'failed',
  });
});

test('the Rust compiles without a warning, and passes against the crate', { timeout: COMPILE_PATIENCE_MS }, () => {
  const modules = [...cases, spoiled()].map((each, index) => [`case${index}.rs`, writeRust(each)]);
  const folder = writeProject('rust', {
    ...Object.fromEntries(modules),
    'cases.rs': modules.map((_, index) => `mod case${index};`).join('\n'),
  });
  const program = compileWithCrate(join(folder, 'cases.rs'), ['--test', '--deny=warnings']);
  const { stdout, stderr } = spawnSync(program, { encoding: 'utf8' });
  expect(stdout, stderr).toContain(`${cases.length} passed; 1 failed`);
  expect(stdout).toContain('::spoiled ... FAILED');
});
