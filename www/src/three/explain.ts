// Why three missed. Three is asked first. If it did not find the object, the core says where the ray really crosses
// it, and each crossing is held against the rules that three applies.

import {
  BackSide,
  BatchedMesh,
  FrontSide,
  InstancedMesh,
  type Intersection,
  Matrix4,
  type Mesh,
  Object3D,
  type Raycaster,
  SkinnedMesh,
  Vector3,
} from 'three';
import { type Hit, HitlabError, type Outcome, World } from '../core/index.js';
import { Copies, type Copy } from './copies.js';
import { isWithin } from './copy-search.js';
import { acceleratedMethods, hasTriangles, isOrdinaryMesh } from './kinds.js';
import type { Placer } from './pose.js';
import { Trees } from './trees.js';

/** `masked` is for layers, `back-face` for `material.side`, and `excluded` for a `raycast` method of the user's. */
export type SceneOutcome = Exclude<Outcome, 'sensor'> | 'too-near' | 'stale-matrix' | 'stale-bounds' | 'not-in-scene';

/** What became of one object in three's raycast. */
export interface SceneVerdict {
  outcome: SceneOutcome;
  /**
   * `missed`: the smallest gap. `behind`: how far back it is. `too-near` and `beyond-range`: how far the hit is outside
   * the range. `occluded`: how much sooner the other hit is. Otherwise 0.
   */
  margin: number;
  /** The cause, and what to change. Its wording may change between releases. */
  message: string;
  /** For `occluded`: what is in front. */
  occluder?: Object3D;
}

/** A verdict whose message still lacks the object's name. */
interface Finding extends SceneVerdict {
  object: Object3D;
}

/** Of a group's members or a mesh's instances, the one that came nearest to being hit speaks for all. */
const NEAREST_FIRST: SceneOutcome[] = [
  'stale-bounds',
  'stale-matrix',
  'excluded',
  'too-near',
  'beyond-range',
  'back-face',
  'missed',
  'behind',
];

export function explainRay(scene: Object3D, raycaster: Raycaster, target: Object3D, instanceId?: number): SceneVerdict {
  const { object, message, ...verdict } = find(scene, raycaster, target, instanceId);
  return { ...verdict, message: `${nameOf(object)} ${message}` };
}

function find(scene: Object3D, raycaster: Raycaster, target: Object3D, instanceId?: number): Finding {
  if (!isWithin(target, scene)) {
    return finding(target, 'not-in-scene', 'is not in the scene that the ray is cast at. Add it, or its parent.');
  }
  const isWanted = (id: number | undefined) => instanceId === undefined || id === instanceId;
  const hits = withChanges(raycaster, { firstHitOnly: false }).intersectObject(scene);
  const own = hits.find((hit) => isWithin(hit.object, target) && isWanted(hit.instanceId ?? hit.batchId));
  if (own) return judgeHit(own, hits[0]);

  const findings: Finding[] = [];
  target.traverse((object) => {
    if (hasTriangles(object)) findings.push(...judgeMesh(object, raycaster, isWanted));
    else if (object.raycast !== Object3D.prototype.raycast) findings.push(judgeOther(object, raycaster));
  });
  const rank = ({ outcome }: Finding) => NEAREST_FIRST.indexOf(outcome);
  const [best] = findings.sort((a, b) => rank(a) - rank(b) || a.margin - b.margin);
  if (!best) return finding(target, 'missed', 'has nothing that a ray can hit: it is empty, or is scaled to nothing.');
  if (best.object.layers.test(raycaster.layers)) return best;
  const layer = [...Array(32).keys()].find((each) => best.object.layers.isEnabled(each));
  const advice = layer === undefined ? 'object.layers.enable(0)' : `raycaster.layers.enable(${layer})`;
  return finding(best.object, 'masked', `is on none of the raycaster's layers. Call ${advice}.`);
}

function judgeHit(own: Intersection, first: Intersection): Finding {
  if (own === first) return finding(own.object, 'hit', `is hit first, at a distance of ${rounded(own.distance)}.`);
  const margin = own.distance - first.distance;
  const id = first.instanceId ?? first.batchId;
  const name = `${id === undefined ? '' : `instance ${id} of `}${nameOf(first.object)}`;
  let isVisible = first.object.visible;
  first.object.traverseAncestors((ancestor) => {
    isVisible &&= ancestor.visible;
  });
  const aside = isVisible ? '' : ' Three tests that even though it is invisible.';
  const message = `is hit, but ${name} is ${rounded(margin)} nearer.${aside} Put it on another layer, or look past the first hit.`;
  return { ...finding(own.object, 'occluded', message, margin), occluder: first.object };
}

function judgeMesh(mesh: Mesh, raycaster: Raycaster, isWanted: (id: number | undefined) => boolean): Finding[] {
  const { origin, direction } = raycaster.ray;
  const findings = eachAlone(mesh, undefined, isWanted, (world, copy) => {
    const crossings = world.raycastAll({ origin, direction });
    if (crossings.length > 0) return judgeCrossings(copy, crossings, raycaster);
    const [{ outcome, margin }] = world.explain({ type: 'raycast', origin, direction }).verdicts;
    if (outcome === 'behind') return finding(mesh, outcome, `is ${rounded(margin)} behind the ray's origin.`, margin);
    return finding(mesh, 'missed', `is missed by ${rounded(margin)}.`, margin);
  });
  const isCrossed = findings.some(({ outcome }) => outcome !== 'missed' && outcome !== 'behind');
  const movers = mesh instanceof SkinnedMesh ? [mesh, ...mesh.skeleton.bones] : [mesh];
  if (isCrossed || movers.every((object) => updatedMatrixOf(object).equals(object.matrixWorld))) return findings;

  const wouldHit = eachAlone(mesh, updatedMatrixOf, isWanted, (world) => world.raycastAny({ origin, direction }));
  if (!wouldHit.includes(true)) return findings;
  const message = 'has moved since its matrixWorld was computed. Call scene.updateMatrixWorld() before the raycast.';
  return [finding(mesh, 'stale-matrix', message)];
}

/** Asks about each copy of a mesh, alone in a world. Its triangles are read afresh, so no missed change can mislead. */
function eachAlone<Answer>(
  mesh: Mesh,
  placer: Placer | undefined,
  isWanted: (id: number | undefined) => boolean,
  ask: (world: World, copy: Copy) => Answer,
): Answer[] {
  const trees = new Trees(placer);
  const copies = new Copies(mesh, trees);
  const world = new World();
  try {
    copies.follow(placer?.(mesh) ?? mesh.matrixWorld);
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
function replaceBody(world: World, { tree: { mesh }, toWorld }: Copy): boolean {
  for (const id of world.ids()) world.remove(id);
  try {
    if (mesh) world.add({ shape: { type: 'mesh', mesh }, matrix: toWorld });
  } catch (error) {
    if (!(error instanceof HitlabError)) throw error;
  }
  return world.size > 0;
}

function judgeCrossings(copy: Copy, crossings: Hit[], raycaster: Raycaster): Finding {
  const { mesh } = copy;
  const drawn = crossings.filter((hit) => sidesAt(copy, hit).length > 0);
  if (drawn.length === 0) return finding(mesh, 'excluded', 'is crossed where no group gives it a material.');
  const facing = drawn.filter((hit) =>
    sidesAt(copy, hit).some((side) => side !== (hit.frontFace ? BackSide : FrontSide)),
  );
  if (facing.length === 0) {
    const [met, side] = drawn[0].frontFace ? ['front', 'BackSide'] : ['back', 'FrontSide'];
    return finding(mesh, 'back-face', `is met on its ${met}, and material.side is ${side}. Set it to DoubleSide.`);
  }
  const inRange = facing.find(({ distance }) => distance >= raycaster.near && distance <= raycaster.far);
  if (!inRange) return judgeRange(mesh, facing, raycaster);
  return judgeBounds(copy, inRange, raycaster) ?? judgeMethod(mesh);
}

/** The `side` of each material that the triangle of a hit is drawn with. */
function sidesAt({ mesh: { material, geometry }, tree }: Copy, { triangle = 0 }: Hit): number[] {
  if (!Array.isArray(material)) return material ? [material.side] : [];
  const corner = tree.start + 3 * triangle;
  return geometry.groups
    .filter(({ start, count }) => corner >= start && corner < start + count)
    .flatMap(({ materialIndex = 0 }) => material[materialIndex]?.side ?? []);
}

/** For hits, nearest first, of which none is in range. */
function judgeRange(object: Object3D, hits: { distance: number }[], { near, far }: Raycaster): Finding {
  const early = hits.filter(({ distance }) => distance < near).at(-1);
  const { distance } = early ?? hits[0];
  const crossed = `is crossed at a distance of ${rounded(distance)}`;
  if (early) {
    return finding(
      object,
      'too-near',
      `${crossed}, before raycaster.near (${rounded(near)}). Lower it.`,
      near - distance,
    );
  }
  return finding(object, 'beyond-range', `${crossed}, past raycaster.far (${rounded(far)}). Raise it.`, distance - far);
}

/** Finds the bounding volume that turned the ray away, if one did. */
function judgeBounds({ mesh, toWorld }: Copy, hit: Hit, { ray }: Raycaster): Finding | undefined {
  const isSkin = mesh instanceof SkinnedMesh;
  const isBatch = mesh instanceof BatchedMesh;
  const ownSphere = isSkin || isBatch || mesh instanceof InstancedMesh ? mesh.boundingSphere : null;
  const { boundingSphere, boundingBox } = mesh.geometry;
  const volumes = [
    { owner: 'object', volume: ownSphere, matrix: mesh.matrixWorld },
    { owner: 'object', volume: isSkin ? mesh.boundingBox : null, matrix: toWorld },
    { owner: 'geometry', volume: isSkin || isBatch ? null : boundingSphere, matrix: toWorld },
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
function judgeMethod(mesh: Mesh): Finding {
  if (!isOrdinaryMesh(mesh)) return finding(mesh, 'excluded', 'is crossed, but its own raycast method gives no hit.');
  for (let above = mesh.parent; above; above = above.parent) {
    if (above.raycast === Object3D.prototype.raycast || isOrdinaryMesh(above)) continue;
    return finding(mesh, 'excluded', `is crossed, but the raycast method of ${nameOf(above)} keeps three from it.`);
  }
  if (!acceleratedMethods.has(mesh.raycast))
    return finding(mesh, 'missed', 'is only grazed, and rounding made it a miss.');
  return mesh instanceof InstancedMesh
    ? finding(mesh, 'stale-matrix', 'has an instance that moved. Set instanceMatrix.needsUpdate = true.')
    : finding(mesh, 'stale-bounds', 'has vertices that moved. Set needsUpdate = true on its position attribute.');
}

/** Points, lines and sprites have no triangles to measure, so three is asked again with one thing changed at a time. */
function judgeOther(object: Object3D, raycaster: Raycaster): Finding {
  const hitsOf = (tested: Object3D, caster: Raycaster) => {
    const hits: Intersection[] = [];
    tested.raycast(caster, hits);
    return hits.sort((a, b) => a.distance - b.distance);
  };
  const unlimited = hitsOf(object, withChanges(raycaster, { near: 0, far: Number.POSITIVE_INFINITY }));
  if (unlimited.length > 0) return judgeRange(object, unlimited, raycaster);
  const updated = Object.create(object, { matrixWorld: { value: updatedMatrixOf(object) } });
  if (hitsOf(updated, raycaster).length > 0) {
    return finding(object, 'stale-matrix', 'has moved. Call scene.updateMatrixWorld() before the raycast.');
  }
  const message = 'is missed. For points and lines, raycaster.params has the threshold that counts as a hit.';
  return finding(object, 'missed', message, Number.POSITIVE_INFINITY);
}

/** What `updateMatrixWorld` would make an object's `matrixWorld`. */
function updatedMatrixOf(object: Object3D): Matrix4 {
  if (!object.matrixWorldAutoUpdate) return object.matrixWorld;
  const { parent } = object;
  // Three composes the matrix, on a double, since some releases add a pivot.
  const double: Object3D = Object.create(object, { matrix: { value: new Matrix4() } });
  if (object.matrixAutoUpdate) Object3D.prototype.updateMatrix.call(double);
  else double.matrix.copy(object.matrix);
  return parent ? double.matrix.premultiply(updatedMatrixOf(parent)) : double.matrix;
}

function withChanges(raycaster: Raycaster, changes: Partial<Raycaster>): Raycaster {
  return Object.assign(Object.create(raycaster), changes);
}

function finding(object: Object3D, outcome: SceneOutcome, message: string, margin = 0): Finding {
  return { object, outcome, margin, message };
}

function nameOf({ name, type }: Object3D): string {
  return name ? `"${name}"` : `an unnamed ${type}`;
}

function rounded(length: number): number {
  return Number(length.toPrecision(3));
}
