import type { Object3D } from 'three';
import { type BodyId, type BodyOptions, HitlabError, type Mesh, World } from '../core/index.js';
import type { BodyLink, Copy } from './copies.js';

/** A world with a body for each copy. A body that the user removes stays removed. */
export class Bodies {
  readonly world = new World();
  private readonly copiesById = new Map<BodyId, Copy>();

  idOf(copy: Copy | undefined): BodyId | undefined {
    const id = copy?.link?.id;
    return id !== undefined && this.world.has(id) ? id : undefined;
  }

  copyOf(id: BodyId): Copy | undefined {
    const copy = this.copiesById.get(id);
    return copy && this.world.has(id) ? copy : undefined;
  }

  /** Adds a copy's body, or brings its shape and its place up to date. */
  place(copy: Copy, matrix: number[], hasOnlyShifted: boolean): void {
    copy.link ??= { id: undefined, shape: undefined, settings: undefined, isRemoved: false };
    const { link } = copy;
    if (link.isRemoved) return;
    const { mesh } = copy.tree;
    try {
      if (!mesh) this.suspend(link);
      else if (link.id === undefined) this.add(copy, link, mesh, matrix);
      else if (hasOnlyShifted) this.world.update(link.id, { position: [matrix[12], matrix[13], matrix[14]] });
      else if (link.shape === mesh) this.world.update(link.id, { matrix });
      else this.world.update(link.id, { shape: { type: 'mesh', mesh }, matrix });
      link.shape = mesh;
    } catch (error) {
      // Games hide things by scaling them to nothing, which a body refuses.
      if (!(error instanceof HitlabError) || error.code === 'out-of-memory') throw error;
      this.suspend(link);
    }
  }

  /** Gives a copy's body the name or the layers that its mesh has now. */
  relabel(copy: Copy | undefined, key: 'name' | 'layers'): void {
    const id = this.idOf(copy);
    if (copy && id !== undefined) this.world.update(id, { [key]: labelsOf(copy.mesh)[key] });
  }

  remove(copy: Copy): void {
    const id = copy.link?.id;
    if (id === undefined) return;
    this.copiesById.delete(id);
    if (this.world.has(id)) this.world.remove(id);
  }

  private add(copy: Copy, link: BodyLink, mesh: Mesh, matrix: number[]): void {
    const labels = labelsOf(copy.mesh);
    const shape = { type: 'mesh', mesh } as const;
    link.id = this.world.add({ ...link.settings, shape, matrix, ...labels });
    this.copiesById.set(link.id, copy);
  }

  private suspend(link: BodyLink): void {
    if (link.id === undefined) return;
    link.isRemoved = !this.world.has(link.id);
    if (link.isRemoved) return;
    const { sensor, friction, restitution, userData } = this.world.body(link.id);
    link.settings = { sensor, friction, restitution, userData };
    this.world.remove(link.id);
    this.copiesById.delete(link.id);
    link.id = undefined;
  }
}

/** Three lets a name be anything, and some programs give numbers. */
function labelsOf({ name, layers }: Object3D): Partial<BodyOptions> {
  return { name: String(name ?? ''), layers: layers.mask >>> 0 };
}
