// Writes public/level.glb: three floating islands of named objects, as a level editor would export them.

import { mkdirSync } from 'node:fs';
import { Document, NodeIO } from '@gltf-transform/core';
import { BoxGeometry, Color, ConeGeometry, CylinderGeometry, IcosahedronGeometry } from 'three';

const document = new Document();
const buffer = document.createBuffer();
const scene = document.createScene('level');
document.getRoot().setDefaultScene(scene);

/** It has no normals, so it is shaded flat. */
function meshOf(geometry, color) {
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  const material = document.createMaterial().setBaseColorFactor([...new Color(color), 1]);
  const primitive = document.createPrimitive().setMaterial(material.setMetallicFactor(0));
  primitive.setAttribute('POSITION', accessor('VEC3', geometry.attributes.position.array));
  if (geometry.index) primitive.setIndices(accessor('SCALAR', geometry.index.array));
  return document.createMesh().addPrimitive(primitive);
}

const counts = new Map();

function place(name, mesh, position, scale = [1, 1, 1], turn = 0) {
  counts.set(name, (counts.get(name) ?? 0) + 1);
  const node = document.createNode(`${name}-${counts.get(name)}`).setMesh(mesh);
  node.setTranslation(position).setScale(scale);
  scene.addChild(node.setRotation([0, Math.sin(turn / 2), 0, Math.cos(turn / 2)]));
}

const grass = meshOf(new CylinderGeometry(1, 1.02, 0.3, 11).translate(0, -0.15, 0), '#7cc45a');
const cliff = meshOf(new CylinderGeometry(0.97, 0.25, 0.8, 11).translate(0, -0.4, 0), '#b98b62');
const trunk = meshOf(new CylinderGeometry(0.11, 0.15, 0.7, 6).translate(0, 0.35, 0), '#8a5a3c');
const boughs = meshOf(new ConeGeometry(0.75, 1.2, 7).translate(0, 1.15, 0), '#2f9464');
const crown = meshOf(new ConeGeometry(0.52, 1, 7).translate(0, 1.8, 0), '#3fae74');
const wood = meshOf(new BoxGeometry().translate(0, 0.5, 0), '#dda15e');
const stone = meshOf(new BoxGeometry().translate(0, 0.5, 0), '#d9d4c7');
const cloth = meshOf(new ConeGeometry(0.26, 0.8, 3).rotateZ(-Math.PI / 2).translate(0.4, 0, 0), '#3d7be0');
const rock = meshOf(new IcosahedronGeometry(0.5), '#a3a9b5');
const cloud = meshOf(new IcosahedronGeometry(1, 1), '#ffffff');
const coin = meshOf(new CylinderGeometry(0.22, 0.22, 0.07, 16).rotateX(Math.PI / 2), '#ffc531');

function island([x, y, z], radius) {
  place('grass', grass, [x, y, z], [radius, 1, radius]);
  place('cliff', cliff, [x, y - 0.3, z], [radius, radius, radius]);
}

function tree(position, size) {
  for (const [name, mesh] of Object.entries({ trunk, boughs, crown })) place(name, mesh, position, [size, size, size]);
}

island([0, 0, 0], 3.6);
tree([-1.9, 0, -2.2], 1.2);
tree([-0.6, 0, -2.8], 0.85);
place('crate', wood, [-1.7, 0, 1.4], [0.9, 0.9, 0.9], 0.3);
place('crate', wood, [-0.8, 0, 2.3], [0.5, 0.5, 0.5], -0.2);
place('rock', rock, [2.1, 0.1, 2], [1, 0.8, 1]);
place('rock', rock, [1.5, 0.05, 2.6], [0.45, 0.4, 0.45], 1);

for (let step = 0; step < 5; step++) place('step', stone, [2.2, 0.2 * step, -2 - 0.45 * step], [1.3, 0.2, 0.7]);
island([3.6, 1.2, -6], 2.5);
tree([5, 1.2, -6.6], 1);
place('pole', stone, [3, 1.2, -6.8], [0.07, 1.9, 0.07]);
place('flag', cloth, [3, 2.8, -6.8], [1, 1, 0.15]);

for (let plank = 0; plank < 6; plank++) place('plank', wood, [-3.5 - 0.46 * plank, -0.08, -0.4], [0.4, 0.1, 1.2]);
island([-7.6, 0, -1], 2);
tree([-8.2, 0, -2], 0.95);

for (const position of [
  [1.3, 0.5, 0],
  [2.4, 0.5, 0],
  [-1.7, 1.5, 1.4],
  [-4.6, 0.5, -0.4],
  [-7.2, 0.5, -0.3],
  [2.2, 1.3, -3.2],
  [3.8, 1.7, -5.4],
]) {
  place('coin', coin, position);
}

for (const [x, y, z] of [
  [-7, -1.5, -11],
  [7.5, -2.5, -1.5],
  [-6.5, -4.5, 1.5],
]) {
  place('cloud', cloud, [x, y, z], [1.2, 0.7, 0.9]);
  place('cloud', cloud, [x + 1.1, y - 0.15, z + 0.2], [0.8, 0.45, 0.6]);
}

mkdirSync('public', { recursive: true });
await new NodeIO().write('public/level.glb', document);
