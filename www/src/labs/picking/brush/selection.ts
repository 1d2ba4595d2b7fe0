/** What has been picked. A selection never changes, so a stroke can be taken back by keeping the one before it. */

import type { Mesh, Region, RegionOptions } from '../../../core/index.js';
import type { LiveScene, SceneBody } from '../../../scene/index.js';
import { isEndless } from '../../../shapes/index.js';
import type { MeshShape } from '../../../shapes/mesh.js';

export type MeshBody = SceneBody & { shape: MeshShape };

/** What a region takes of one body. One that is not tested by its triangles has none, and is taken whole. */
export interface Catch {
  body: SceneBody;
  triangles?: Uint32Array;
}

interface Picked {
  /** The numbers mean nothing once the body has another mesh. */
  mesh?: Mesh;
  /** 1 for each triangle that is picked. */
  flags: Uint8Array;
  count: number;
}

export const isMeshBody = (body: SceneBody): body is MeshBody => body.shape.type === 'mesh' && !body.collider;

const meshOf = (body: SceneBody) => (isMeshBody(body) ? body.shape.mesh : undefined);

/** Options that leave out the ground, and bodies that do not show. */
export function pickable(live: LiveScene): RegionOptions {
  const others = live.bodies.filter((body) => isEndless(body.shape) || live.shown(body, 'hidden'));
  return { exclude: others.map(({ id }) => id), sensors: true };
}

/** `overlaps` finds the bodies, and `trianglesIn` the triangles of each mesh among them. */
export function catchesIn(live: LiveScene, region: Region, contained: boolean): Catch[] {
  const { world } = live;
  const touched = new Set(world.overlaps(region, pickable(live)));
  const whole = contained ? new Set(world.overlaps(region, { ...pickable(live), contained })) : touched;
  return live.bodies.flatMap((body): Catch[] => {
    if (!touched.has(body.id)) return [];
    if (isMeshBody(body)) return [{ body, triangles: world.trianglesIn(body.id, region, { contained }) }];
    return whole.has(body.id) ? [{ body }] : [];
  });
}

export class Selection {
  constructor(private readonly byName: ReadonlyMap<string, Picked> = new Map()) {}

  /** What is picked of a body, if anything is. */
  of(body: SceneBody): Picked | undefined {
    const picked = this.byName.get(body.name);
    return picked && picked.count > 0 && picked.mesh === meshOf(body) ? picked : undefined;
  }

  /** This with the catches added or taken away. It is the same object if that changes nothing. */
  with(catches: readonly Catch[], isAdding: boolean): Selection {
    const wanted = Number(isAdding);
    const changed = new Map<string, Picked>();
    for (const { body, triangles = [0] } of catches) {
      let picked = changed.get(body.name) ?? this.of(body);
      for (const triangle of triangles) {
        if ((picked?.flags[triangle] ?? 0) === wanted) continue;
        if (!picked || !changed.has(body.name)) {
          const mesh = meshOf(body);
          const flags = picked?.flags.slice() ?? new Uint8Array(mesh?.triangleCount ?? 1);
          picked = { mesh, flags, count: picked?.count ?? 0 };
          changed.set(body.name, picked);
        }
        picked.flags[triangle] = wanted;
        picked.count += isAdding ? 1 : -1;
      }
    }
    return changed.size > 0 ? new Selection(new Map([...this.byName, ...changed])) : this;
  }

  /** How many triangles are picked, and how many other bodies. */
  count(bodies: readonly SceneBody[]): { triangles: number; bodies: number } {
    const sum = (some: SceneBody[]) => some.reduce((total, body) => total + (this.of(body)?.count ?? 0), 0);
    return { triangles: sum(bodies.filter(isMeshBody)), bodies: sum(bodies.filter((body) => !isMeshBody(body))) };
  }
}
