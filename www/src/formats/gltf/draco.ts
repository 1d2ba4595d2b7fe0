import { type GLTF, WebIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import createDecoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { defineAccessor, numbersOf, SmallDocument, typeOfAttribute } from './accessors.js';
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
    const document = new SmallDocument();
    const extension = {
      bufferView: document.addView(packed),
      attributes: Object.fromEntries(names.map((name) => [name, packing.get('attributes').get(name).whole()])),
    };
    const indices: GLTF.IAccessor = { type: 'SCALAR', componentType: 5125, count: 0 };
    const accessors = [...wanted].map(([name, json]) => ({ ...defineAccessor(json, typeOfAttribute(name)), count: 0 }));
    const attributes = Object.fromEntries(names.map((name, at) => [name, at + 1]));
    const isolated = document.finish({
      extensionsUsed: [NAME],
      accessors: [indices, ...accessors],
      meshes: [{ primitives: [{ attributes, indices: 0, extensions: { [NAME]: extension } }] }],
    });
    try {
      this.io ??= new WebIO()
        .registerExtensions([KHRDracoMeshCompression])
        .registerDependencies({ 'draco3d.decoder': await startDecoder(await this.loadWasm()) });
      const [corners, ...lists] = (await this.io.readJSON(isolated)).getRoot().listAccessors().map(numbersOf);
      const [points] = lists;
      if (points.length % 3 !== 0 || points.length === 0) throw new Error('its positions are missing');
      return { corners, attributes: new Map(names.map((name, at) => [name, lists[at]])) };
    } catch (cause) {
      throw packing.error(`could not be unpacked (${String(cause)})`);
    }
  }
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
