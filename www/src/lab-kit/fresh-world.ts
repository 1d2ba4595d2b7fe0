import { type BodyId, type Explanation, type Hit, World } from '../core/index.js';
import { explainQuery } from '../scene/explain.js';
import type { CastQuery, LiveScene, SceneBody } from '../scene/index.js';

/**
 * A new world that holds only the given bodies, in their order. A scene's own world gives the same answers, but its
 * steps depend on its past: bodies that have come and gone decide whether it uses a tree, and what it tests first.
 */
export class FreshWorld {
  private readonly world = new World();
  private readonly ownIds = new Map<BodyId, BodyId>();
  private readonly sceneIds = new Map<BodyId, BodyId>();

  constructor(
    live: LiveScene,
    readonly bodies: readonly SceneBody[],
  ) {
    for (const body of bodies) {
      const { shape, position, rotation, scale, shear } = body.collider ?? body;
      const { layers, sensor } = live.world.body(body.id);
      const id = this.world.add({ shape, position, rotation, scale, shear, layers, sensor });
      this.ownIds.set(body.id, id);
      this.sceneIds.set(id, body.id);
    }
  }

  /** The working of one of the scene's queries. Its steps, verdicts and hits have the scene's ids. */
  explain(query: CastQuery): Explanation<unknown> {
    const exclude = Array.from(query.options.exclude ?? []).flatMap((id) => this.ownIds.get(id) ?? []);
    const explanation = explainQuery(this.world, { ...query, options: { ...query.options, exclude } });
    const { result, steps, verdicts } = explanation;
    const hits = [result, ...verdicts.map(({ hit }) => hit)].flat().filter((hit): hit is Hit => hit instanceof Object);
    for (const part of new Set([...steps, ...verdicts, ...hits])) {
      if (part.body !== null) part.body = this.sceneIds.get(part.body) ?? part.body;
    }
    return explanation;
  }

  dispose(): void {
    this.world.dispose();
  }
}
