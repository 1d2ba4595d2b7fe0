import { beforeAll, describe, expect, test } from 'vitest';
import { init, type Vec3 } from '../../../src/core/index.js';
import { scaleThing, turnThing } from '../../../src/input/gizmo-edits.js';
import { findThing, SceneEditor } from '../../../src/input/scene-editor.js';
import { sceneHandles } from '../../../src/input/scene-handles.js';
import { toLocal, toWorld } from '../../../src/math/pose.js';
import { rotationAbout } from '../../../src/math/rotation.js';
import { add, addScaled, distance } from '../../../src/math/vector.js';
import { renderSvg } from '../../../src/render/backends/svg.js';
import { LIGHT_PALETTE } from '../../../src/render/palette.js';
import { pictureOfScene } from '../../../src/render/picture/scene-picture.js';
import { contourOf, triangleOf, writeMatrix } from '../../../src/render/shapes.js';
import { Viewport } from '../../../src/render/viewport.js';
import { explainQuery } from '../../../src/scene/explain.js';
import { createLiveScene, loadAllKinds, parseScene } from '../../../src/scene/index.js';
import { lookOf } from '../../../src/shapes/index.js';
import { refusal } from './helpers.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

const SIZE = { width: 800, height: 400 };
const SHEARED = 'matrix (1, 0, 0, 0, 0.5, 2, 0, 0, 0.25, -0.5, 1, 0, 3, 4, 5, 1)';
const TETRAHEDRON = 'points ((0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1))';
const viewport = new Viewport({ position: [2, 3, 10], target: [0, 0, 0] }, SIZE);

function open(text: string) {
  const live = createLiveScene();
  live.update(parseScene(text));
  const set = (name, values) => live.update(live.scene.set(name, values));
  const editor = new SceneEditor({ live, viewport, set, snapping: false, colliding: false });
  const handle = (id: string) => sceneHandles(editor, id.split('.')[0]).find((each) => each.id === id);
  const drag = (id: string, by: Vec3) => handle(id).move(add(handle(id).at, by));
  return { live, editor, drag };
}

const near = (values: readonly number[], digits = 9) => values.map((value) => expect.closeTo(value, digits));

describe('shapes', () => {
  test.each([
    ['cylinder it radius 2 halfHeight 3', 7],
    ['cone it radius 1 halfHeight 1', 9.5],
    [`hull it ${TETRAHEDRON}`, 9.25],
    ['hull it positions (0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1)', 9.25],
    ['heightfield it size 2 heights ((0, 0, 4), (0, 0, 4))', 9],
    ['heightfield it size 2 columns 3 heights (0, 0, 4, 0, 0, 4)', 9],
    ['heightfield it size 2 rows 2 heights "AAAAAAAAAAAAAIBAAAAAAAAAAAAAAIBA"', 9],
  ])('a ray from above meets %s', (line, expected) => {
    const { live } = open(`${line}\nray down from (0.25, 10, 0) direction (0, -1, 0)`);
    expect(live.results.down.hit.distance).toBeCloseTo(expected, 9);
  });

  test("a hull collider closes a torus's hole", () => {
    const { live } = open('mesh it builtin torus collider hull\nray down from (0, 10, 0) direction (0, -1, 0)');
    expect(live.results.down.hit.point).toEqual(near([0, live.body('it').shape.mesh.bounds.max[1], 0], 6));
  });

  test.each([
    ['hull it points ((0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0))', /volume/],
    ['heightfield it heights ((0, 1), (2))', /row 2 of heights/],
    ['heightfield it heights (0, 1, 2, 3, 4, 5)', /6 heights need columns or rows/],
    ['heightfield it columns 2 rows 2 heights (0, 1, 2, 3, 4, 5)', /do not fill 2 columns and 2 rows/],
    ['heightfield it heights ()', /at least 2 columns/],
    ['cylinder it scale (1, 1, 2)', /same scale along x and z/],
    ['sphere it collider hull', /needs a mesh/],
    [`box it ${SHEARED}`, /shear/],
    [`mesh it ${SHEARED} at (1, 0, 0)`, /give matrix or at, not both/],
    ['shapecast it radius 0.3', /a box has no radius/],
    ['box a\noverlap it body a radius 2', /give body or radius/],
    ['box a\ndistance it between (a, a)', /two different bodies/],
  ])('%s is refused', (text, reason) => expect(refusal(() => open(text)).reason).toMatch(reason));

  test.each(['heightfield it size (3, 2) heights ((0, 1, 0), (2, 0, 1), (0, 3, 0), (1, 0, 2))', `mesh it ${SHEARED}`])(
    'the triangle that is lit is the one that is hit: %s',
    (line) => {
      const { live } = open(line);
      const body = live.body('it');
      const hits = [0.3, 0.7, -0.8].flatMap((x) =>
        [0.6, -0.55].flatMap((z) => {
          const [across, , ahead] = toWorld(body, [x, 0, z]);
          return live.world.raycastAll({ origin: [across, 20, ahead], direction: [0, -1, 0] });
        }),
      );
      expect(hits.length).toBeGreaterThan(2);
      for (const { triangle, barycentric, point } of hits) {
        const corners = triangleOf(body.shape, body, triangle);
        expect(corners.reduce((sum, corner, at) => addScaled(sum, corner, barycentric[at]), [0, 0, 0])).toEqual(
          near(point, 5),
        );
      }
    },
  );

  test.each(['cylinder', 'cone'])('sight just grazes a %s along the lines of its outline', (kind) => {
    const { live } = open(`${kind} it radius 0.7 halfHeight 1.2 rotate (20, 0, 50) scale (2, -1, 2)`);
    const body = live.body('it');
    const grazes = contourOf(body.shape, body, viewport).filter((line) => line.length === 2);
    expect(grazes).toHaveLength(2);
    for (const [low, high] of grazes) {
      const [x, y, z] = toLocal(body, addScaled(add(low, high), add(low, high), -0.5));
      const sees = (share: number) => {
        const direction = viewport.sightLine(toWorld(body, [x * share, y, z * share]));
        return live.world.raycastAny({ origin: viewport.view.position, direction });
      };
      expect([sees(0.99999), sees(1.00001)]).toEqual([true, false]);
    }
  });

  test('every one is painted in SVG, with no hole in the numbers', () => {
    const paths = (text: string) => {
      const svg = renderSvg({ list: pictureOfScene(open(text).live, SIZE), size: SIZE, palette: LIGHT_PALETTE });
      expect(svg).not.toMatch(/NaN|Infinity/);
      return svg.match(/<path/g).length;
    };
    for (const kind of ['cylinder', 'cone', 'hull', 'heightfield']) {
      expect(paths(`${kind} it`), kind).toBeGreaterThan(paths(`${kind} it hidden`));
    }
  });

  test('handles change the one number or point that they stand for', () => {
    const { live, drag } = open(`cone c\nhull h ${TETRAHEDRON}\nheightfield f heights (0, 0, 0, 0)`);
    drag('c.halfHeight', [0, 1, 0]);
    drag('h.point2', [1, 0, 0]);
    drag('f.height1', [0, -0.5, 0]);
    expect(live.scene.text.split('\n')).toEqual([
      'cone c halfHeight 1.5',
      'hull h points ((0, 0, 0), (2, 0, 0), (0, 1, 0), (0, 0, 1))',
      'heightfield f heights ((0, -0.5), (0, 0))',
    ]);
  });

  test('a hull is built once through a drag, and is freed when nothing has it', () => {
    const { live } = open('mesh rock builtin knot collider hull\nshapecast s shape hull');
    const hulls = () => [live.body('rock').collider.shape.hull, live.queries[0].probe.shape.hull];
    const [collider, probe] = hulls();
    live.update(live.scene.set('rock', { at: [1, 0, 0] }).set('s', { from: [0, 1, 0] }));
    expect(hulls()[0]).toBe(collider);
    expect(hulls()[1]).toBe(probe);
    live.update(live.scene.set('rock', { collider: undefined }));
    expect([collider.disposed, probe.disposed]).toEqual([true, false]);
    live.update(live.scene.set('s', { shape: undefined }));
    expect(probe.disposed).toBe(true);
  });
});

describe('a matrix', () => {
  test('is the one that the body is drawn with', () => {
    const body = open(`mesh it ${SHEARED}`).live.body('it');
    const rows = new Float64Array(12);
    writeMatrix(body, lookOf(body.shape), [0, 0, 0], rows, 0);
    expect([...rows]).toEqual(near([1, 0.5, 0.25, 3, 0, 2, -0.5, 4, 0, 0, 1, 5]));
    expect(toLocal(body, toWorld(body, [1, 2, 3]))).toEqual(near([1, 2, 3]));
  });

  test('takes in a move, a turn and a stretch, and its shear goes when it does', () => {
    const { live, editor } = open(`hull it ${SHEARED}`);
    editor.moveThing(live.body('it'), [1, 2, 5]);
    expect(live.scene.text).toBe(`hull it ${SHEARED.replace('3, 4', '1, 2')}`);
    const { shear } = live.body('it');
    turnThing(editor, live.body('it'), rotationAbout([1, 2, 3], 1));
    scaleThing(editor, live.body('it'), 2, null);
    expect(live.body('it')).toMatchObject({ shear: near(shear, 7), scale: near([2, 4, 2], 7) });
    live.update(parseScene('hull it'));
    expect(live.world.body(live.body('it').id).shear).toBeUndefined();
  });

  test('may hold the rounding of 32-bit floats, even for a sphere', () => {
    const [cos, sin] = [Math.cos(1), Math.sin(1)].map((value) => Math.fround(2 * value));
    const { live, editor } = open(
      `sphere it matrix (${cos}, ${sin}, 0, 0, ${-sin}, ${cos}, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1)`,
    );
    turnThing(editor, live.body('it'), rotationAbout([1, 2, 3], 1));
    expect(live.world.closestPoint([5, 0, 0]).distance).toBeCloseTo(3, 5);
  });
});

describe('queries', () => {
  const WALL = 'box wall at (5, 0, 0) halfExtents (1, 9, 9)';

  test.each([
    ['shape box halfExtents 1 rotate (0, 45, 0)', Math.SQRT2],
    ['shape sphere radius 0.5 scale 2', 1],
    ['shape capsule rotate (0, 0, 90)', 1],
    ['shape cylinder radius 0.25', 0.25],
    ['shape cone halfHeight 2 rotate (0, 0, -90)', 2],
    [`shape hull ${TETRAHEDRON}`, 1],
  ])('a cast of %s stops at a wall, and Why agrees', (probe, reach) => {
    const { live } = open(`${WALL}\nshapecast s ${probe} direction (1, 0, 0)\nshapecast short ${probe} to (1, 0, 0)`);
    expect(live.results.s.hit).toMatchObject({ body: 'wall', distance: expect.closeTo(4 - reach, 6) });
    expect(explainQuery(live.world, live.queries[1]).verdicts).toMatchObject([
      { outcome: 'beyond-range', margin: expect.closeTo(3 - reach, 6) },
    ]);
    const { marks } = pictureOfScene(live, SIZE);
    const points = marks.flatMap((mark) => mark.points ?? mark.rings?.flat() ?? [mark.at]);
    expect(points.flat().every(Number.isFinite)).toBe(true);
  });

  test('an overlap follows its body, measures what it misses, and sees sensors only if it asks', () => {
    const { live, editor } = open(`${WALL}\nsphere zone sensor\noverlap inside body zone
      overlap blind shape sphere\noverlap seeing shape sphere sensors\noverlap whole halfExtents 5 contained sensors`);
    const found = (name: string) => live.results[name].hits.map(({ body }) => body);
    expect(['inside', 'blind', 'seeing', 'whole'].map(found)).toEqual([[], [], ['zone'], ['zone']]);
    expect(explainQuery(live.world, live.queries[1]).verdicts).toMatchObject([
      { outcome: 'missed', margin: expect.closeTo(3, 9) },
      { outcome: 'sensor' },
    ]);
    editor.moveThing(live.body('zone'), [3.25, 0, 0]);
    expect(live.results.inside.hit).toMatchObject({ body: 'wall', depth: expect.closeTo(0.25, 9) });
  });

  test('an overlap with many triangles finds the mesh, and leaves its depth out', () => {
    const { results } = open('mesh ring\noverlap few at (0.9, 0, 0) halfExtents 0.15\noverlap many halfExtents 2').live;
    expect(results.few.hit.depth).toBeGreaterThan(0);
    expect(results.many.hits).toEqual([{ body: 'ring', distance: 0, point: expect.any(Array) }]);
  });

  test('a distance follows its bodies, can be read by an expression, and outlives one of them', () => {
    const { live, editor } = open(`${WALL}\ncone tip rotate (0, 0, -90)\ndistance gap between (tip, wall)
      sphere gauge at (0, 20, 0) radius {gap.hit.distance}`);
    expect(live.results.gap.hit).toMatchObject({
      distance: expect.closeTo(3.5, 6),
      points: [near([0.5, 0, 0], 6), near([4, 0, 0], 6)],
    });
    editor.moveThing(live.body('tip'), [1, 0, 0]);
    expect(live.body('gauge').shape.radius).toBeCloseTo(2.5, 6);
    live.update(parseScene(live.scene.remove('tip').text));
    expect(live.results.gap.hit).toBeNull();
  });

  test('a probe is sized by its handles and turned by the gizmo, in its own axes', () => {
    const { live, editor, drag } = open('shapecast s halfExtents 1 from (1, 0, 0) to (5, 0, 0)');
    turnThing(editor, findThing(live, 's'), rotationAbout([0, 0, 1], Math.PI / 2));
    drag('s.halfX', [0, 1, 0]);
    expect(live.scene.text).toBe('shapecast s halfExtents (2, 1, 1) from (1, 0, 0) to (5, 0, 0) rotate (0, 0, 90)');
    expect(distance(toWorld(live.queries[0].probe, [2, 0, 0]), [1, 2, 0])).toBeLessThan(1e-9);
  });
});
