/** Reads the JSON that Copy as a test writes. Its fields are the API's own, so nothing needs guessing. */

import { KINDS, type Values } from '../../../scene/index.js';
import { layersOf, type Thing } from './things.js';

interface WrittenCase extends Record<string, unknown> {
  call: string;
  bodies: ({ name?: string; shape: { type: string }; layers?: number } & Values)[];
  options?: { mask?: number; exclude?: number[] };
}

const LINES_BY_CALL: Record<string, [kind: string, name: string]> = {
  raycast: ['ray', 'look'],
  linecast: ['ray', 'look'],
  sphereCast: ['spherecast', 'sweep'],
  closestPoint: ['closest', 'near'],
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

export function thingsOfTestCase(written: WrittenCase): Thing[] {
  const { name: _name, expect: _expect, bodies, call, options, ...query } = written;
  const things = bodies.map(({ name, shape, layers, ...pose }, index): Thing => {
    if (!shape?.type) throw new Error(`Body ${index} has no shape.`);
    const { type, positions, indices, ...sizes } = shape as { type: string; positions?: number[]; indices?: number[] };
    const values = {
      ...pose,
      ...sizes,
      ...(positions && { positions: Float32Array.from(positions) }),
      ...(indices && { indices: Uint32Array.from(indices) }),
      ...(layers !== undefined && { layers: layersOf(layers) }),
    };
    return [type, name ?? `${type}${index}`, withSceneKeys(type, values)];
  });
  const line = LINES_BY_CALL[call.replace(/(All|Any)$/, '')];
  if (!line) throw new Error(`A scene has no line for a call of ${call}.`);
  const { mask, exclude, ...limits } = options ?? {};
  const values = {
    ...query,
    ...limits,
    ...(mask !== undefined && { mask: layersOf(mask) }),
    ...(exclude && { exclude: exclude.flatMap((index) => things[index]?.[1] ?? []) }),
    ...(call.endsWith('All') && { all: true }),
  };
  return [...things, [...line, withSceneKeys(line[0], values as Values)]];
}
