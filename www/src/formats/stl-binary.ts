import { fitsF32, NOT_FINITE, type Triangles } from './builder.js';
import { viewOf } from './bytes.js';
import { counted, formatCount, type Job, WORK_PER_PAUSE } from './job.js';

const COUNT_OFFSET = 80;
const HEADER_BYTES = 84;
/** A normal, three corners, and two bytes that some programs keep a colour in. */
const RECORD_BYTES = 50;
const NORMAL_BYTES = 12;

/**
 * Whether the file is as long as its header says, or has only a line end or the like more. That is the one sure sign:
 * the title may begin with "solid", or with anything else.
 */
export function hasBinaryStlLength(bytes: Uint8Array): boolean {
  if (bytes.length < HEADER_BYTES) return false;
  const spare = bytes.length - HEADER_BYTES - RECORD_BYTES * viewOf(bytes).getUint32(COUNT_OFFSET, true);
  return spare === 0 || (spare > 0 && spare < RECORD_BYTES && resemblesBinaryStl(bytes));
}

/** Whether a file of another length starts as a binary STL does: with a unit or zero normal, and some corners. */
export function resemblesBinaryStl(bytes: Uint8Array): boolean {
  if (bytes.length < HEADER_BYTES + RECORD_BYTES) return false;
  const view = viewOf(bytes);
  const numbers = Array.from({ length: 12 }, (_, index) => view.getFloat32(HEADER_BYTES + 4 * index, true));
  const normal = Math.hypot(...numbers.slice(0, 3));
  const corners = Math.hypot(...numbers.slice(3));
  const count = view.getUint32(COUNT_OFFSET, true);
  const countIsLikely = count < 2 ** 26 || (bytes.length - HEADER_BYTES) % RECORD_BYTES === 0;
  return countIsLikely && (normal === 0 || Math.abs(normal - 1) < 1e-3) && corners > 1e-9 && corners < 1e9;
}

/** Whether a file that passes for text is a binary STL that was cut off soon after its title and its count. */
export function isBareStlHeader(bytes: Uint8Array): boolean {
  if (bytes.length < HEADER_BYTES || bytes.length >= HEADER_BYTES + 2 * RECORD_BYTES) return false;
  const isPrintable = (byte: number) => byte >= 0x20 && byte < 0x7f;
  const highByte = bytes[HEADER_BYTES - 1];
  return bytes.subarray(0, COUNT_OFFSET).every(isPrintable) && (highByte === 0 || highByte >= 0x80);
}

/** Reads a binary STL. Every triangle has its own three vertices, as in the file. */
export async function readBinaryStl(bytes: Uint8Array, job: Job): Promise<Triangles> {
  const count = countTriangles(bytes, job);
  const view = viewOf(bytes);
  const positions = new Float32Array(9 * count);
  const indices = new Uint32Array(3 * count);

  const copy = (first: number, end: number): void => {
    for (let triangle = first; triangle < end; triangle++) {
      const corners = HEADER_BYTES + RECORD_BYTES * triangle + NORMAL_BYTES;
      for (let at = 0; at < 9; at++) {
        const coordinate = view.getFloat32(corners + 4 * at, true);
        if (!fitsF32(coordinate)) throw job.error(NOT_FINITE, { byte: corners + 4 * at });
        positions[9 * triangle + at] = coordinate;
      }
      for (let vertex = 3 * triangle; vertex < 3 * triangle + 3; vertex++) indices[vertex] = vertex;
    }
  };
  const step = WORK_PER_PAUSE / 8;
  for (let first = 0; first < count; first += step) {
    await job.pause(first / count);
    copy(first, Math.min(first + step, count));
  }
  return { positions, indices, parts: [{ name: '', firstTriangle: 0, triangleCount: count }] };
}

function countTriangles(bytes: Uint8Array, job: Job): number {
  if (bytes.length < HEADER_BYTES) {
    throw job.error(`the file ends within the ${HEADER_BYTES}-byte header of a binary STL`, { byte: bytes.length });
  }
  let count = viewOf(bytes).getUint32(COUNT_OFFSET, true);
  const room = (bytes.length - HEADER_BYTES) / RECORD_BYTES;
  if (count === 0 && room > 0 && Number.isInteger(room)) {
    // Programs that stream their output cannot go back to fill the count in.
    job.warn(`The header counts no triangles; read the ${formatCount(room)} that follow it.`);
    count = room;
  }
  job.checkLimit('triangles', count, () => ({ byte: COUNT_OFFSET }));
  if (count > room) {
    const held = formatCount(Math.floor(room));
    const reason = `the file is cut short: its header claims ${counted(count, 'triangle')}, but it ends after ${held}`;
    throw job.error(reason, { byte: bytes.length });
  }
  if (count === 0) throw job.noTriangles('its header counts none', { byte: COUNT_OFFSET });
  const spare = bytes.length - HEADER_BYTES - RECORD_BYTES * count;
  if (spare > 0) job.warn(`Ignored ${counted(spare, 'byte')} after the ${counted(count, 'triangle')} in the header.`);
  return count;
}
