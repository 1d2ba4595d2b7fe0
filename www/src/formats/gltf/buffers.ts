import { fromDataUri, toBytes } from '../bytes.js';
import { MeshFileError } from '../errors.js';
import { findFailedDownload } from '../file-signatures.js';
import { formatCount, type Job } from '../job.js';
import { decodeText } from '../text.js';
import { fileNameOf, findCompanion } from './companions.js';
import type { GltfFile, GltfSources } from './file.js';
import type { Json } from './json.js';

/** Enough of a companion file to tell what it is. */
const START_BYTES = 256;

/** The bytes behind a glTF's buffer views. Each is found, checked and unpacked once, when first asked for. */
export class Buffers {
  private readonly file: GltfFile;
  private readonly files: GltfSources['files'];
  private readonly job: Job;
  private readonly buffers = new Map<number, Uint8Array>();
  private readonly views = new Map<number, Uint8Array>();
  private unpackedBytes = 0;

  constructor(file: GltfFile, files: GltfSources['files'], job: Job) {
    this.file = file;
    this.files = files;
    this.job = job;
  }

  /** Throws one error that names every file that these views need and that was not given. */
  checkPresent(views: Json[]): void {
    const buffers = new Map(
      views.map((view) => this.bufferOf(storageOf(view))).map((buffer) => [buffer.index, buffer]),
    );
    const missing = [...buffers.values()]
      .map((buffer) => buffer.get('uri'))
      .filter((uri) => uri.exists && !isDataUri(uri.text()) && this.find(uri.text()) === undefined);
    if (missing.length === 0) return;
    const missingFiles = [...new Set(missing.map((uri) => fileNameOf(uri.text())))];
    const names = missingFiles.map((name) => `"${name}"`).join(', ');
    const reason =
      missingFiles.length === 1
        ? `its geometry is in the companion file ${names}, which is missing; add that file too`
        : `its geometry is in the companion files ${names}, which are missing; add those files too`;
    throw new MeshFileError({ code: 'missing-file', file: this.job.name, reason, missingFiles, ...missing[0].place() });
  }

  async bytesOf(view: Json): Promise<Uint8Array> {
    let bytes = this.views.get(view.index);
    if (!bytes) {
      const storage = storageOf(view);
      bytes = await this.slice(storage);
      if (storage !== view) bytes = await this.unpackMeshopt(storage, bytes);
      this.views.set(view.index, bytes);
    }
    return bytes;
  }

  private async slice(storage: Json): Promise<Uint8Array> {
    const buffer = this.bufferOf(storage);
    const bytes = this.buffers.get(buffer.index) ?? (await this.load(buffer));
    this.buffers.set(buffer.index, bytes);
    const start = storage.get('byteOffset').whole(0);
    const end = start + storage.get('byteLength').whole();
    if (end <= bytes.length) return bytes.subarray(start, end);
    throw storage.error(
      `ends at byte ${formatCount(end)}, but ${nameOf(buffer)} is cut short at ${formatCount(bytes.length)}`,
    );
  }

  private async load(buffer: Json): Promise<Uint8Array> {
    const uri = buffer.get('uri');
    if (!uri.exists) {
      if (!this.file.binary) throw buffer.error('has no "uri", and the file has no binary chunk');
      return this.file.binary;
    }
    const contents = this.find(uri.text());
    if (contents === undefined) {
      try {
        return fromDataUri(uri.text());
      } catch {
        throw uri.error('is not valid base64');
      }
    }
    const bytes = await toBytes(contents, this.job);
    const start = decodeText(bytes.subarray(0, START_BYTES)).trimStart();
    // Geometry may begin with any few bytes, but does not go on as text.
    const other = /^[ -~\s]+$/.test(start.slice(0, 32)) ? findFailedDownload(start) : undefined;
    if (other) throw uri.error(`leads to ${nameOf(buffer)}, which is ${other.what}; ${other.advice}`);
    return bytes;
  }

  private async unpackMeshopt(packing: Json, packed: Uint8Array): Promise<Uint8Array> {
    const count = packing.get('count').whole();
    const stride = packing.get('byteStride').whole();
    const mode = packing.get('mode').text();
    const filter = packing.get('filter').text('NONE');
    this.unpackedBytes += count * stride;
    this.job.checkLimit('fileBytes', this.unpackedBytes, packing.place);
    if (!isValidPacking(mode, filter, count, stride, packed.length)) {
      throw packing.error('has a mode, filter, stride and count that do not fit together or with its data');
    }

    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    try {
      await MeshoptDecoder.ready;
      const bytes = new Uint8Array(count * stride);
      MeshoptDecoder.decodeGltfBuffer(bytes, count, stride, packed, mode, filter);
      return bytes;
    } catch (cause) {
      throw packing.error(`could not be unpacked (${String(cause)})`);
    }
  }

  private bufferOf(storage: Json): Json {
    return this.file.root.get('buffers').follow(storage.get('buffer'));
  }

  private find(uri: string) {
    return isDataUri(uri) ? undefined : findCompanion(uri, this.job.name, this.files);
  }
}

/** What says where a view's bytes are stored: its meshopt extension if it has one, or else the view itself. */
function storageOf(view: Json): Json {
  const packings = [view.extension('EXT_meshopt_compression'), view.extension('KHR_meshopt_compression')];
  return packings.find((packing) => packing.exists) ?? view;
}

/** The decoder trusts its arguments, and keeps the memory that it grows, so the extension's rules are checked here. */
function isValidPacking(mode: string, filter: string, count: number, stride: number, packedBytes: number): boolean {
  // The codec cannot pack tighter than about 1,024 to 1.
  if (count * stride > 2048 * packedBytes) return false;
  if (mode === 'ATTRIBUTES') {
    const suitsFilter =
      filter === 'NONE' ||
      filter === 'EXPONENTIAL' ||
      (['OCTAHEDRAL', 'COLOR'].includes(filter) && stride <= 8) ||
      (filter === 'QUATERNION' && stride === 8);
    return suitsFilter && stride > 0 && stride % 4 === 0 && stride <= 256;
  }
  const suitsMode = mode === 'INDICES' || (mode === 'TRIANGLES' && count % 3 === 0);
  return suitsMode && filter === 'NONE' && (stride === 2 || stride === 4);
}

function isDataUri(uri: string): boolean {
  return /^data:/i.test(uri);
}

function nameOf(buffer: Json): string {
  const uri = buffer.get('uri').text('data:');
  return isDataUri(uri) ? `buffers[${buffer.index}]` : `"${fileNameOf(uri)}"`;
}
