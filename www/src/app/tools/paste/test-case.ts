/** Reads the JSON that Copy as a test writes. Its fields are the API's own, so nothing needs guessing. */

import type { Vec3 } from '../../../core/index.js';
import { IDENTITY_POSE, type Pose } from '../../../math/pose.js';
import { toVec3 } from '../../../math/vector.js';
import { KINDS, type Values } from '../../../scene/index.js';
import { matrixOfPose } from '../../../scene/model/matrix.js';
import { layersOf, type Thing } from './things.js';

type WrittenShape = { shape: { type: string }; name?: string; layers?: number; shear?: Vec3 } & Values;

interface WrittenCase extends Record<string, unknown> {
  call: string;
  bodies: WrittenShape[];
  /** A number is a place in `bodies`. */
  probe?: WrittenShape | number;
  probes?: number[];
  body?: number;
  moving?: WrittenShape;
  options?: { mask?: number; exclude?: number[] };
}

const LINES_BY_CALL: Record<string, [kind: string, name: string]> = {
  raycast: ['ray', 'look'],
  linecast: ['ray', 'look'],
  sphereCast: ['spherecast', 'sweep'],
  shapeCast: ['shapecast', 'sweep'],
  closestPoint: ['closest', 'near'],
  overlaps: ['overlap', 'probe'],
  distance: ['distance', 'gap'],
  moveAndSlide: ['move', 'wish'],
};

export function parseTestCase(text: string): WrittenCase | undefined {
  try {
    const parsed = JSON.parse(text.trim().replace(/,$/, ''));
    return Array.isArray(parsed.bodies) && typeof parsed.call === 'string' ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** Scene text has the API's names as aliases of its keys. Any other name is left for the scene to refuse. */
function withSceneKeys(kind: string, values: Values): Values {
  const keys = Object.entries(KINDS[kind]?.keys ?? {});
  const keyOf = (name: string) => keys.find(([, { aliases }]) => aliases?.includes(name))?.[0] ?? name;
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [keyOf(name), value]));
}

/** The keys of a shape and its pose. Scene text has a shear only as part of a matrix. */
function valuesOfShape({ shape, name: _, layers, shear, ...pose }: WrittenShape): Values {
  const { type, positions, indices, ...sizes } = shape as { type: string; positions?: number[]; indices?: number[] };
  const { position, rotation, scale, ...unposed } = { ...IDENTITY_POSE, ...pose } as Pose;
  const inThrees = (numbers: number[]) =>
    numbers.flatMap((_, at) => (at % 3 ? [] : [toVec3(numbers.slice(at, at + 3))]));
  return {
    ...(shear ? { ...unposed, matrix: matrixOfPose({ position, rotation, scale, shear }) } : pose),
    ...sizes,
    ...(positions && (type === 'hull' ? { points: inThrees(positions) } : { positions: Float32Array.from(positions) })),
    ...(indices && { indices: Uint32Array.from(indices) }),
    ...(layers !== undefined && { layers: layersOf(layers) }),
  };
}

export function thingsOfTestCase(written: WrittenCase): Thing[] {
  const {
    name: _name,
    expect: _expect,
    bodies,
    call,
    options,
    body,
    moving,
    probe = moving ?? body,
    probes,
    ...query
  } = written;
  const things = bodies.map((body, index): Thing => {
    const type = body.shape?.type;
    if (!type) throw new Error(`Body ${index} has no shape.`);
    return [type, body.name ?? `${type}${index}`, withSceneKeys(type, valuesOfShape(body))];
  });
  const namesOf = (places: number[]) => places.flatMap((place) => things[place]?.[1] ?? []);
  const line = LINES_BY_CALL[call.replace(/(All|Any)$/, '')];
  if (!line) throw new Error(`A scene has no line for a call of ${call}.`);
  const { mask, exclude, ...limits } = options ?? {};
  const { origin, ...others } = query;
  const values = {
    ...(call === 'closestPoint' && origin ? { at: origin, ...others } : query),
    ...limits,
    ...(typeof probe === 'object' && { shape: probe.shape?.type, ...valuesOfShape(probe) }),
    ...(typeof probe === 'number' && { body: namesOf([probe]) }),
    ...(probes && { between: namesOf(probes) }),
    ...(mask !== undefined && { mask: layersOf(mask) }),
    ...(exclude && { exclude: namesOf(exclude) }),
    ...(call.endsWith('All') && { all: true }),
  };
  return [...things, [...line, withSceneKeys(line[0], values as Values)]];
}
