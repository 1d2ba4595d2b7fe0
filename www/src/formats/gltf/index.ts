import { multiply } from '../../math/matrix.js';
import type { Triangles } from '../builder.js';
import { counted, type Job, WORK_PER_PAUSE } from '../job.js';
import { Accessors } from './accessors.js';
import { Buffers } from './buffers.js';
import { type GltfSources, openGltf } from './file.js';
import { FlatMesh } from './flat-mesh.js';
import type { Json } from './json.js';
import { type PosedSubmesh, Poser, poseAccessors } from './pose.js';
import {
  claimedTriangles,
  hasTriangles,
  modeOf,
  POINTS,
  PrimitiveReader,
  type Submesh,
  viewsOfAccessor,
  viewsOfPrimitive,
} from './primitives.js';
import { findPlacements, instanceAttributes, type Placement, readCopies } from './scene.js';

/** A mesh that the scene uses. */
interface UsedMesh {
  json: Json;
  copies: number;
  /** Whether any node gives it a skin. */
  isSkinned: boolean;
  primitives: Json[];
  submeshes: Submesh[];
}

/** Reads the default scene of a glTF or GLB as one mesh in world space. */
export async function readGltf(bytes: Uint8Array, isGlb: boolean, sources: GltfSources, job: Job): Promise<Triangles> {
  const file = openGltf(bytes, isGlb, job);
  const { root } = file;
  const placements = findPlacements(root, job);
  const meshes = collectMeshes(placements);
  const used = [...meshes.values()].filter(({ copies }) => copies > 0);
  checkClaims(used, root, job);

  const buffers = new Buffers(file, sources.files, job);
  const attributes = placements.flatMap((placement) => [
    ...instanceAttributes(placement.instancing),
    ...poseAccessors(placement),
  ]);
  buffers.checkPresent([
    ...used.flatMap(({ primitives, isSkinned }) =>
      primitives.flatMap((each) => viewsOfPrimitive(each, isSkinned, root)),
    ),
    ...attributes.flatMap((reference) => viewsOfAccessor(reference, root)),
  ]);

  const accessors = new Accessors(root, buffers, job);
  const reader = new PrimitiveReader(root, accessors, buffers, sources, job);
  const total = await readSubmeshes(used, reader, job);

  const flat = new FlatMesh(total, job);
  const poser = new Poser(root, accessors, job);
  let nextPause = 0;
  for (const placement of placements) {
    const submeshes = meshes.get(placement.mesh.index)?.submeshes ?? [];
    if (submeshes.length === 0) continue;
    flat.startPart(placement.name);
    const matrixOf = await readCopies(placement, accessors);
    const posed: PosedSubmesh[] = [];
    for (const submesh of submeshes) posed.push(await poser.pose(submesh, placement));
    for (let copy = 0; copy < placement.copies; copy++) {
      const withinNode = matrixOf(copy);
      const matrix = multiply(placement.matrix, withinNode);
      // Joints put a skinned submesh in the world, and glTF says to ignore its own node.
      for (const submesh of posed) flat.add(submesh, submesh.mirrored ? withinNode : matrix, placement.mesh);
      if (flat.vertexCount < nextPause) continue;
      nextPause = flat.vertexCount + WORK_PER_PAUSE / 8;
      await job.pauseReading(total.vertices + flat.vertexCount, 2 * total.vertices);
    }
  }
  return flat.finish();
}

function collectMeshes(placements: Placement[]): Map<number, UsedMesh> {
  const meshes = new Map<number, UsedMesh>();
  for (const { mesh: json, copies, skin } of placements) {
    let used = meshes.get(json.index);
    if (!used) {
      const primitives = json.get('primitives').items().filter(hasTriangles);
      used = { json, copies: 0, isSkinned: false, primitives, submeshes: [] };
      meshes.set(json.index, used);
    }
    used.copies += copies;
    used.isSkinned ||= skin !== undefined;
  }
  return meshes;
}

/** Refuses, from the JSON alone, a scene that has no triangles or too many, and says what will be left out. */
function checkClaims(meshes: UsedMesh[], root: Json, job: Job): void {
  let instances = 0;
  let triangles = 0;
  const others: Json[] = [];
  for (const { json, copies, primitives } of meshes) {
    instances += copies * primitives.length;
    job.checkLimit('instances', instances, json.place);
    for (const primitive of json.get('primitives').items()) {
      if (hasTriangles(primitive)) triangles += copies * claimedTriangles(primitive, root);
      else others.push(primitive);
      job.checkLimit('triangles', triangles, primitive.place);
    }
  }
  if (instances > 0) {
    if (others.length > 0) job.warn(`Left out ${counted(others.length, 'primitive')} of points or lines.`);
    return;
  }
  if (others.length === 0) throw job.noTriangles('its scene has no visible meshes');
  const arePoints = others.every((primitive) => modeOf(primitive) === POINTS);
  throw job.noTriangles(arePoints ? 'it is a point cloud' : 'it holds only lines or points');
}

/** Fills in each mesh's submeshes. Limits are checked again, because compressed data need not match its claims. */
async function readSubmeshes(meshes: UsedMesh[], reader: PrimitiveReader, job: Job) {
  const total = { vertices: 0, triangles: 0 };
  const count = meshes.reduce((sum, { primitives }) => sum + primitives.length, 0);
  let done = 0;
  for (const { copies, isSkinned, primitives, submeshes } of meshes) {
    for (const primitive of primitives) {
      const submesh = await reader.read(primitive, isSkinned);
      submeshes.push(submesh);
      total.vertices += copies * submesh.vertices.length;
      total.triangles += (copies * submesh.corners.length) / 3;
      job.checkLimit('triangles', total.triangles, primitive.place);
      await job.pauseReading(++done, 2 * count);
    }
  }
  return total;
}
