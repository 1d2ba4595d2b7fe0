import { viewOf } from '../bytes.js';
import type { Place } from '../errors.js';
import { formatCount, type Job, quote } from '../job.js';
import { decodeText } from '../text.js';
import type { FileBytes } from '../types.js';
import { Json } from './json.js';
import { locate } from './locate.js';

/** What a glTF may need from outside itself. */
export interface GltfSources {
  files: ReadonlyMap<string, FileBytes>;
  loadDracoWasm(): Promise<Uint8Array<ArrayBuffer>>;
}

/** A glTF's JSON and, in a GLB, its binary chunk. */
export interface GltfFile {
  root: Json;
  binary: Uint8Array | undefined;
}

const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

const SUPPORTED_EXTENSIONS =
  /^(KHR_draco_mesh_compression|(EXT|KHR)_meshopt_compression|KHR_mesh_quantization|EXT_mesh_gpu_instancing|KHR_accessor_float64|KHR_node_visibility)$/;
/** Extensions about looks, sound, movement or data, which cannot change where a triangle is. */
const HARMLESS_EXTENSIONS =
  /material|texture|image|light|technique|shader|audio|animation|interactivity|physics|collision|xmp|metadata|features|variants|visibility|selectability|hoverability|outline|splatting|_lod$|^VRM/i;

/** Opens a glTF or a GLB, and refuses versions and extensions that would make its triangles come out wrong. */
export function openGltf(bytes: Uint8Array, isGlb: boolean, job: Job): GltfFile {
  const file = isGlb ? openGlb(bytes, job) : { root: parseJson(bytes, lineOf, job), binary: undefined };
  const asset = file.root.get('asset');
  if (!asset.exists)
    throw job.error('this is JSON, but not glTF: it has no "asset"', { line: 1 }, 'unsupported-format');
  const version = asset.get('version');
  const written = typeof version.value === 'number' ? String(version.value) : version.text();
  if (!/^2(\.|$)/.test(written)) {
    throw version.error(`is ${quote(written)}, and only glTF 2 can be read`, 'unsupported-format');
  }
  for (const extension of file.root.get('extensionsRequired').items()) {
    const name = extension.text();
    if (SUPPORTED_EXTENSIONS.test(name) || HARMLESS_EXTENSIONS.test(name)) continue;
    throw extension.error(`asks for the extension ${quote(name)}, which is not supported`, 'unsupported-format');
  }
  return file;
}

function openGlb(bytes: Uint8Array, job: Job): GltfFile {
  const view = viewOf(bytes);
  const cutShort = (what: string) => job.error(`the file is cut short: ${what}`, { byte: bytes.length });
  if (bytes.length < GLB_HEADER_BYTES + CHUNK_HEADER_BYTES) throw cutShort('it ends within the GLB header');
  const version = view.getUint32(4, true);
  if (version !== 2) {
    throw job.error(`this is GLB version ${version}, and only glTF 2 can be read`, { byte: 4 }, 'unsupported-format');
  }
  const length = view.getUint32(8, true);
  if (length > bytes.length) throw cutShort(`its header claims ${formatCount(length)} bytes`);

  let root: Json | undefined;
  let binary: Uint8Array | undefined;
  for (let offset = GLB_HEADER_BYTES; offset + CHUNK_HEADER_BYTES <= length && !(root && binary); ) {
    const start = offset + CHUNK_HEADER_BYTES;
    const size = view.getUint32(offset, true);
    const type = view.getUint32(offset + 4, true);
    if (start + size > bytes.length) {
      throw job.error(`a chunk of ${formatCount(size)} bytes runs past the end of the file`, { byte: offset });
    }
    const chunk = bytes.subarray(start, start + size);
    const byteOf = (before: string): Place => ({ byte: start + new TextEncoder().encode(before).length });
    if (type === JSON_CHUNK) root ??= parseJson(chunk, byteOf, job);
    if (type === BINARY_CHUNK) binary ??= chunk;
    offset = start + size;
  }
  if (!root) throw job.error('the GLB has no JSON chunk', { byte: GLB_HEADER_BYTES });
  return { root, binary };
}

function parseJson(bytes: Uint8Array, placeAfter: (before: string) => Place, job: Job): Json {
  const padded = decodeText(bytes);
  // Some exporters pad with zeros where the format asks for spaces.
  let end = padded.length;
  while (end > 0 && padded[end - 1] <= ' ') end--;
  const text = padded.slice(0, end);
  try {
    return new Json(JSON.parse(text), { job, place: (path) => placeAfter(text.slice(0, locate(text, path))) });
  } catch {
    const at = locate(text);
    const found = at < text.length ? `at ${quote(text.slice(at, at + 20).split(/[\r\n]/)[0])}` : 'by being cut short';
    const hint = /\d,0?\d$/.test(text.slice(Math.max(at - 3, 0), at + 1))
      ? '; write a decimal point, not a decimal comma'
      : '';
    throw job.error(`the JSON is broken ${found}${hint}`, placeAfter(text.slice(0, at)));
  }
}

function lineOf(before: string): Place {
  return { line: before.split(/\r\n?|\n/).length };
}
