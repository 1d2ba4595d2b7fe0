/** What has been picked. A selection never changes, so a stroke can be cancelled by keeping the one before it. */

import type { Region, RegionOptions } from '../../../core/index.js';
import { type LiveScene, readKey, type Scene, type SceneBody } from '../../../scene/index.js';
import { isEndless } from '../../../shapes/index.js';
import type { MeshShape } from '../../../shapes/mesh.js';
import { readPicked, writePicked } from './picked-text.js';

export type MeshBody = SceneBody & { shape: MeshShape };

/** What a region takes of one body. One that is not tested by its triangles has none, and is taken whole. */
export interface RegionHit {
  body: SceneBody;
  triangles?: Uint32Array;
}

interface Picked {
  total: number;
  /** 1 for each triangle that is picked. Absent if the text does not fit the body. */
  flags?: Uint8Array;
  count: number;
  /** The body's `picked` key, once it has been read or written. */
  text?: string;
}

export const isMeshBody = (body: SceneBody): body is MeshBody => body.shape.type === 'mesh' && !body.collider;

/** A body that is picked whole counts as one triangle. */
const totalOf = (body: SceneBody) => (isMeshBody(body) ? body.shape.indices.length / 3 : 1);

/** Options that leave out the ground, and bodies that do not show. */
export function pickable(live: LiveScene): RegionOptions {
  const others = live.bodies.filter((body) => isEndless(body.shape) || live.shown(body, 'hidden'));
  return { exclude: others.map(({ id }) => id), sensors: true };
}

/** `overlaps` finds the bodies, and `trianglesIn` the triangles of each mesh among them. */
export function hitsIn(live: LiveScene, region: Region, contained: boolean): RegionHit[] {
  const { world } = live;
  const touched = new Set(world.overlaps(region, pickable(live)));
  const whole = contained ? new Set(world.overlaps(region, { ...pickable(live), contained })) : touched;
  return live.bodies.flatMap((body): RegionHit[] => {
    if (!touched.has(body.id)) return [];
    if (isMeshBody(body)) return [{ body, triangles: world.trianglesIn(body.id, region, { contained }) }];
    return whole.has(body.id) ? [{ body }] : [];
  });
}

export class Selection {
  constructor(private readonly byName: ReadonlyMap<string, Picked> = new Map()) {}

  /** What the scene's text says is picked. It is this same object if that is what this holds. */
  following(live: LiveScene): Selection {
    const found = new Map<string, Picked>();
    for (const body of live.bodies) {
      const text = readKey<string | undefined>(body.item, 'picked');
      if (text === undefined) continue;
      const known = this.byName.get(body.name);
      found.set(body.name, known?.text === text && known.total === totalOf(body) ? known : pickedFrom(text, body));
    }
    const isSame =
      found.size === this.byName.size && [...found].every(([name, each]) => each === this.byName.get(name));
    return isSame ? this : new Selection(found);
  }

  /** The scene with this written in it. A body that is waiting for its file keeps what it has. */
  writtenIn({ scene, bodies }: LiveScene): Scene {
    let written = scene;
    for (const { name, item } of bodies) {
      const picked = this.byName.get(name);
      if (picked?.flags) picked.text ??= writePicked(picked.flags);
      if (picked?.text !== readKey(item, 'picked')) written = written.set(name, { picked: picked?.text });
    }
    return written;
  }

  /** 1 for each triangle of a body that is picked, if any is. */
  flagsOf(body: SceneBody): Uint8Array | undefined {
    const picked = this.byName.get(body.name);
    return picked && picked.count > 0 && picked.total === totalOf(body) ? picked.flags : undefined;
  }

  /** The bodies whose `picked` key cannot be read, or was written for another mesh. */
  get misfits(): string[] {
    return [...this.byName].filter(([, { flags }]) => !flags).map(([name]) => name);
  }

  /** This with the hits added or taken away. It is the same object if that changes nothing. */
  with(hits: readonly RegionHit[], isAdding: boolean): Selection {
    const wanted = Number(isAdding);
    const changed = new Map<string, Picked & { flags: Uint8Array }>();
    for (const { body, triangles = [0] } of hits) {
      const before = this.flagsOf(body);
      let picked = changed.get(body.name);
      for (const triangle of triangles) {
        if (((picked?.flags ?? before)?.[triangle] ?? 0) === wanted) continue;
        if (!picked) {
          const total = totalOf(body);
          picked = { total, flags: before?.slice() ?? new Uint8Array(total), count: this.countOf(body) };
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
    const sum = (some: SceneBody[]) => some.reduce((total, body) => total + this.countOf(body), 0);
    return { triangles: sum(bodies.filter(isMeshBody)), bodies: sum(bodies.filter((body) => !isMeshBody(body))) };
  }

  private countOf(body: SceneBody): number {
    return this.flagsOf(body) ? (this.byName.get(body.name)?.count ?? 0) : 0;
  }
}

function pickedFrom(text: string, body: SceneBody): Picked {
  const total = totalOf(body);
  const flags = readPicked(text, total);
  return { total, flags, count: flags?.reduce((sum, flag) => sum + flag, 0) ?? 0, text };
}
