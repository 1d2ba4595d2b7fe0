// The core says where a ray really crosses a mesh, and each crossing is checked against the rules that three applies.

import {
  BackSide,
  BatchedMesh,
  FrontSide,
  InstancedMesh,
  type Mesh,
  type Object3D,
  type Raycaster,
  SkinnedMesh,
  Sphere,
  Vector3,
} from 'three';
import { type Hit, HitlabError, World } from '../core/index.js';
import { Copies, type Copy, toWorldOf } from './copies.js';
import { acceleratedMethods, isOrdinaryMesh, testsBatchSphere } from './kinds.js';
import type { MatrixSource } from './pose.js';
import { shallowCopy } from './shallow-copy.js';
import { ALL_CORNERS, Trees } from './trees.js';
import { updatedMatrixOf } from './updated-matrix.js';
import { type Finding, finding, isInRange, isPassedBy, judgeRange, nameOf, rounded } from './verdicts.js';

/** A finding for each wanted copy of a mesh that three did not hit. */
export function judgeMesh(mesh: Mesh, raycaster: Raycaster, isWanted: (id: number | undefined) => boolean): Finding[] {
  const { origin, direction } = raycaster.ray;
  const findings = eachAlone(mesh, undefined, isWanted, (world, copy) => {
    const crossings = world.raycastAll({ origin, direction });
    if (crossings.length > 0) return judgeCrossings(copy, crossings, raycaster);
    const [{ outcome, margin }] = world.explain({ type: 'raycast', origin, direction }).verdicts;
    if (outcome === 'behind') return finding(mesh, outcome, `is ${rounded(margin)} behind the ray's origin.`, margin);
    return finding(mesh, 'missed', `is missed by ${rounded(margin)}.`, margin);
  });
  const undrawn = findings.every(isPassedBy) ? judgeDrawRange(mesh, raycaster, isWanted) : undefined;
  if (undrawn) return [undrawn];
  const movers = mesh instanceof SkinnedMesh ? [mesh, ...(mesh.skeleton?.bones.filter(Boolean) ?? [])] : [mesh];
  if (movers.every((object) => updatedMatrixOf(object).equals(object.matrixWorld))) return findings;

  // A stale matrix is the cause if the ray would get further with a fresh one.
  const isCrossed = !findings.every(isPassedBy);
  const isStoppedByBounds = findings.some(({ outcome }) => outcome === 'stale-bounds');
  const wouldGain = eachAlone(mesh, updatedMatrixOf, isWanted, (world, copy) => {
    const crossings = world.raycastAll({ origin, direction });
    if (!isCrossed) return crossings.length > 0;
    return !isStoppedByBounds && crossings.some((hit) => isFacing(copy, hit) && isInRange(hit, raycaster));
  });
  if (!wouldGain.includes(true)) return findings;
  const message = 'has moved since its matrixWorld was computed. Call scene.updateMatrixWorld() before the raycast.';
  return [finding(mesh, 'stale-matrix', message)];
}

/** Finds a crossing among the triangles that the draw range leaves out, if there is one. */
function judgeDrawRange(
  mesh: Mesh,
  { ray }: Raycaster,
  isWanted: (id: number | undefined) => boolean,
): Finding | undefined {
  const { start, count } = mesh.geometry.drawRange;
  if ((start === 0 && count === Infinity) || mesh instanceof BatchedMesh) return undefined;
  const geometry = shallowCopy(mesh.geometry, { drawRange: ALL_CORNERS });
  const whole = shallowCopy(mesh, { geometry });
  if (!eachAlone(whole, undefined, isWanted, (world) => world.raycastAny(ray)).includes(true)) return undefined;
  return finding(mesh, 'excluded', `is crossed outside geometry.drawRange (${start}, ${count}). Call setDrawRange.`);
}

/** Asks about each copy of a mesh, alone in a world. Its triangles are read afresh, so no missed change can mislead. */
function eachAlone<Answer>(
  mesh: Mesh,
  matrixOf: MatrixSource | undefined,
  isWanted: (id: number | undefined) => boolean,
  ask: (world: World, copy: Copy) => Answer,
): Answer[] {
  const trees = new Trees(matrixOf);
  const copies = new Copies(mesh, trees);
  const world = new World();
  try {
    copies.follow(matrixOf?.(mesh) ?? mesh.matrixWorld);
    return copies.all.flatMap((copy) => {
      if (!copy || !isWanted(copy.instanceId) || !replaceBody(world, copy)) return [];
      return [ask(world, copy)];
    });
  } finally {
    world.dispose();
    for (const owner of copies.owners) trees.drop(owner);
  }
}

/** Gives false for a copy that has no triangles, or is flattened. */
function replaceBody(world: World, copy: Copy): boolean {
  const { mesh } = copy.tree;
  for (const id of world.ids()) world.remove(id);
  try {
    if (mesh) world.add({ shape: { type: 'mesh', mesh }, matrix: toWorldOf(copy) });
  } catch (error) {
    if (!(error instanceof HitlabError)) throw error;
  }
  return world.size > 0;
}

function judgeCrossings(copy: Copy, crossings: Hit[], raycaster: Raycaster): Finding {
  const { mesh } = copy;
  const drawn = crossings.filter((hit) => sidesAt(copy, hit).length > 0);
  if (drawn.length === 0) return finding(mesh, 'excluded', 'is crossed where no group gives it a material.');
  const facing = drawn.filter((hit) => isFacing(copy, hit));
  if (facing.length === 0) {
    const met = drawn[0].frontFace ? 'front' : 'back';
    const side = drawn[0].frontFace ? 'BackSide' : 'FrontSide';
    return finding(mesh, 'back-face', `is met on its ${met}, and material.side is ${side}. Set it to DoubleSide.`);
  }
  const inRange = facing.find((hit) => isInRange(hit, raycaster));
  if (!inRange) return judgeRange(mesh, facing, raycaster);
  return judgeBounds(copy, inRange, raycaster) ?? judgeMethod(mesh, raycaster);
}

function isFacing(copy: Copy, hit: Hit): boolean {
  return sidesAt(copy, hit).some((side) => side !== (hit.frontFace ? BackSide : FrontSide));
}

/** The `side` of each material that the triangle of a hit is drawn with. */
function sidesAt({ mesh: { material, geometry }, tree }: Copy, { triangle = 0 }: Hit): number[] {
  if (!Array.isArray(material)) return material ? [material.side] : [];
  const corner = tree.start + 3 * triangle;
  return geometry.groups
    .filter(({ start, count }) => corner >= start && corner < start + count)
    .flatMap(({ materialIndex = 0 }) => material[materialIndex]?.side ?? []);
}

/** Finds the bounding volume that rejected the ray, if one did. */
function judgeBounds(copy: Copy, hit: Hit, { ray }: Raycaster): Finding | undefined {
  const { mesh, instanceId = 0, tree } = copy;
  const toWorld = toWorldOf(copy);
  const isSkin = mesh instanceof SkinnedMesh;
  const isBatch = mesh instanceof BatchedMesh;
  const ownSphere =
    isSkin || (isBatch && testsBatchSphere()) || mesh instanceof InstancedMesh ? mesh.boundingSphere : null;
  const { boundingBox } = mesh.geometry;
  const boundingSphere = isBatch
    ? mesh.getBoundingSphereAt(mesh.getGeometryIdAt(instanceId), new Sphere())
    : (mesh.geometry.boundingSphere ?? tree.computedSphereOf(mesh.geometry));
  const volumes = [
    { owner: 'object', volume: ownSphere, matrix: mesh.matrixWorld },
    { owner: 'object', volume: isSkin ? mesh.boundingBox : null, matrix: toWorld },
    { owner: 'geometry', volume: isSkin ? null : boundingSphere, matrix: toWorld },
    { owner: 'geometry', volume: isSkin || isBatch ? null : boundingBox, matrix: toWorld },
  ];
  let isSphereTooSmall = false;
  for (const { owner, volume, matrix } of volumes) {
    if (!volume) continue;
    const isSphere = 'radius' in volume;
    const point = new Vector3(...hit.point).applyMatrix4(matrix.clone().invert());
    if (volume.distanceToPoint(point) > 1e-6 * point.length()) {
      const kind = isSphere ? 'Sphere' : 'Box';
      const message = `is crossed outside ${owner}.bounding${kind}, which is out of date. Call ${owner}.computeBounding${kind}().`;
      return finding(mesh, 'stale-bounds', message);
    }
    isSphereTooSmall ||= isSphere && !ray.intersectsSphere(volume.clone().applyMatrix4(matrix));
  }
  const message = "is sheared, so three's boundingSphere does not hold all of it. Make the sphere's radius larger.";
  return isSphereTooSmall ? finding(mesh, 'stale-bounds', message) : undefined;
}

/** For a mesh that three's own rules would have let the ray hit. */
function judgeMethod(mesh: Mesh, raycaster: Raycaster): Finding {
  if (!isOrdinaryMesh(mesh)) return finding(mesh, 'excluded', 'is crossed, but its own raycast method gives no hit.');
  const closedOff = judgeAncestors(mesh, raycaster);
  if (closedOff) return closedOff;
  if (!acceleratedMethods.has(mesh.raycast))
    return finding(mesh, 'missed', 'is only grazed, and rounding made it a miss.');
  return mesh instanceof InstancedMesh
    ? finding(mesh, 'stale-matrix', 'has an instance that moved. Set instanceMatrix.needsUpdate = true.')
    : finding(mesh, 'stale-bounds', 'has vertices that moved. Set needsUpdate = true on its position attribute.');
}

/** Finds an ancestor whose `raycast` returns false, which keeps three from all that is below it. */
export function judgeAncestors(object: Object3D, raycaster: Raycaster): Finding | undefined {
  for (let above = object.parent; above; above = above.parent) {
    if (isOrdinaryMesh(above as Object3D) || (above.raycast(raycaster, []) as unknown) !== false) continue;
    return finding(object, 'excluded', `is crossed, but the raycast method of ${nameOf(above)} keeps three from it.`);
  }
  return undefined;
}
