// A recording's file is scene text with one `recording` line, so all that opens, keeps or shares a scene carries it.
// www/test/unit/inspect/fixtures/recording-1.hitlab must always open.

import { HitlabError } from '../../core/index.js';
import { fromBase64, toBase64 } from '../../platform/bytes.js';
import { type Item, parseScene, readKey, type Scene, SceneError } from '../../scene/index.js';
import { RECORDING_VERSION, SCENE_LIMITS, SCENE_VERSION } from '../../scene/limits.js';
import { LinkError, packLink, unpackLink } from '../../scene/link.js';
import { isCallType, type RecordedFrames, type SharedCopy } from './calls.js';
import { cameraLineOf } from './extent.js';

const TYPED_ARRAYS = { f32: Float32Array, f64: Float64Array, u32: Uint32Array };
const TYPE_NAMES = ['f32', 'f64', 'u32'] as const;

export async function writeRecordingFile(recorded: RecordedFrames): Promise<string> {
  const { start, frames, ...rest } = recorded;
  const numbers = new Map<SharedCopy, number>();
  const calls = `"start":${toJson(start, numbers)},"frames":${toJson(frames, numbers)}`;
  const json = `${toJson({ ...rest, shapes: [...numbers.keys()] }, numbers).slice(0, -1)},${calls}}`;
  return [
    `hitlab ${SCENE_VERSION}`,
    "# A recording of a program's world. Drop it on the hitlab playground.",
    cameraLineOf(recorded),
    `recording game version ${RECORDING_VERSION} data "${await packLink(json)}"\n`,
  ].join('\n');
}

const isOrdinaryNumber = (value: unknown) => Number.isFinite(value) && !Object.is(value, -0);

/** `JSON.stringify` would lose −0 and Infinity, though `JSON.parse` can read both. */
function toJson(value: unknown, numbers: Map<SharedCopy, number>): string {
  if (typeof value === 'number') {
    if (Number.isFinite(value)) return Object.is(value, -0) ? '-0' : String(value);
    return Number.isNaN(value) ? 'null' : value > 0 ? '1e999' : '-1e999';
  }
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) {
    return value.every(isOrdinaryNumber)
      ? JSON.stringify(value)
      : `[${value.map((item) => toJson(item, numbers)).join(',')}]`;
  }
  if (ArrayBuffer.isView(value)) {
    const type = TYPE_NAMES.find((name) => value instanceof TYPED_ARRAYS[name]);
    return `{"${type}":"${toBase64(value)}"}`;
  }
  const fields: string[] = [];
  for (const key in value) {
    const field = Reflect.get(value, key);
    if (key === 'shared' && !numbers.has(field)) numbers.set(field, numbers.size);
    if (field !== undefined) fields.push(`"${key}":${key === 'shared' ? numbers.get(field) : toJson(field, numbers)}`);
  }
  return `{${fields.join(',')}}`;
}

export function recordingLineOf(scene: Scene): Item | undefined {
  return scene.items.find(({ kind }) => kind === 'recording');
}

export async function readRecordingFile(text: string): Promise<RecordedFrames> {
  if (typeof text !== 'string')
    throw new HitlabError('invalid-argument', "text must be a recording's file, as a string");
  let line: Item | undefined;
  try {
    line = recordingLineOf(parseScene(text));
  } catch (error) {
    if (!(error instanceof SceneError)) throw error;
    throw new HitlabError(/newer/.test(error.message) ? 'unsupported-format' : 'invalid-file', error.message, {
      cause: error,
    });
  }
  if (!line) throw new HitlabError('invalid-file', 'there is no recording in this file');
  return readRecordingLine(line);
}

export const readRecordingLine = (line: Item): Promise<RecordedFrames> => unpack(line, fromJson);

/** Quicker than reading it. The data has a checksum, so this finds any damage that was done on the way. */
export const checkRecordingLine = (line: Item): Promise<void> => unpack(line, () => undefined);

async function unpack<Result>(line: Item, read: (json: string) => Result): Promise<Result> {
  try {
    return read(await unpackLink(readKey(line, 'data'), SCENE_LIMITS.characters));
  } catch (error) {
    const code = error instanceof LinkError ? error.code : 'damaged';
    if (code === 'too-large') throw new HitlabError('limit-exceeded', 'this recording unpacks to more than 400 MB');
    const fault = code === 'cut-short' ? 'has been cut short' : 'is damaged: some of its data has been changed';
    throw new HitlabError('invalid-file', `this recording ${fault}`, { cause: error });
  }
}

function fromJson(json: string): RecordedFrames {
  const { shapes, start, setUp, firstFrame, frames, isCut } = JSON.parse(json);
  revive(shapes, []);
  revive({ start, frames }, shapes);
  const areCalls = (calls: { type: string }[]) => calls.every(({ type }) => isCallType(type));
  const isWhole =
    [setUp, firstFrame].every(Number.isSafeInteger) && frames.length > 0 && [start, ...frames].every(areCalls);
  if (!isWhole) throw new TypeError('a part is missing');
  return { start, setUp, firstFrame, frames, isCut: isCut === true };
}

/** Puts typed arrays and shared shapes in place of what stands for them. */
function revive(holder: Record<string, unknown>, shapes: SharedCopy[]): void {
  for (const key in holder) {
    const value = holder[key] as Record<string, unknown>;
    if (key === 'shared') {
      holder[key] = shapes[Number(value)];
      if (!holder[key]) throw new RangeError(`there is no shape ${value}`);
    }
    if (typeof value !== 'object' || value === null || typeof value[0] === 'number') continue;
    const type = TYPE_NAMES.find((name) => value[name] !== undefined);
    if (type) holder[key] = new TYPED_ARRAYS[type](fromBase64(String(value[type])).buffer);
    else revive(value, shapes);
  }
}
