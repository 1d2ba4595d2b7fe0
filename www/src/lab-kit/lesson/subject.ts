/** Finds the query and the body that a lesson is about, and asks the core about that pair alone. */

import type { Explanation, Hit, QueryOptions, Ray, Step, Vec3 } from '../../core/index.js';
import { addScaled, subtract } from '../../math/vector.js';
import { type CastQuery, type LiveScene, readKey, type SceneBody, type SceneShape } from '../../scene/index.js';
import { FreshWorld } from '../fresh-world.js';

type ShapeType = SceneShape['type'];
export type BodyOf<Type extends ShapeType> = SceneBody & { shape: Extract<SceneShape, { type: Type }> };

/** The scene's first body of a shape. */
export function bodyOf<Type extends ShapeType>(live: LiveScene, type: Type): BodyOf<Type> | undefined {
  return live.bodies.find((body): body is BodyOf<Type> => body.shape.type === type && !body.collider);
}

/** Options that leave out every other body. */
export function only(live: LiveScene, body: SceneBody): QueryOptions {
  return { exclude: live.bodies.filter((other) => other !== body).map((other) => other.id) };
}

/** The direction as it is written, whatever its length, or else the way from the start to the end. */
export function strideOf(query: CastQuery): Vec3 {
  return query.to ? subtract(query.to, query.origin) : readKey<Vec3>(query.item, 'direction');
}

export class Subject<Type extends ShapeType> {
  private static readonly found = new WeakMap<CastQuery, { bodies: unknown; subject: { body: SceneBody } }>();
  private readonly others: QueryOptions;
  private explained: Explanation<Hit | null> | undefined;

  /** The scene's first query of a kind and first body of a shape, unless the reader has taken one away. */
  static find<Type extends ShapeType>(
    live: LiveScene,
    type: Type,
    kind: CastQuery['kind'] = 'ray',
  ): Subject<Type> | undefined {
    const query = live.queries.find((each): each is CastQuery => each.kind === kind);
    const body = bodyOf(live, type);
    if (!query || !body) return undefined;
    // A frame asks several times, and the working is the same until the query or a body changes.
    const last = Subject.found.get(query);
    if (last?.bodies === live.bodies && last.subject.body === body) return last.subject as Subject<Type>;
    const subject = new Subject(live, query, body);
    Subject.found.set(query, { bodies: live.bodies, subject });
    return subject;
  }

  private constructor(
    private readonly live: LiveScene,
    readonly query: CastQuery,
    readonly body: BodyOf<Type>,
  ) {
    this.others = only(live, body);
  }

  /** The real query's working, in a world that holds this body alone. */
  get explanation(): Explanation<Hit | null> {
    if (this.explained) return this.explained;
    const world = new FreshWorld(this.live, [this.body]);
    try {
      this.explained = world.explain({ ...this.query, all: false }) as Explanation<Hit | null>;
      return this.explained;
    } finally {
      world.dispose();
    }
  }

  get hit(): Hit | null {
    return this.explanation.result;
  }

  /** What became of the body, in words. */
  get verdict(): string | undefined {
    return this.explanation.verdicts.find((verdict) => verdict.body === this.body.id)?.message;
  }

  steps(label: string): Step[] {
    return this.explanation.steps.filter((step) => step.label === label);
  }

  step(label: string): Step | undefined {
    return this.steps(label)[0];
  }

  /** The query's point at a distance. */
  at(distance: number): Vec3 {
    return addScaled(this.query.origin, this.query.direction, distance);
  }

  /** The core's distance for a query like this one, along another ray. */
  cast(ray: Ray, maxDistance?: number): number | null {
    return this.live.world.sphereCast(ray, this.query.radius, { ...this.others, maxDistance })?.distance ?? null;
  }
}

/** The size of a body's shape along each of its own axes, once scaled. */
export function stretched(half: readonly number[], { scale }: Pick<SceneBody, 'scale'>): Vec3 {
  return [0, 1, 2].map((axis) => Math.abs(half[axis] * scale[axis])) as Vec3;
}
