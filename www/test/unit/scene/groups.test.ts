import { beforeAll, describe, expect, test } from 'vitest';
import { placeMesh } from '../../../src/app/storage/mesh-placement.js';
import { init } from '../../../src/core/index.js';
import { wholeText } from '../../../src/element/share.js';
import { scaleThing, turnThing } from '../../../src/input/gizmo-edits.js';
import { findThing, SceneEditor } from '../../../src/input/scene-editor.js';
import { middleOf } from '../../../src/input/scene-handles.js';
import { rotationAbout } from '../../../src/math/rotation.js';
import { Viewport } from '../../../src/render/viewport.js';
import { embedMeshes, extractMeshes } from '../../../src/scene/embed.js';
import { duplicateGroup } from '../../../src/scene/groups.js';
import { createLiveScene, createSceneMesh, loadAllKinds, parseScene } from '../../../src/scene/index.js';

beforeAll(() => Promise.all([init(), loadAllKinds()]));

const near = (numbers: readonly number[]) => numbers.map((number) => expect.closeTo(number, 3));

function show(text: string) {
  const live = createLiveScene();
  live.update(parseScene(text));
  return live;
}

const CART = `group cart at (10, 0, 0) rotate (0, 90, 0) scale 2
sphere wheel group cart at (1, 0, 0) radius 0.5
# The load
box crate group cart at (0, 2, 0)
ray down from (10, 9, -2) direction (0, -1, 0) exclude (crate)
`;

describe('a group', () => {
  test('places its bodies, which follow a change to its line alone', () => {
    const live = show(CART);
    expect(live.body('wheel')).toMatchObject({ position: near([10, 0, -2]), scale: [2, 2, 2] });
    expect(live.results.down.hit).toMatchObject({ body: 'wheel', distance: expect.closeTo(8) });
    live.update(live.scene.set('cart', { at: [10, 3, 0] }));
    expect(live.results.down.hit.distance).toBeCloseTo(5);
  });

  test('may be placed by expressions, but not by its own bodies', () => {
    const text = 'let h is {down.hit.distance}\nray down from (0, 9, 0) direction (0, -1, 0)\nsphere s group g\n';
    expect(show(`${text}group g at {(0, 1 + 2, 0)}`).evaluation.values.h).toBeCloseTo(5);
    expect(() => show(`${text}group g at {(0, h, 0)}`)).toThrow(/itself|cycle|circle/);
  });

  test('is renamed in its bodies, and takes them along when it is copied or removed', () => {
    const scene = parseScene(CART);
    expect(scene.rename('cart', 'the van').text).toContain('sphere wheel group "the van" at');
    expect(duplicateGroup(scene, scene.get('cart'), 'cart2').text).toContain('box crate_2 group cart2 at (0, 2, 0)\n');
    expect(scene.remove('cart').text).toBe('# The load\nray down from (10, 9, -2) direction (0, -1, 0)\n');
  });

  test('and a body in it are dragged in the world', () => {
    const live = show(CART);
    const viewport = new Viewport({ position: [0, 0, 9], target: [0, 0, 0] }, { width: 4000, height: 4000 });
    const set = (name, values) => live.update(live.scene.set(name, values));
    const editor = new SceneEditor({ live, viewport, snapping: false, colliding: false, set });
    editor.moveThing(findThing(live, 'wheel'), [12, 1, -2]);
    expect(live.scene.text).toContain('wheel group cart at (1, 0.5, 1) radius');
    turnThing(editor, findThing(live, 'crate'), rotationAbout([0, 1, 0], -Math.PI / 2));
    scaleThing(editor, findThing(live, 'crate'), 3, 1);
    expect(live.body('crate')).toMatchObject({ rotation: near([0, 0, 0, 1]), scale: [2, 6, 2] });

    const middle = middleOf(live.group('cart'));
    turnThing(editor, findThing(live, 'cart'), rotationAbout([1, 0, 0], 1));
    scaleThing(editor, findThing(live, 'cart'), 0.5, null);
    expect(live.group('cart').scale).toEqual([1, 1, 1]);
    expect(middleOf(live.group('cart'))).toEqual(near(middle));
  });

  test.each([
    ['box b group nowhere', 'there is no group named "nowhere"'],
    ['group g\ngroup h\nbox b group (g, h)', 'group takes one name'],
    ['mesh m builtin cube triangles (10, 3)', 'the mesh has only 12'],
    ['mesh m builtin cube triangles (1, 0)', 'a count above 0'],
    ['mesh m builtin cube triangles (0.5, 1)', 'whole'],
  ])('refuses %j', (text, words) => {
    expect(() => show(text)).toThrow(words);
  });

  test('leaves its words free as names', () => {
    const live = show('sphere group at (1, 0, 0)\nmesh triangles builtin cube\ndot d at {group.at}');
    expect(live.bodies.map(({ name }) => name)).toEqual(['group', 'triangles']);
  });
});

describe('a file of several objects', () => {
  /** A row of level triangles, one for each name. */
  function importRow(names: string[], into = '') {
    const positions = Float32Array.from(names.flatMap((_, at) => [2 * at, 0, 0, 2 * at, 0, 1, 2 * at + 1, 0, 0]));
    const mesh = createSceneMesh(positions);
    const parts = names.map((name, firstTriangle) => ({ name, firstTriangle, triangleCount: 1 }));
    const alone = { obstacles: [], floor: -Infinity };
    const live = createLiveScene(() => mesh);
    live.update(placeMesh(parseScene(into), 'row', 'row.obj', { ...mesh, parts }, alone));
    return { live, mesh };
  }

  test('has a body for each, whatever the names, and opens the same after it is saved', () => {
    const names = [
      ...[
        ['Tree', 'Tree'],
        ['Tree', 'Tree_3'],
        ['Tree_2', 'Tree_2'],
        ['', 'part'],
        [' \t', 'part_2'],
      ],
      ...[
        ['row', 'row_2'],
        ['row.obj', 'row.obj_2'],
        ['ball', 'ball_2'],
        ['a\r\nb\u2028c', 'a b c'],
        ['x\ud800', 'x'],
      ],
      ...['probe', 'at', 'group', '12', '# "a" \\ (b)', '{1 + 1}', '<b>', '__proto__', 'дом 🏠'].map((name) => [
        name,
        name,
      ]),
    ];
    const { live, mesh } = importRow(
      names.map(([given]) => given),
      'sphere ball at (0, 99, 0)',
    );
    expect(live.group('row').members.map(({ name }) => name)).toEqual(names.map(([, expected]) => expected));
    expect(live.results.probe2.hit).not.toBeNull();

    const saved = new TextDecoder().decode(new TextEncoder().encode(wholeText(live)));
    expect(saved).toBe(embedMeshes(live.scene, () => mesh).text);
    expect(extractMeshes(parseScene(saved)).scene.text).toBe(live.scene.text);
    const opened = show(saved);
    for (const [at, [, name]] of names.entries()) {
      const hit = opened.world.raycast({ origin: [2 * at + 0.2, 1, 0.2], direction: [0, -1, 0] });
      expect(opened.nameOf(hit.body)).toBe(name);
    }
  });

  test('keeps its meshes while the group moves, and frees them when it goes', () => {
    const live = show(wholeText(importRow(Array(730).fill('Cube')).live));
    const meshesOf = () => live.bodies.map(({ shape }) => shape.type === 'mesh' && shape.mesh);
    const meshes = meshesOf();
    live.update(live.scene.set('row', { at: [0, 5, 0] }));
    live.update(live.scene.set('row', { at: [0, 6, 0] }));
    expect(meshesOf().filter((mesh, at) => mesh === meshes[at])).toHaveLength(730);
    expect(live.world.bounds(live.body('Cube_730').id).min).toEqual(near([1458, 6, 0]));
    live.update(live.scene.remove('row'));
    expect(meshes.filter((mesh) => mesh.disposed)).toHaveLength(730);
  });

  test.each([1, 5001])('is one body if it has %i', (count) => {
    expect(importRow(Array(count).fill('Cube')).live.bodies.map(({ name }) => name)).toEqual(['row']);
  });
});
