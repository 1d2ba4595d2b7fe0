import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { convertRotation, convertVector, ENGINES } from '../../../src/app/tools/paste/axes.js';
import { readCase } from '../../../src/app/tools/paste/reading.js';
import { init } from '../../../src/core/index.js';
import { toWorld } from '../../../src/math/pose.js';
import { rotatePoint } from '../../../src/math/rotation.js';
import { createLiveScene, parseScene } from '../../../src/scene/index.js';

beforeAll(init);

const lines = (reading) => reading.ready?.text.trim().split('\n');
const answering = (text, roles = [], axes = ENGINES.Godot) => readCase(text, { roles: new Map(roles), axes });

function hitOf({ ready }) {
  const live = createLiveScene();
  live.update(parseScene(ready.text));
  return live.results.look.hit;
}

describe('a log that names its values needs no question', () => {
  // biome-ignore format: a table
  test.each([
    ['Unity', 'Origin: (0.00, 1.00, -10.00), Dir: (0.00, 0.00, 1.00)\nUnityEngine.Debug:Log (object)\nShooter:Update () (at Assets/Shooter.cs:12)', ['ray look from (0, 1, 10) direction (0, 0, -1)']],
    ['Unity', 'Origin: (0,00, 1,50, -10,00), Dir: (0,00, 0,00, 1,00)', ['ray look from (0, 1.5, 10) direction (0, 0, -1)']],
    ['Unity', 'Center: (1.00, 2.00, 3.00), Extents: (0.50, 1.00, 2.00)', ['box crate at (1, 2, -3) halfExtents (0.5, 1, 2)']],
    ['Unity', 'start = new Vector3(1f, 2.5f, 3f); end = new Vector3(1f, 0f, -1e-3f); castRadius = 0.5f;', ['spherecast sweep from (1, 2.5, -3) to (1, 0, 0.001) radius 0.5']],
    ['Unreal', '[2024.01.15-10.23.45:123][  5]LogTemp: Warning: Start: X=1.000 Y=2.000 Z=3.000 End: X=4.000 Y=-5.000 Z=6.000', ['ray look from (1, 3, 2) to (4, 6, -5)']],
    ['Unreal', 'IsValid=true, Min=(X=0.000 Y=0.000 Z=0.000), Max=(X=2.000 Y=4.000 Z=6.000)', ['box crate at (1, 3, 2) halfExtents (1, 3, 2)']],
    ['Unreal', 'TraceStart=(X=1.000000,Y=2.000000,Z=3.000000),TraceEnd=(X=0.000000,Y=0.000000,Z=0.000000)', ['ray look from (1, 3, 2) to (0, 0, 0)']],
    ['Godot', 'from (0.0, 2.0, 4.0) to (0, 2, -4)\n[P: (-1.0, 0.0, -1.0), S: (2.0, 4.0, 2.0)]', ['box crate at (0, 2, 0) halfExtents (1, 2, 1)', 'ray look from (0, 2, 4) to (0, 2, -4)']],
    ['three.js', 'Ray {\n  origin: _Vector3 { x: 1, y: 2, z: 3 },\n  direction: Vector3 { x: 0, y: 0, z: -1 }\n}\nfar: 20', ['ray look from (1, 2, 3) direction (0, 0, -1) range 20']],
    ['three.js', '{"center":{"x":1,"y":2,"z":3},"radius":4}', ['sphere ball at (1, 2, 3) radius 4']],
    ['glam or Bevy', 'Ray3d { origin: Vec3(0.5, 6.0, 4.0), direction: Dir3(Vec3(0.6, 0.0, -0.8)) }', ['ray look from (0.5, 6, 4) direction (0.6, 0, -0.8)']],
    ['glam or Bevy', 'v0: DVec3(\n    1.0,\n    0.0,\n    0.0,\n),\nv1 [0, 1, 0] v2 [0, 0, 1]', ['triangle face a (1, 0, 0) b (0, 1, 0) c (0, 0, 1)']],
  ])('%s: %s', (engine, text, expected) => {
    const reading = readCase(text);
    expect(reading.engine).toBe(engine);
    expect(lines(reading)).toEqual(expected);
  });

  test("a plane's number has the sign that its engine gives it", () => {
    const ray = 'Origin: (0, 10, 0), Dir: (0, -1, 0)';
    expect(hitOf(readCase(`${ray}\n(normal:(0.00, 1.00, 0.00), distance:-2.00)`)).distance).toBe(8);
    expect(hitOf(readCase('from (0, 10, 0) dir (0, -1, 0) [N: (0, 1, 0), D: 2]')).distance).toBe(8);
    const tilted = hitOf(readCase(`${ray}\n(normal:(0.00, 0.60, 0.80), distance:0.00)`));
    expect(tilted.normal).toEqual([0, 0.6, -0.8].map((value) => expect.closeTo(value, 12)));
  });
});

describe('a box is turned and placed as its engine would', () => {
  const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => [1, 2, 4].map((bit) => (bits & bit ? 0.5 : -0.5)));

  /** Compares with where three.js's arithmetic puts the corners of a unit cube. */
  function expectPlacedBy(reading, matrix: Matrix4) {
    expect(reading.problem).toBeUndefined();
    const live = createLiveScene();
    live.update(parseScene(reading.ready.text));
    const box = live.body('crate');
    const corners = CORNERS.map((corner) =>
      toWorld(
        box,
        corner.map((half, axis) => 2 * half * box.shape.halfExtents[axis]),
      ),
    );
    for (const corner of CORNERS) {
      const wanted = convertVector(new Vector3(...corner).applyMatrix4(matrix).toArray(), reading.axes);
      expect(corners).toContainEqual(wanted.map((value) => expect.closeTo(value, 6)));
    }
  }
  const pose = (turn: Euler, size = [1, 2, 4]) =>
    new Matrix4().compose(new Vector3(3, 5, 7), new Quaternion().setFromEuler(turn), new Vector3(...size));
  const inFours = ({ elements }: Matrix4) => [0, 4, 8, 12].map((start) => elements.slice(start, start + 4));
  const labelled = (labels: string[], parts: string[]) =>
    labels.map((label, at) => `${label}: ${parts[at]}`).join(', ');

  // biome-ignore format: a table
  describe.each([
    ['Unity', (matrix) => [...inFours(matrix.clone().transpose()).map((row) => row.join('\t')), 'UnityEngine.Debug:Log'].join('\n')],
    ['Unreal', (matrix) => `LogTemp: ${inFours(matrix).map((axis) => `[${axis.join(' ')}]`).join(' ')}`],
    ['Godot', (matrix) => `[${labelled([...'XYZO'], inFours(matrix).map((axis) => `(${axis.slice(0, 3).join(', ')})`))}]`],
    ['three.js', (matrix) => JSON.stringify(matrix)],
    ['glam or Bevy', (matrix) => `Mat4 { ${labelled([...'xyzw'].map((axis) => `${axis}_axis`), inFours(matrix).map((axis) => `Vec4(${axis.join(', ')})`))} }`],
  ])('by a matrix from %s', (engine, log) => {
    test.each([
      ['turned', pose(new Euler(0.3, -1.1, 2))],
      ['mirrored', pose(new Euler(2.9, 0.2, 0.1), [1, -2, 4])],
      ['upside down', pose(new Euler(0, 0, Math.PI))],
    ])('%s', (_, matrix) => {
      const reading = readCase(log(matrix));
      expect(reading.engine).toBe(engine);
      expectPlacedBy(reading, matrix);
    });
  });

  test("a centre and a size beside a matrix are in the box's own space", () => {
    const matrix = pose(new Euler(0.3, -1.1, 2));
    const own = new Matrix4().makeScale(2, 4, 6).setPosition(1, 0, -1);
    const text = `Center: (1, 0, -1), Extents: (1, 2, 3)\nworld [${matrix.elements}]`;
    expectPlacedBy(readCase(text), matrix.multiply(own));
  });

  test.each(['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'])('by a three.js Euler in the order %s', (order) => {
    const turn = new Euler(0.3, -1.1, 2, order);
    const log = { position: new Vector3(3, 5, 7), rotation: turn, scale: new Vector3(1, 2, 4) };
    expectPlacedBy(readCase(JSON.stringify(log)), pose(turn));
  });

  test("by Unity's degrees, about z, then x, then y", () => {
    const reading = readCase('Center: (3, 5, 7), Extents: (0.5, 1, 2) eulerAngles: (90, 30, 45)');
    expectPlacedBy(reading, pose(new Euler(Math.PI / 2, Math.PI / 6, Math.PI / 4, 'YXZ')));
    expect(reading.notes.join()).toContain('in the order YXZ');
  });

  test("by Unreal's rotator: yaw turns x to y, pitch lifts the nose, and roll dips the right side", () => {
    const axisAfter = (rotator: string, axis: number[]) => {
      const { ready, axes } = readCase(`Origin: X=0 Y=0 Z=0 Extent: X=1 Y=1 Z=1 ${rotator}`);
      const { value } = parseScene(ready.text)
        .get('crate')
        .fields.find(({ key }) => key === 'quat');
      // Unreal's conversion is its own inverse.
      return convertVector(rotatePoint(value, convertVector(axis, axes)), axes).map(
        (part) => Number(part.toFixed(2)) + 0,
      );
    };
    expect(axisAfter('P=30.0 Y=90.0 R=70.0', [1, 0, 0])).toEqual([0, 0.87, 0.5]);
    expect(axisAfter('(Pitch=0,Yaw=0,Roll=30)', [0, 1, 0])).toEqual([0, 0.87, -0.5]);
  });

  test('small angles, and the layout of a bare rotation, are asked about', () => {
    const { rows } = readCase('rotation (0, 1.5, 0)\n[0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]');
    expect(rows.map(({ roles }) => roles.slice(0, 2))).toEqual([
      ['radians', 'degrees'],
      ['matrixByRows', 'matrixByAxes'],
    ]);
  });
});

describe('what is ambiguous is asked', () => {
  test('a second vector with no name may be an end or a direction', () => {
    const text = 'X=1.0 Y=2.0 Z=3.0\nX=0.0 Y=0.0 Z=1.0';
    const { rows, ready } = readCase(text);
    expect(ready).toBeUndefined();
    expect(rows.map(({ roles }) => roles.slice(0, 2))).toEqual([
      ['start', 'sphere'],
      ['direction', 'end'],
    ]);
    const answered = readCase(text, {
      roles: new Map([
        [0, 'start'],
        [1, 'end'],
      ]),
    });
    expect(lines(answered)).toEqual(['ray look from (1, 3, 2) to (0, 1, 0)']);
  });

  test('plain parentheses do not say which axes they are in', () => {
    const text = 'from (1, 2, 3) to (4, 5, 6)';
    expect(readCase(text)).toMatchObject({ axes: undefined, engine: undefined });
    expect(readCase(text).ready).toBeUndefined();
    expect(lines(answering(text, [], { up: 'z', hand: 'right' }))).toEqual(['ray look from (1, 3, -2) to (4, 6, -5)']);
  });

  test('a radius with no centre, a distance, and four numbers', () => {
    const { rows } = readCase('origin 1 2 3\ndir 0, 0, 1\nradius 2\ndistance: 7\n(1,5,2,3)');
    expect(rows.map(({ isQuestion }) => isQuestion)).toEqual([false, false, true, true, true]);
  });
});

describe('bad input says what is wrong', () => {
  test.each([
    ['hello', /No vector was found/],
    ['origin (1, 2, 3)', /A ray needs a direction or an end/],
    ['origin (1, 2, 3) dir (0, 0, 0)', /direction cannot be all zeros/],
    ['center (1, 2, 3) radius -1', /radius must be above 0/],
    ['[1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 2, 0, 0, 1]', /cannot be sheared/],
    ['[1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 0, 1]', /axis of no length/],
    ['[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0]', /does not place a box/],
    ['a (1, 2, 3) b (0, 0, 0)', /three corners/],
    ['origin (1, 2, 3) dir (0, 0, 1)\n'.repeat(40), /more than one case/],
    ['1'.repeat(100_000), /more than one case/],
  ])('%#', (text, problem) => {
    expect(answering(text).problem).toMatch(problem);
    expect(answering(text).ready).toBeUndefined();
  });

  test('a rounded direction is pointed out', () => {
    expect(readCase('Origin: (0.0, 1.0, 0.0), Dir: (0.7, 0.0, 0.7)').notes.join()).toContain('rounded');
  });
});

test.each(['y', 'z'].flatMap((up) => ['left', 'right'].map((hand) => ({ up, hand }))))(
  'turning and converting agree, from $hand-handed axes with $up up',
  (axes) => {
    const [turn, point] = [
      [0.1, 0.7, -0.5, 0.5],
      [1, 2, 3],
    ];
    const converted = rotatePoint(convertRotation(turn, axes), convertVector(point, axes));
    expect(converted).toEqual(convertVector(rotatePoint(turn, point), axes).map((value) => expect.closeTo(value, 12)));
    expect(convertVector(axes.up === 'y' ? [0, 1, 0] : [0, 0, 1], axes)).toEqual([0, 1, 0]);
  },
);
