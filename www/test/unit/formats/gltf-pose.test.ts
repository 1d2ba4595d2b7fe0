import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadMesh } from '../../../src/formats/index.js';
import {
  compressedGlb,
  gltfParts,
  POINTS,
  PYRAMID,
  PYRAMID_VOLUME,
  refusalOf,
  trianglesOf,
  volumeOf,
} from './fixtures.js';

const mapped = (move: (point: number[]) => number[]) => PYRAMID.map((corners) => corners.map(move));
const forEachVertex = (values: number[]) => POINTS.flatMap(() => values);
const HIDDEN = { extensions: { KHR_node_visibility: { visible: false } } };

/** The pyramid, with one target that moves it along x and one along y. */
function morphed() {
  const parts = gltfParts();
  parts.json.meshes[0].primitives[0].targets = [
    { POSITION: parts.add(new Float32Array(forEachVertex([1, 0, 0])), 'VEC3') },
    { POSITION: parts.add(new Float32Array(forEachVertex([0, 1, 0])), 'VEC3') },
  ];
  return parts;
}

/** The pyramid on a node that must be ignored. Joint 0 is at x = 4, and joint 1 is 8 above it. */
function skinned(weights: number[], parts = gltfParts()) {
  Object.assign(parts.json.meshes[0].primitives[0].attributes, {
    JOINTS_0: parts.add(new Uint16Array(forEachVertex([0, 1, 0, 0])), 'VEC4'),
    WEIGHTS_0: parts.add(new Float32Array(forEachVertex(weights)), 'VEC4'),
  });
  parts.json.nodes = [
    { mesh: 0, skin: 0, scale: [-9, 9, 9] },
    { translation: [4, 0, 0], children: [2] },
    { translation: [0, 8, 0] },
  ];
  parts.json.skins = [{ joints: [1, 2] }];
  parts.json.scenes[0].nodes = [0, 1];
  return parts;
}

test.each([
  ['skin-under-armature', [0, 0, 0, 1, 0, 0, 0, 1, 0]],
  ['morph-default-weight', [0, 0, 5, 1, 0, 5, 0, 1, 5]],
])('%s.gltf is read in its pose, with no warning', async (name, expected) => {
  const { positions, warnings } = await loadMesh(readFileSync(`www/test/unit/formats/fixtures/${name}.gltf`));
  expect([...positions]).toEqual(expected.map((value) => expect.closeTo(value, 6)));
  expect(warnings).toEqual([]);
});

describe('morph targets', () => {
  test("each node's weights replace its mesh's", async () => {
    const parts = morphed();
    parts.json.meshes[0].weights = [0.5, -2];
    parts.json.nodes = [{ mesh: 0 }, { mesh: 0, weights: [0, 1], scale: [2, 2, 2] }];
    parts.json.scenes[0].nodes = [0, 1];
    expect(await trianglesOf(parts.glb())).toEqual([
      ...mapped(([x, y, z]) => [x + 0.5, y - 2, z]),
      ...mapped(([x, y, z]) => [2 * x, 2 * y + 2, 2 * z]),
    ]);
  });

  test('without weights they are not read', async () => {
    const parts = morphed();
    parts.json.accessors.at(-1).count = 999;
    expect(await trianglesOf(parts.glb())).toEqual(PYRAMID);
  });

  test('they apply before the skin', async () => {
    const parts = skinned([1, 0, 0, 0], morphed());
    parts.json.meshes[0].weights = [1, 0];
    parts.json.nodes[1].scale = [2, 2, 2];
    expect(await trianglesOf(parts.glb())).toEqual(mapped(([x, y, z]) => [2 * (x + 1) + 4, 2 * y, 2 * z]));
  });
});

describe('skins', () => {
  test.each([
    ['a blend', [0.75, 0.25, 0, 0], 2],
    ['weights that do not add up to 1', [1, 1, 0, 0], 4],
    ['no weights', [0, 0, 0, 0], 0],
  ])('%s', async (_, weights, rise) => {
    expect(await trianglesOf(skinned(weights).glb())).toEqual(mapped(([x, y, z]) => [x + 4, y + rise, z]));
  });

  test('a second set of joints counts', async () => {
    const parts = skinned([0.5, 0, 0, 0]);
    Object.assign(parts.json.meshes[0].primitives[0].attributes, {
      JOINTS_1: parts.add(new Uint16Array(forEachVertex([1, 0, 0, 0])), 'VEC4'),
      WEIGHTS_1: parts.add(new Float32Array(forEachVertex([0.5, 0, 0, 0])), 'VEC4'),
    });
    expect(await trianglesOf(parts.glb())).toEqual(mapped(([x, y, z]) => [x + 4, y + 4, z]));
  });

  test('joints that are hidden, or outside the scene, still pose it', async () => {
    const parts = skinned([0, 1, 0, 0]);
    Object.assign(parts.json.nodes[1], HIDDEN);
    const expected = mapped(([x, y, z]) => [x + 4, y + 8, z]);
    expect(await trianglesOf(parts.glb())).toEqual(expected);
    parts.json.scenes[0].nodes = [0];
    expect(await trianglesOf(parts.glb())).toEqual(expected);
  });

  test('a mirrored joint keeps the outside outside', async () => {
    const parts = skinned([1, 0, 0, 0]);
    parts.json.nodes[1].scale = [-1, 1, 1];
    expect(volumeOf(await trianglesOf(parts.glb()))).toBeCloseTo(PYRAMID_VOLUME);
  });

  test.each(['draco', 'meshopt'] as const)('joints and weights are unpacked from %s', async (codec) => {
    const { positions } = await loadMesh(await compressedGlb(codec, skinned([0.5, 0.5, 0, 0]).glb()));
    expect(Math.max(...positions.filter((_, at) => at % 3 === 1))).toBeCloseTo(6.5, 1);
  });

  test.each([
    [/uses joint 1, but its skin has 1 joint/, ({ json }) => json.skins[0].joints.pop()],
    [/joints and weights for each vertex/, ({ json }) => json.accessors.at(-1).count--],
    [
      /a matrix for each joint/,
      ({ json, add }) => (json.skins[0].inverseBindMatrices = add(new Float32Array(16), 'MAT4')),
    ],
    [/cycle/, ({ json }) => json.scenes[0].nodes.pop() && Object.assign(json.nodes[2], { children: [1] })],
  ])('a broken one is refused: %s', async (message, edit) => {
    const parts = skinned([0.5, 0.5, 0, 0]);
    edit(parts);
    expect((await refusalOf(parts.glb())).message).toMatch(message);
  });
});

test('a hidden node is left out, with all that is below it', async () => {
  const { json, glb } = gltfParts();
  const shown = { mesh: 0, extensions: { KHR_node_visibility: { visible: true } } };
  json.nodes = [{ mesh: 0, children: [1], ...HIDDEN }, shown, shown];
  json.extensionsRequired = ['KHR_node_visibility'];
  expect((await refusalOf(glb())).message).toMatch(/no visible meshes/);
  json.scenes[0].nodes = [0, 2];
  expect(await trianglesOf(glb())).toEqual(PYRAMID);
});
