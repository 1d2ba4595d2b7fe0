// The race to read a file, which the rows for each format share.

import { type BufferGeometry, Mesh, type Object3D, Vector3 } from 'three';
import { loadMesh } from '../www/src/formats/index.js';
import type { Race } from './race.js';

/** Few enough that one wrong sum fails the race. */
const SUMS = 16;

/** Sums up every corner in order, so that a wrong vertex, winding or order of triangles changes a sum. */
class Checksums {
  readonly sums = new Float64Array(SUMS);
  #corners = 0;

  add({ x, y, z }: Vector3): void {
    const corner = this.#corners++;
    this.sums[corner % SUMS] += (1 + (corner % 7)) * (Math.fround(x) + 2 * Math.fround(y) + 3 * Math.fround(z));
  }
}

function sumsOfScene(scene: Object3D): Float64Array {
  const checksums = new Checksums();
  const point = new Vector3();
  scene.updateMatrixWorld();
  scene.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    const { index, attributes }: BufferGeometry = object.geometry;
    for (let at = 0; at < (index ?? attributes.position).count; at++) {
      point.fromBufferAttribute(attributes.position, index ? index.getX(at) : at);
      checksums.add(point.applyMatrix4(object.matrixWorld));
    }
  });
  return checksums.sums;
}

/** three's loader is timed as far as its scene. It leaves the vertices unchecked, and in each object's own space. */
export function readingRace(subject: string, file: ArrayBuffer, parse: (file: ArrayBuffer) => Promise<Object3D>): Race {
  let mesh = { positions: new Float32Array(), indices: new Uint32Array() };
  let scene: Object3D;
  const readOurs = async () => {
    mesh = await loadMesh(file);
  };
  const readTheirs = async () => {
    scene = await parse(file);
  };
  const sumsOfMesh = () => {
    const checksums = new Checksums();
    const point = new Vector3();
    for (const vertex of mesh.indices) checksums.add(point.fromArray(mesh.positions, 3 * vertex));
    return checksums.sums;
  };
  return {
    subject,
    variant: `${Math.round(file.byteLength / 1e6)} MB`,
    operations: 1,
    hitlab: { name: 'hitlab', run: readOurs, answers: sumsOfMesh },
    peers: [{ name: 'three.js', run: readTheirs, answers: () => sumsOfScene(scene) }],
    tolerance: 1e-3,
  };
}
