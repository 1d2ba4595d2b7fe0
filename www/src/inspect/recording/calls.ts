// What a recording holds, as plain data. The file has the same, so docs/recording.md describes each of these.

import type {
  BodyId,
  BodyState,
  CameraSettings,
  CharacterMove,
  ClosestPoint,
  Contact,
  Distance,
  FallResult,
  HeightPatch,
  Hit,
  MarbleContact,
  MarbleSweep,
  Picking,
  Quat,
  SensorEvents,
  Shape,
  SlideResult,
  Targeting,
  Vec3,
} from '../../core/index.js';
import type { MarbleSettings } from '../../core/recording.js';

export interface MeshCopy {
  kind: 'mesh';
  positions: Float32Array;
  indices: Uint32Array;
  /** What `serialize` gave, if the mesh was ever updated. Only its tree is used, since a few results depend on that. */
  tree?: Uint32Array;
}

export interface HullCopy {
  kind: 'hull';
  positions: Float64Array;
}

export interface HeightFieldCopy {
  kind: 'heightfield';
  heights: Float32Array;
  columns: number;
  rows: number;
  size: [x: number, z: number];
}

/** A mesh, a hull or a height field, as it was before any of the recording's updates to it. */
export type SharedCopy = MeshCopy | HullCopy | HeightFieldCopy;

export type RecordedShape =
  Exclude<Shape, { type: SharedCopy['kind'] }> | { type: SharedCopy['kind']; shared: SharedCopy };

export interface RecordedBody extends Omit<BodyState, 'type' | 'shape' | 'userData'> {
  shape: RecordedShape;
}

/** The fields that were given, of a body or of a probe that is in no world. */
export type BodyFields = Partial<RecordedBody> & { matrix?: number[] };

export type RecordedProbe = BodyId | BodyFields;
export type RecordedRegion = RecordedProbe | { camera: CameraSettings; outline: number[] | number[][] };

/** The options that were given. A function cannot be kept, so its answers are. */
export interface RecordedOptions {
  mask?: number;
  exclude?: BodyId[];
  /** The bodies for which `filter` was false. */
  refused?: BodyId[];
  /** The bodies for which `interactable` was false. */
  notInteractable?: BodyId[];
  sensors?: boolean;
  minDistance?: number;
  maxDistance?: number;
  backFaces?: boolean;
  solid?: boolean;
  contained?: boolean;
  skin?: number;
}

export type RecordedChange =
  | { type: 'add'; body: BodyId; fields: RecordedBody }
  | { type: 'update'; body: BodyId; fields: BodyFields }
  | { type: 'remove'; body: BodyId }
  | { type: 'updateMesh'; shared: MeshCopy; positions: Float32Array }
  | { type: 'updateHeightField'; shared: HeightFieldCopy; patch: HeightPatch };

interface Path {
  origin: Vec3;
  direction: Vec3;
}

export type RecordedQuery = { options?: RecordedOptions } & (
  | ({ type: 'raycast'; result: Hit | null } & Path)
  | ({ type: 'raycastAll'; result: Hit[] } & Path)
  | ({ type: 'raycastAny'; result: boolean } & Path)
  | ({ type: 'sphereCast'; radius: number; result: Hit | null } & Path)
  | ({ type: 'sphereCastAll'; radius: number; result: Hit[] } & Path)
  | ({ type: 'shapeCast'; probe: BodyFields; result: Hit | null } & Path)
  | ({ type: 'shapeCastAll'; probe: BodyFields; result: Hit[] } & Path)
  | ({ type: 'pick'; result: Picking } & Path)
  | ({ type: 'sceneRaycast'; result: Pick<Hit, 'body' | 'distance' | 'point'> | null } & Path)
  | { type: 'linecast'; from: Vec3; to: Vec3; result: Hit | null }
  | { type: 'raycastBatch'; rays: number[]; result: { distances: number[]; bodies: number[]; triangles: number[] } }
  | { type: 'closestPoint'; point: Vec3; result: ClosestPoint | null }
  | { type: 'containsPoint'; point: Vec3; result: BodyId[] }
  | { type: 'contacts'; probe: RecordedProbe; result: Contact[] }
  | { type: 'overlaps'; probe: RecordedRegion; result: BodyId[] }
  | { type: 'trianglesIn'; body: BodyId; probe: RecordedRegion; result: number[] }
  | { type: 'distance'; first: RecordedProbe; second: RecordedProbe; result: Distance }
  | { type: 'selectTarget'; camera: CameraSettings; result: Targeting }
  | { type: 'sensorEvents'; result: SensorEvents }
);

/** A character's options, but for its filter. */
export interface CharacterSettings extends RecordedOptions {
  maxSlope?: number;
  stepHeight?: number;
  snapDistance?: number;
  up?: Vec3;
}

export interface MarbleState {
  position: Vec3;
  velocity: Vec3;
  angularVelocity: Vec3;
  rotation: Quat;
}

/** A marble after a step, with its `log`. */
export interface MarbleResult extends MarbleState {
  sweeps: MarbleSweep[];
  contacts: MarbleContact[];
}

/** Characters and marbles are numbered from 1, in the order in which the recorder met them. */
interface OfCharacter {
  character: number;
  body: BodyId;
  settings: CharacterSettings;
}

interface OfMarble {
  marble: number;
  settings: MarbleSettings;
  /** All that the marble remembered after the call. */
  memory: number[];
}

export type RecordedSetup =
  ({ type: 'newCharacter' } & OfCharacter) | ({ type: 'placeMarble'; state: MarbleState } & OfMarble);

/** Now and then, a character's move has the `memory` with which it began. A replay can start from any that has. */
export type RecordedMove = { options?: RecordedOptions } & (
  | { type: 'moveAndSlide'; body: BodyId; delta: Vec3; result: SlideResult }
  | { type: 'fall'; body: BodyId; velocity: Vec3; seconds: number; result: FallResult }
  | ({ type: 'move'; delta: Vec3; result: CharacterMove; memory?: number[] } & OfCharacter)
  | ({ type: 'step'; seconds: number; push: Vec3; boundedPlanes: boolean; result: MarbleResult } & OfMarble)
);

/** One thing that a program did: the name of the method, beside its arguments and what it returned. */
export type RecordedCall = RecordedChange | RecordedQuery | RecordedSetup | RecordedMove;

export type CallOf<Type extends RecordedCall['type']> = Extract<RecordedCall, { type: Type }>;

/** All of a recording. */
export interface RecordedFrames {
  /** The calls that make the world as it stood before the first frame. */
  start: RecordedCall[];
  /** How many of those only set the bodies up. The rest are the changes and moves that led up to the first frame. */
  setUp: number;
  /** How many frames came before the first that was kept. */
  firstFrame: number;
  /** The calls of each frame, in order. */
  frames: RecordedCall[][];
  /** Whether the first frame alone was over the limit of memory, and has lost its beginning. */
  isCut: boolean;
}

const CALL_TYPES: Record<RecordedCall['type'], true> = {
  add: true,
  update: true,
  remove: true,
  updateMesh: true,
  updateHeightField: true,
  raycast: true,
  raycastAll: true,
  raycastAny: true,
  sphereCast: true,
  sphereCastAll: true,
  shapeCast: true,
  shapeCastAll: true,
  pick: true,
  sceneRaycast: true,
  linecast: true,
  raycastBatch: true,
  closestPoint: true,
  containsPoint: true,
  contacts: true,
  overlaps: true,
  trianglesIn: true,
  distance: true,
  selectTarget: true,
  sensorEvents: true,
  newCharacter: true,
  placeMarble: true,
  moveAndSlide: true,
  fall: true,
  move: true,
  step: true,
};

export const isCallType = (type: string): boolean => Object.hasOwn(CALL_TYPES, type);

export function isMove(call: RecordedCall): call is RecordedMove {
  return call.type === 'move' || call.type === 'moveAndSlide' || call.type === 'step' || call.type === 'fall';
}

/** Whether a call returned something, and so is a query or a move. */
export function hasResult(call: RecordedCall): call is RecordedQuery | RecordedMove {
  return 'result' in call;
}
