import type { Place } from './errors.js';
import { findSignature, GZIP, MATERIALS, type OtherFormat } from './file-signatures.js';
import { type Job, quote } from './job.js';
import { asPlainText } from './plain-text.js';
import { hasBinaryStlLength, isBareStlHeader, resemblesBinaryStl } from './stl-binary.js';
import { decodeText } from './text.js';

/** The formats, with text and binary told apart. */
export type Dialect = 'obj' | 'text-stl' | 'binary-stl' | 'text-ply' | 'binary-ply' | 'gltf' | 'glb';

const SAMPLE_BYTES = 1 << 16;

const BINARY_PLY = /^(\xef\xbb\xbf)?\s*ply(?=\s).*?[\r\n][ \t]*format[ \t]+binary/is;
const TEXT_FACET = /\souter\s+loop\s+vertex\s/i;
const POINT_CLOUD = /^(LASF|ASTM-E57|# \.PCD|VERSION \.?\d.*\s+FIELDS )/;
const ROW_OF_NUMBERS = /^[-+.\d][-+.\de]*([ \t,;]+[-+.\d][-+.\de]*){2,}$/i;

/** Tells a file's format from its bytes; the name only breaks ties. Throws, saying what it is, if it is no mesh. */
export function detectDialect(bytes: Uint8Array, job: Job): Dialect {
  if (hasBinaryStlLength(bytes)) return 'binary-stl';
  if (String.fromCharCode(...bytes.subarray(0, 4)) === 'glTF' && bytes[5] === 0) return 'glb';

  const head = bytes.subarray(0, SAMPLE_BYTES);
  const undecoded = startOf(head);
  // Before any decoding, because a binary body can look like UTF-16.
  if (BINARY_PLY.test(undecoded)) return 'binary-ply';
  const sample = asPlainText(head);
  const text = startOf(sample);
  if (text === '' && bytes.length <= SAMPLE_BYTES) throw job.noTriangles('the file is empty');
  if (/^ply\s/i.test(text)) return 'text-ply';
  for (const reading of [text, undecoded]) refuseOtherFormats(reading, bytes, job);

  const claimsStl = /\.stl$/i.test(job.name) || /^solid/i.test(undecoded);
  if (claimsStl && isBareStlHeader(bytes)) return 'binary-stl';
  if (isBinary(sample)) {
    // Some exporters pad a solid's name with zeros.
    if (claimsStl && TEXT_FACET.test(text)) return 'text-stl';
    if (claimsStl || resemblesBinaryStl(bytes)) return 'binary-stl';
    throw unknown('holds unknown binary data', { byte: 0 }, job);
  }
  const dialect = detectText(text, job);
  if (dialect) return dialect;
  if (resemblesBinaryStl(bytes)) return 'binary-stl';
  const firstLine = sample.subarray(sample.length - text.length).subarray(0, text.search(/[\r\n]|$/));
  throw unknown(`begins with ${quote(decodeText(firstLine))}`, { line: 1 }, job);
}

/** A character for each byte, from the first that is not white space. */
function startOf(sample: Uint8Array): string {
  return new TextDecoder('latin1').decode(sample).trimStart();
}

function detectText(text: string, job: Job): Dialect | undefined {
  if (text.startsWith('{')) return 'gltf';
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  const statements = lines.filter((line) => line !== '' && !/^(#|\/\/)/.test(line));
  const has = (pattern: RegExp) => statements.some((line) => pattern.test(line));

  if (/^(solid|facet)(\s|$)/i.test(statements[0] ?? '') || has(/^facet\s+normal/i)) return 'text-stl';
  if (has(/^(v[ntp]?|f)[\s,;]+[-+.,\d\\]/i) || has(/^(mtllib|usemtl)\s/i)) return 'obj';
  if (has(/^newmtl\s/i)) throw unsupported(MATERIALS, job);
  if (statements.filter((line) => ROW_OF_NUMBERS.test(line)).length > statements.length / 2) throw pointCloud(job);
  return statements.length === 0 || /^[ogsvf](\s|$)/i.test(statements[0]) ? 'obj' : undefined;
}

function refuseOtherFormats(text: string, bytes: Uint8Array, job: Job): void {
  if (POINT_CLOUD.test(text)) throw pointCloud(job);
  const other = bytes[0] === 0x1f && bytes[1] === 0x8b ? GZIP : findSignature(text);
  if (other) throw unsupported(other, job);
}

function unsupported({ what, advice }: OtherFormat, job: Job): Error {
  return job.error(`this is ${what}, not a mesh that can be read; ${advice}`, { byte: 0 }, 'unsupported-format');
}

function unknown(sign: string, place: Place, job: Job): Error {
  return job.error(`this is not an OBJ, STL, PLY or glTF file: it ${sign}`, place, 'unsupported-format');
}

function pointCloud(job: Job): Error {
  return job.noTriangles('it is a point cloud');
}

/** Text has no control characters but white space. A few are forgiven, as is padding at the end. */
function isBinary(sample: Uint8Array): boolean {
  let end = sample.length;
  while (end > 0 && (sample[end - 1] === 0 || sample[end - 1] === 0x1a)) end--;
  let controls = 0;
  for (let at = 0; at < end; at++) {
    if (sample[at] < 0x09 || (sample[at] > 0x0d && sample[at] < 0x20)) controls++;
  }
  return end === 0 || controls > end / 100;
}
