import { type GLTF, type JSONDocument, WebIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import createDecoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { type AccessorDefinition, defineAccessor, dequantise, typeOfAttribute } from './accessors.js';
import type { Components } from './components.js';
import type { GltfSources } from './file.js';
import type { Json } from './json.js';

const NAME = KHRDracoMeshCompression.EXTENSION_NAME;

/** Unpacks the Draco primitives of one file. The decoder's memory only grows, so it is dropped with the file. */
export class DracoReader {
  private readonly loadWasm: GltfSources['loadDracoWasm'];
  private io: WebIO | undefined;

  constructor(loadWasm: GltfSources['loadDracoWasm']) {
    this.loadWasm = loadWasm;
  }

  /** `packing` is a primitive's Draco extension, `packed` the bytes of its view, and `wanted` its accessors by name. */
  async read(packing: Json, packed: Uint8Array, wanted: ReadonlyMap<string, Json>) {
    const names = [...wanted.keys()];
    const ids = Object.fromEntries(names.map((name) => [name, packing.get('attributes').get(name).whole()]));
    const accessors = [...wanted].map(([name, json]) => defineAccessor(json, typeOfAttribute(name)));
    try {
      this.io ??= new WebIO()
        .registerExtensions([KHRDracoMeshCompression])
        .registerDependencies({ 'draco3d.decoder': await startDecoder(await this.loadWasm()) });
      const document = await this.io.readJSON(isolate(packed, ids, accessors));
      const [corners, ...stored] = document
        .getRoot()
        .listAccessors()
        .map((each) => (each.getArray() ?? new Uint8Array()) as Components);
      const lists = stored.map((numbers, at) => dequantise(numbers, accessors[at]));
      const [points] = lists;
      if (points.length % 3 !== 0 || points.length === 0) throw new Error('its positions are missing');
      return { corners, attributes: new Map(names.map((name, at) => [name, lists[at]])) };
    } catch (cause) {
      throw packing.error(`could not be unpacked (${String(cause)})`);
    }
  }
}

/**
 * glTF Transform trusts its input and reads a whole document, textures and all. So each primitive is handed over in a
 * document of its own, made of pieces that have been checked. `ids` are Draco's own for the attributes.
 */
function isolate(packed: Uint8Array, ids: Record<string, number>, accessors: AccessorDefinition[]): JSONDocument {
  const indices = { type: 'SCALAR', componentType: 5125 };
  const attributes = Object.fromEntries(Object.keys(ids).map((name, at) => [name, at + 1]));
  const extensions = { [NAME]: { bufferView: 0, attributes: ids } };
  return {
    json: {
      asset: { version: '2.0' },
      extensionsUsed: [NAME],
      buffers: [{ uri: 'packed.bin', byteLength: packed.length }],
      bufferViews: [{ buffer: 0, byteLength: packed.length }],
      accessors: [indices, ...accessors].map((accessor) => ({ ...accessor, count: 0 }) as GLTF.IAccessor),
      meshes: [{ primitives: [{ attributes, indices: 0, extensions }] }],
    },
    resources: { 'packed.bin': packed as Uint8Array<ArrayBuffer> },
  };
}

/**
 * Under Node, Draco's loader reaches for `require` and `__dirname`, which a bundled module lacks, although it has been
 * given the wasm. It leaves them alone in Electron's renderer, so for the one call that looks, the process claims to be that.
 */
function startDecoder(wasmBinary: Uint8Array): Promise<unknown> {
  const host: { type?: string } = (globalThis as { process?: object }).process ?? {};
  const posing = !('type' in host);
  if (posing) host.type = 'renderer';
  try {
    return createDecoder({ wasmBinary });
  } finally {
    if (posing) delete host.type;
  }
}
