// Why three missed. Three is asked first, and only if it did not find the object is the cause looked for.

import { type Intersection, LOD, type Mesh, Object3D, type Raycaster } from 'three';
import { isWithin } from './copy-search.js';
import { whyEmpty } from './explain-empty.js';
import { judgeAncestors, judgeMesh } from './explain-mesh.js';
import { hasTriangles } from './kinds.js';
import { shallowCopy } from './shallow-copy.js';
import { updatedMatrixOf } from './updated-matrix.js';
import {
  type Finding,
  finding,
  isInRange,
  isPassedBy,
  judgeRange,
  nameOf,
  rounded,
  type SceneOutcome,
  type SceneVerdict,
} from './verdicts.js';

/** A direction that is this near to a length of 1 has been normalised. */
const UNIT_SLOP = 1e-6;

/** Of a group's members or a mesh's instances, the one that came nearest to being hit gives the verdict. */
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

export function allHits(scene: Object3D, raycaster: Raycaster): Intersection[] {
  return shallowCopy(raycaster, { firstHitOnly: false }).intersectObject(scene);
}

export function explainRay(
  scene: Object3D,
  raycaster: Raycaster,
  target: Object3D,
  instanceId?: number,
  hits = allHits(scene, raycaster),
): SceneVerdict {
  const { object, message, ...verdict } = find(scene, raycaster, hits, target, instanceId);
  return { ...verdict, message: `${nameOf(object)} ${message}` };
}

function find(
  scene: Object3D,
  raycaster: Raycaster,
  hits: Intersection[],
  target: Object3D,
  instanceId?: number,
): Finding {
  if (!isWithin(target, scene)) {
    return finding(target, 'not-in-scene', 'is not in the scene that the ray is cast at. Add it, or its parent.');
  }
  const isWanted = (id: number | undefined) => instanceId === undefined || id === instanceId;
  // Three may report a mesh that has a NaN at a distance of NaN, wherever the ray goes.
  const own = hits.find(
    (hit) => hit.distance >= 0 && isWithin(hit.object, target) && isWanted(hit.instanceId ?? hit.batchId),
  );
  if (own) return judgeHit(own, hits[0]);

  const length = raycaster.ray.direction.length();
  if (Math.abs(length - 1) > UNIT_SLOP && length > 0) {
    const ray = raycaster.ray.clone();
    ray.direction.normalize();
    const wouldHit = shallowCopy(raycaster, { ray }).intersectObject(target);
    const message = `is crossed, but the ray's direction is ${rounded(length)} long, and three needs 1. Call direction.normalize().`;
    if (wouldHit.some((hit) => isWanted(hit.instanceId ?? hit.batchId))) return finding(target, 'missed', message);
  }

  const findings: Finding[] = [];
  target.traverse((object) => {
    if (hasTriangles(object)) findings.push(...judgeMesh(object, raycaster, isWanted));
    else if (hasOwnHits(object)) findings.push(judgeOther(object, raycaster));
  });
  const rank = ({ outcome }: Finding) => NEAREST_FIRST.indexOf(outcome);
  // A member that is on another layer is the cause only if the ray crosses it, or if they all are.
  const isMasked = ({ object }: Finding) => !object.layers.test(raycaster.layers);
  const counted = findings.filter((each) => !isMasked(each) || !isPassedBy(each));
  const [best] = (counted.length > 0 ? counted : findings).sort((a, b) => rank(a) - rank(b) || a.margin - b.margin);
  if (!best) return finding(target, 'missed', `has nothing that a ray can hit: ${whyEmpty(target, instanceId)}.`);
  if (!isMasked(best)) return best;
  const layer = [...Array(32).keys()].find((each) => best.object.layers.isEnabled(each));
  const advice = layer === undefined ? 'object.layers.enable(0)' : `raycaster.layers.enable(${layer})`;
  return finding(best.object, 'masked', `is on none of the raycaster's layers. Call ${advice}.`);
}

/** A `LOD` only passes the ray on to one of its children, which are judged for themselves. */
function hasOwnHits({ raycast }: Object3D): boolean {
  return raycast !== Object3D.prototype.raycast && raycast !== LOD.prototype.raycast;
}

function judgeHit(own: Intersection, first: Intersection): Finding {
  if (own === first) return finding(own.object, 'hit', `is hit first, at a distance of ${rounded(own.distance)}.`);
  const margin = own.distance - first.distance;
  const id = first.instanceId ?? first.batchId;
  const name = `${id === undefined ? '' : `instance ${id} of `}${nameOf(first.object)}`;
  if (Number.isNaN(margin)) {
    const message = `is hit, but three puts ${name} first, at a distance of NaN. Mend that one's matrix or positions.`;
    return { ...finding(own.object, 'occluded', message), occluder: first.object };
  }
  let isVisible = first.object.visible;
  first.object.traverseAncestors((ancestor) => {
    isVisible &&= ancestor.visible;
  });
  const aside = isVisible ? '' : ' Three tests that even though it is invisible.';
  const message = `is hit, but ${name} is ${rounded(margin)} nearer.${aside} Put it on another layer, or look past the first hit.`;
  return { ...finding(own.object, 'occluded', message, margin), occluder: first.object };
}

/** Points, lines and sprites have no triangles to measure, so three is asked again with one thing changed at a time. */
function judgeOther(object: Object3D, raycaster: Raycaster): Finding {
  const hitsOf = (tested: Object3D, caster: Raycaster) => {
    const hits: Intersection[] = [];
    tested.raycast(caster, hits);
    return hits.sort((a, b) => a.distance - b.distance);
  };
  const unlimited = hitsOf(object, shallowCopy(raycaster, { near: 0, far: Number.POSITIVE_INFINITY }));
  if (unlimited.some((hit) => isInRange(hit, raycaster)))
    return judgeAncestors(object, raycaster) ?? finding(object, 'excluded', 'is crossed, but three did not ask it.');
  if (unlimited.length > 0) return judgeRange(object, unlimited, raycaster);
  const updated = shallowCopy(object, { matrixWorld: updatedMatrixOf(object) });
  if (hitsOf(updated, raycaster).length > 0) {
    return finding(object, 'stale-matrix', 'has moved. Call scene.updateMatrixWorld() before the raycast.');
  }
  const { geometry } = object as Mesh;
  if (geometry?.boundingSphere) {
    const unbounded = shallowCopy(geometry, { boundingSphere: null });
    if (hitsOf(shallowCopy(object, { geometry: unbounded }), raycaster).length > 0) {
      const message =
        'is crossed outside geometry.boundingSphere, which is out of date. Call geometry.computeBoundingSphere().';
      return finding(object, 'stale-bounds', message);
    }
  }
  const message = 'is missed. For points and lines, raycaster.params has the threshold that counts as a hit.';
  return finding(object, 'missed', message, Number.POSITIVE_INFINITY);
}
