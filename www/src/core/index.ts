/**
 * Watertight picking and collision queries that can say why they missed.
 *
 * @module hitlab
 */

export { Camera, type CameraSettings } from './camera.js';
export { Character } from './character/character.js';
export type * from './character/types.js';
export { type ErrorCode, HitlabError } from './errors.js';
export type * from './explain/types.js';
export { HeightField, type HeightFieldData, type HeightPatch } from './height-field.js';
export { Hull, type HullData, MAX_HULL_POINTS } from './hull.js';
export { Marble, type MarbleContact, type MarbleOptions, type MarbleSweep, type StepOptions } from './marble.js';
export { MAX_TRIANGLES, Mesh, type MeshData } from './mesh.js';
export { trianglesOf } from './mesh-triangles.js';
export * from './picking/index.js';
export * from './planar/index.js';
export type * from './region-types.js';
export { memoryBytes } from './runtime/instances.js';
export { init } from './runtime/load-all.js';
export { initExtras } from './runtime/load-extras.js';
export { initWorld } from './runtime/load-world.js';
export { type SkinPose, skinMesh } from './skin.js';
export * as textbook from './textbook/index.js';
export type * from './types.js';
export { World } from './world.js';
