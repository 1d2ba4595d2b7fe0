import { readFileSync } from 'node:fs';
import { PerspectiveCamera, Raycaster, Vector3 } from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { type Answers, readCase } from '../../../src/app/tools/paste/reading.js';
import { init } from '../../../src/core/index.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

const UNITY_RAY = 'Origin: (0.00, 1.00, -10.00), Dir: (0.00, 0.00, 1.00)\n';
const LOOK = 'ray look from (0, 1, 10) direction (0, 0, -1)';
const FORWARD = 'ray look from (0, 1, -10) direction (0, 0, 1)';
const PILL = 'capsule pill at (0, 1, 0) radius 0.5 halfHeight 0.5';
const CRATE = 'box crate at (0, 0, 0) halfExtents (1, 1, 1)';
const YAW_45 = 'quat (0, 0.383, 0, 0.924)';

/** The scene's lines to three decimals, or else what stands in its way. */
function outcomeOf(text: string, engine?: Answers['engine']): string {
  const { ready, problem, rows, axes } = readCase(text, { roles: new Map(), engine });
  if (ready) return ready.text.trim().replace(/-?\d+\.\d+(e-\d+)?/g, (number) => String(+Number(number).toFixed(3)));
  const asked = rows.filter(({ isQuestion }) => isQuestion).map(({ value }) => value.text);
  return problem ?? `asks ${[...asked, ...(axes ? [] : ['the engine'])].join(' and ')}`;
}

describe('the sample logs', () => {
  const logs = readFileSync(new URL('fixtures/logs.txt', import.meta.url), 'utf8')
    .split(/^#### /m)
    .slice(1)
    .map((entry) => entry.split(/\n(.*)/s));
  const expected = [
    'box crate at (0, 1, 5) halfExtents (2, 0.5, 0.5)\nray look from (1.5, 1, -10) direction (0, 0, 1)',
    `sphere ball at (0, 1, 0) radius 1\n${FORWARD} range 5`,
    'box crate at (0, 0, 0) halfExtents (1, 1, 1)\nray look from (0, 10, 0) direction (0, -1, 0)',
    'box crate at (1, 2, -3) halfExtents (2, 0.5, 0.5) quat (0, -0.383, 0, 0.924)',
    'asks the engine',
    `box crate at (0, 1, 5) halfExtents (2, 0.5, 0.5) ${YAW_45}`,
    `box crate at (0, 1, 0) halfExtents (2, 0.5, 0.5) ${YAW_45}\nray look from (0, 1, -10) to (0, 1, 10)`,
    FORWARD,
    `box crate at (1, 0, 0) halfExtents (2, 0.5, 0.5) ${YAW_45}\n${FORWARD}`,
    `${FORWARD} range 50 minDistance 2`,
  ];
  test.each(logs.map(([title, text], index) => [title, text, expected[index]]))('%s', (_, text, outcome) => {
    expect(outcomeOf(text)).toBe(outcome);
  });

  test("JsonUtility's angles turn in Unity's order once the engine is known", () => {
    const box = 'box crate at (0, 1, -5) halfExtents (2, 0.5, 0.5) quat (-0.239, -0.37, -0.099, 0.892)';
    expect(outcomeOf(logs[4][1], 'Unity')).toBe(`${box}\n${LOOK}`);
  });

  test.each(logs)('every digit outside a word is marked: %s', (_, text) => {
    const { marks } = readCase(text);
    const unmarked = [...text.matchAll(/(?<!\w)\d/g)].filter(
      ({ index }) => !marks.some(({ start, end }) => start <= index && index < end),
    );
    expect(unmarked).toEqual([]);
  });
});

// biome-ignore format: a table
test.each([
  ['maxDist: 10', `${LOOK} range 10`],
  ['gun.range: 10', `${LOOK} range 10`],
  ['Max Distance = 10f;', `${LOOK} range 10`],
  ['m_MaxRayLength 1e1', `${LOOK} range 10`],
  ['maxDistance: Infinity', LOOK],
  ['range: 1,000.5', `${LOOK} range 1000.5`],
  ['range: 2,5', `${LOOK} range 2.5`],
  ['sphere.center: (0, 1, 0) sphere.radius: 0.5', `sphere ball at (0, 1, 0) radius 0.5\n${LOOK}`],
  ['sphere.radius: 0.5\nsphere.center: (0, 1, 0)', `sphere ball at (0, 1, 0) radius 0.5\n${LOOK}`],
  ['center: (0, 1, 0) radius: 1.5m', `sphere ball at (0, 1, 0) radius 1.5\n${LOOK}`],
  ['center: (0, 1, 0) radius: 150 cm', `sphere ball at (0, 1, 0) radius 1.5\n${LOOK}`],
  ['Sphere at (0, 1, 0), diameter 3.', `sphere ball at (0, 1, 0) radius 1.5\n${LOOK}`],
  ['position (0, 1, 0) radius 0.5 lossyScale (3, 3, 3)', `sphere ball at (0, 1, 0) radius 1.5\n${LOOK}`],
  ['center (0, 1, 0) size (1, 2, 3) localScale (2, 2, -2)', `box crate at (0, 1, 0) halfExtents (1, 2, 3)\n${LOOK}`],
  ['scale 2 center (0, 1, 0) extents (1, 2, 3)', `box crate at (0, 1, 0) halfExtents (2, 4, 6)\n${LOOK}`],
  ['SphereCast radius: 0.3 maxDistance: 4', 'spherecast sweep from (0, 1, 10) direction (0, 0, -1) range 4 radius 0.3'],
  ['[12:30:01] frame 812 id=7 took 3ms (at Assets/Gun.cs:41)', LOOK],
  ['hit.point: (0, 1, 0)\nhit.normal: (0, 0, -1)\nhit.distance: 10', LOOK],
  ['point (0, 1, 0) normal (0, 0, -1) distance 10', LOOK],
  ['camera position (5, 5, 5)', LOOK],
  ['sphere.radius: 0.5', 'asks 0.5'],
  ['center (0, 1, 0) sqrRadius 4', 'asks (0, 1, 0) and 4'],
  ['center (0, 1, 0) radius 2yd', 'asks 2yd'],
  ['cx=1 cy=2 cz=3 r=1', `sphere ball at (1, 2, -3) radius 1\n${LOOK}`],
  ['\x1b[2m2025-01-31T09:15:00.123Z\x1b[0m \x1b[32mINFO\x1b[0m range: \x1b[33m10\x1b[39m', `${LOOK} range 10`],
  ['spread: 10', 'asks 10'],
  ['no hit, distance 10', 'asks 10'],
  ['aim (0.5, 0.25)', 'asks (0.5, 0.25)'],
  ['Cylinder center (0, 1, 0) radius 0.5 height 2', 'asks (0, 1, 0) and 0.5 and 2'],
  ['Capsule center (0, 1, 0) radius 0.5 height 2', `${PILL}\n${LOOK}`],
  ['CapsuleCollider:\n  m_Radius: 0.5\n  m_Height: 2\n  m_Direction: 1\n  m_Center: {x: 0, y: 1, z: 0}', `${PILL}\n${LOOK}`],
  ['Capsule center (0, 1, 0) radius 0.5 height 2 direction 0', `${PILL} quat (0, 0, -0.707, 0.707)\n${LOOK}`],
  ['Capsule center (0, 1, 0) radius 0.5 height 0.6', `capsule pill at (0, 1, 0) radius 0.5 halfHeight 0\n${LOOK}`],
  ['Capsule position (0, 1, 0) scale (2, 1, 2) radius 0.25 height 2', `${PILL}\n${LOOK}`],
  ['Capsule position (0, 1, 0) radius 0.5 height 2\nCenter: (0, 0, 0), Extents: (1, 1, 1)', `${PILL}\n${CRATE}\n${LOOK}`],
  ['Capsule point1 (0, 1.5, 0) point2 (0, 0.5, 0) radius 0.5', `${PILL}\n${LOOK}`],
  ['Capsule center (0, 1, 0) radius 0.5 halfHeight 1', 'asks 1'],
  ['Capsule center (0, 1, 0) radius 0.5', expect.stringContaining('needs a height')],
  ['Capsule center (0, 1, 0) radius 0.5 height 2 direction 3', expect.stringContaining('axis is 0, 1 or 2')],
  ['BoxCast halfExtents (1, 1, 1)', 'shapecast sweep from (0, 1, 10) direction (0, 0, -1) shape box halfExtents (1, 1, 1)'],
  ['center: (NaN, 1.00, 0.00) radius: 1', expect.stringContaining('Sphere centre is NaN')],
  ['center: (0, 1, 0) radius: -nan(ind)', expect.stringContaining('Sphere radius is NaN')],
  ['center: (-Infinity, 1, 0) radius: 1', expect.stringContaining('Sphere centre is -Infinity')],
  ['range: 1,000', expect.stringContaining('Write 1.000 or 1000')],
  ['center (0, 1, 0) radius 1 scale (1, 2, 1)', expect.stringContaining('uneven scale')],
  ['end (5, 5, 5)', expect.stringContaining('does not lead to its end')],
])('after a ray from Unity: %s', (text, outcome) => {
  expect(outcomeOf(UNITY_RAY + text)).toEqual(outcome);
});

// biome-ignore format: a table
test.each([
  ['THREE.Ray origin.x=0 origin.y=1 origin.z=-10, dx: 0, dy: 0, dz: 1', FORWARD],
  ['LogTemp: Start V(X=-400.00) End V(0)', 'ray look from (-400, 0, 0) to (0, 0, 0)'],
  ['1.000000,2.000000,3.000000|0.000000,0.000000,0.000000|2.000000,4.000000,6.000000', 'box crate at (1, 3, 2) halfExtents (1, 3, 2)'],
  ['bBlockingHit:True Time:0.5 Location:X=1.0 Y=0.0 Z=0.0 ImpactNormal:X=1.0 Y=0.0 Z=0.0 TraceStart:X=2.0 Y=0.0 Z=0.0 TraceEnd:X=0.0 Y=0.0 Z=0.0', 'ray look from (2, 0, 0) to (0, 0, 0)'],
  ['from (0, 1, 5) to (0, 1, -5)\n{ "position": (0, 1, 1), "normal": (0, 0, 1), "face_index": -1, "collider_id": 2714, "collider": Wall:<StaticBody3D#2714>, "shape": 0, "rid": RID(41) }', 'ray look from (0, 1, 5) to (0, 1, -5)'],
  ['Ray { origin: Vec3(0.0, 1.0, -10.0), dir: Vec3(0.0, 0.0, 2.0) } max_toi: 4.0_f32', 'ray look from (0, 1, -10) direction (0, 0, 2) range 8'],
  ['[src/main.rs:12:5] Aabb3d { min: Vec3A(-1.0, 0.0, -1.0), max: Vec3A(1.0, 2.0, 1.0) }', 'box crate at (0, 1, 0) halfExtents (1, 1, 1)'],
  ['Sphere { center: Vec3(9.0, 0.0, 0.0), radius: 1.0 }\nTransform { translation: Vec3(0.0, 1.0, 5.0), scale: Vec3(2.0, 1.0, 1.0) }\nCuboid { half_size: Vec3(2.0, 0.5, 0.5) }', 'sphere ball at (9, 0, 0) radius 1\nbox crate at (0, 1, 5) halfExtents (4, 0.5, 0.5)'],
  ['Transform { translation: Vec3(0.0, 1.0, 5.0), scale: Vec3(2.0, 2.0, 2.0) } Sphere { radius: 0.5 }', 'sphere ball at (0, 1, 5) radius 1'],
  ['Triangle3d { vertices: [Vec3(0.0, 0.0, 0.0), Vec3(1.0, 0.0, 0.0), Vec3(0.0, 1.0, 0.0)] }', 'triangle face a (0, 0, 0) b (1, 0, 0) c (0, 1, 0)'],
  ['{"center":{"x":0,"y":1,"z":5},"halfSize":{"x":1,"y":1,"z":1},"rotation":{"w":0.924,"x":0,"y":0.383,"z":0}}', `box crate at (0, 1, 5) halfExtents (1, 1, 1) ${YAW_45}`],
  ['{"center":{"x":null,"y":1,"z":5},"radius":1}', expect.stringContaining('is NaN')],
  ['camera position: Vector3 {x: 0, y: 1, z: -10}\ncamera direction: Vector3 {x: 0, y: 0, z: 1}', FORWARD],
  ["{ type: 'linecast', from: [0, 1, -10], to: [0, 1, 0] }", 'ray look from (0, 1, -10) to (0, 1, 0)'],
  ['{"type":"sphereCastAll","origin":[0,1,-10],"direction":[0,0,1],"radius":0.5,"options":{"minDistance":1,"maxDistance":9,"backFaces":false,"solid":false,"mask":6}}', 'spherecast sweep from (0, 1, -10) direction (0, 0, 1) range 9 radius 0.5 minDistance 1 mask (1, 2) backFaces false solid false all'],
  ["{ origin: [0, 1, -10], direction: [0, 0, 1], radius: 2, type: 'sphereCast' }", 'spherecast sweep from (0, 1, -10) direction (0, 0, 1) radius 2'],
])('%s', (text, outcome) => {
  expect(outcomeOf(text)).toEqual(outcome);
});

test('brackets of any depth are survived', () => {
  expect(outcomeOf(`${'a('.repeat(9000)}origin (1, 2, 3)`)).toBe('asks the engine');
});

test("a raycaster is read without its camera's numbers", () => {
  const raycaster = new Raycaster(new Vector3(0, 1, -10), new Vector3(0, 0, 1));
  raycaster.camera = new PerspectiveCamera(50, 1, 12, 13);
  raycaster.camera.position.set(4, 5, 6);
  raycaster.camera.updateMatrixWorld();
  const text = JSON.stringify(raycaster);
  expect(outcomeOf(text)).toBe(FORWARD);
  expect(outcomeOf(JSON.stringify(raycaster, null, 2))).toBe(FORWARD);
  const used = readCase(text).marks.filter(({ state }) => state === 'used');
  expect(used.map(({ start, end }) => text.slice(start, end))).toEqual(['0', '1', '-10', '0', '0', '1', '0']);
});

const SWEEP = 'shapecast sweep from (0, 1, 10) direction (0, 0, -1) range 20';
const BOX_SWEEP = `${SWEEP} shape box halfExtents (0.5, 1, 2)`;
const CAPSULE_SWEEP = `${SWEEP} radius 0.4 shape capsule halfHeight 0.5`;
const BOUNDS = '\nCenter: (0.00, 0.00, 0.00), Extents: (1.00, 1.00, 1.00)';

test.each([
  [
    `BoxCast center=(0.00, 1.00, -10.00) halfExtents=(0.50, 1.00, 2.00) direction=(0.00, 0.00, 1.00) orientation=(0.00000, 0.38268, 0.00000, 0.92388) maxDistance=20${BOUNDS}`,
    `${CRATE}\n${BOX_SWEEP} quat (0, -0.383, 0, 0.924)`,
  ],
  [
    `BoxCast\ncenter: (0, 1, -10)\nhalfExtents: (0.5, 1, 2)\ndirection: (0, 0, 1)\nmaxDistance: 20${BOUNDS}`,
    `${CRATE}\n${BOX_SWEEP}`,
  ],
  [`center (0, 1, -10) halfExtents (0.5, 1, 2) direction (0, 0, 1) maxDistance 20${BOUNDS}`, `${CRATE}\n${BOX_SWEEP}`],
  [`${BOUNDS}\nBoxCast origin (0, 1, -10) size (1, 2, 4) dir (0, 0, 1) distance 20`, `${CRATE}\n${BOX_SWEEP}`],
  [
    'Physics.BoxCast(new Vector3(0f, 1f, -10f), new Vector3(0.5f, 1f, 2f), new Vector3(0f, 0f, 1f), out hit, Quaternion.Euler(0f, 45f, 0f), 20f)',
    `${BOX_SWEEP} quat (0, -0.383, 0, 0.924)`,
  ],
  [
    `CapsuleCast point1=(0.00, 0.50, -10.00) point2=(0.00, 1.50, -10.00) radius=0.4 direction=(0.00, 0.00, 1.00) maxDistance=20${BOUNDS}`,
    `${CRATE}\n${CAPSULE_SWEEP}`,
  ],
  [
    'Physics.CapsuleCast(new Vector3(0f, 1.5f, -10f), new Vector3(0f, 0.5f, -10f), 0.4f, new Vector3(0f, 0f, 1f), 20f)',
    CAPSULE_SWEEP,
  ],
  [
    'CapsuleCast p1 (0, 0.5, -10) p2 (0, 1.5, -10) r 0.4 dir (0, 0, 1) dist 20\nhit point (0, 1, -1) normal (0, 0, -1) distance 8.6\nCapsule center (0, 1, 0) radius 0.5 height 2',
    `${PILL}\n${CAPSULE_SWEEP}`,
  ],
  [
    'CapsuleCast point1 (0, 1, -9.5) point2 (0, 1, -10.5) radius 0.4 direction (0, 0, 1) maxDistance 20',
    `${CAPSULE_SWEEP} quat (0.707, 0, 0, 0.707)`,
  ],
  ['CapsuleCast point1 (0, 1, -10) radius 0.4 direction (0, 0, 1)', expect.stringContaining('both caps')],
  ['LogTemp: Capsule Location X=0 Y=0 Z=1 Radius=0.5 HalfHeight=1', PILL],
  ['Capsule { start: Vector3 { x: 0, y: 0.5, z: 0 }, end: Vector3 { x: 0, y: 1.5, z: 0 }, radius: 0.5 }', PILL],
  ['Capsule3d { radius: 0.5, half_length: 0.5 } translation: Vec3(0.0, 1.0, 0.0)', PILL],
])('a capsule or a shape cast: %s', (text, outcome) => {
  expect(outcomeOf(text)).toEqual(outcome);
});

test("a test case of hitlab's own gives the answer that it expects", () => {
  const testCase = {
    bodies: [
      { shape: { type: 'sphere', radius: 1 }, position: [0, 0, 2] },
      { shape: { type: 'capsule', radius: 1, halfHeight: 2 }, position: [0, 0, 4], layers: 2 },
      { name: 'wall', shape: { type: 'mesh', positions: [-1, -1, 0, 1, -1, 0, 0, 1, 0] }, position: [0, 0, 7] },
    ],
    call: 'raycast',
    origin: [0, 0, 0],
    direction: [0, 0, 1],
    options: { exclude: [0], mask: 1, maxDistance: 20 },
    expect: { body: 2, distance: 7 },
  };
  const { ready, marks } = readCase(JSON.stringify(testCase));
  const live = createLiveScene();
  live.update(parseScene(ready.text));
  expect(live.results.look.hit).toMatchObject({ body: 'wall', distance: 7 });
  expect(marks.filter(({ state }) => state === 'unused')).toHaveLength(2);
});
