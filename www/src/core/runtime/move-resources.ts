/** Moves the worlds, meshes and cameras that were made in a figure's subset into the whole 3D module. */

import { type Camera, createRawCamera } from '../camera.js';
import type { RawMesh, RawWorld } from '../generated/world.js';
import { scratchOf } from './buffers.js';
import type { Instance3d } from './instances.js';
import { accept } from './refusal.js';
import { kindOf, type Raw, type Resource, rawOf, replaceRaw, takeMovable } from './resource.js';

/** Bodies keep their ids, and go on sharing their meshes. Nothing changes until every copy has been made. */
export function moveResources(from: Instance3d, to: Instance3d): void {
  const meshesByAddress = new Map<number, RawMesh>();

  function copyOfMesh(mesh: RawMesh): RawMesh {
    let copy = meshesByAddress.get(mesh.address());
    if (!copy) {
      const words = mesh.serialize();
      const staged = to.glue.RawWords.create(words.length());
      const source = new Uint32Array(from.memory.buffer, words.address(), words.length());
      new Uint32Array(to.memory.buffer, staged.address(), source.length).set(source);
      words.free();
      copy = to.glue.RawMesh.deserialize(staged);
      meshesByAddress.set(mesh.address(), copy);
    }
    return copy;
  }

  function copyOfWorld(world: RawWorld): RawWorld {
    const ids = world.idSequence();
    const copy = to.glue.RawWorld.withIdSequence(ids);
    for (const id of ids.subarray(0, world.size())) {
      const mesh = world.restageBody(id).intoMesh();
      const shared = mesh && copyOfMesh(mesh).share();
      mesh?.free();
      scratchOf(to).set(scratchOf(from));
      accept(copy.add(shared));
    }
    return copy;
  }

  const copiers: Record<string, ((resource: Resource) => Raw | undefined) | undefined> = {
    World: (world) => copyOfWorld(rawOf(world)),
    // A handle of its own, since the one in the map is freed below.
    Mesh: (mesh) => copyOfMesh(rawOf(mesh)).share().intoMesh(),
    Camera: (camera) => createRawCamera(to.glue, (camera as Camera).settings),
  };
  takeMovable((resources) => {
    const copies = resources.map((resource) => copiers[kindOf(resource)]?.(resource));
    for (const [index, copy] of copies.entries()) if (copy) replaceRaw(resources[index], copy);
  });
  for (const mesh of meshesByAddress.values()) mesh.free();
}
