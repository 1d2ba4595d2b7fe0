import { type BodyId, HitlabError, type Vec3, World } from '../../core/index.js';
import { NO_SHEAR } from '../../math/pose.js';
import { unit } from '../../math/rotation.js';
import { sameShape, shapeKind } from '../../shapes/index.js';
import { authoring } from '../authoring-slot.js';
import { quote, SceneError } from '../errors.js';
import { groupNameOf, KINDS, readKey, writtenKey } from '../kinds.js';
import { planarAnswers } from '../planar-loading.js';
import { findOverlaps, runQuery } from '../results.js';
import { parseScene } from '../scene.js';
import type {
  Evaluation,
  Item,
  Lines,
  LiveScene,
  MeshSource,
  Overlap,
  PlanarScene,
  Playback,
  QueryResult,
  Results,
  Scene,
  SceneBody,
  SceneCamera,
  SceneFollower,
  SceneGroup,
  SceneMesh,
  SceneQuery,
  Value,
} from '../types.js';
import { fitCollider } from './collider.js';
import { compareScenes, sameLine } from './compare.js';
import { ownMesh, wholeMeshes } from './meshes.js';
import { rareKeys } from './rare-keys-loading.js';
import { type BodyPlan, bodyOptions, poseOf, resolveBody, resolveCamera, resolveQuery } from './resolve.js';
import { Resources } from './resources.js';

/** An empty scene and its world. The core must have been initialised. */
export function createLiveScene(meshSource: MeshSource = () => undefined): LiveScene {
  return new FollowedScene(meshSource);
}

/** Gives a refusal by the core the place of the line that caused it. */
function blaming<T>(scene: Lines, item: Item, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof HitlabError) || error.code === 'not-initialised') throw error;
    const field = item.fields.find(({ key }) => error.message.split(/\W+/).includes(key));
    throw new SceneError(error.message, scene.locate(item.name, field?.key));
  }
}

type Sources = Map<string, SceneMesh | undefined>;

class FollowedScene implements LiveScene, SceneFollower {
  readonly world = new World();
  readonly playback: Playback = { stage: 0, times: new Map() };
  scene = parseScene('');
  lines: Lines = this.scene;
  evaluation: Evaluation | null = null;
  planar: PlanarScene | null = null;
  camera: SceneCamera | null = null;
  bodies: readonly SceneBody[] = [];
  queries: readonly SceneQuery[] = [];
  missing: readonly string[] = [];

  private readonly meshSource: MeshSource;
  private readonly resources = new Resources();
  private readonly bodiesByName = new Map<string, SceneBody>();
  private readonly namesById = new Map<BodyId, string>();
  /** What each `src` gave last time. */
  private sources: Sources = new Map();
  /** Good until a body changes. */
  private answers = new WeakMap<SceneQuery, QueryResult>();
  private allAnswers: Results | undefined;

  constructor(meshSource: MeshSource) {
    this.meshSource = meshSource;
  }

  get results(): Results {
    this.allAnswers ??= {
      ...Object.fromEntries(this.queries.map((query) => [query.name, this.answer(query)])),
      ...Object.fromEntries(this.absentQueries().map(({ name }) => [name, { hit: null, hits: [] }])),
      ...this.planar?.results(),
    };
    return this.allAnswers;
  }

  body(name: string): SceneBody | undefined {
    return this.bodiesByName.get(name);
  }

  group(name: string): SceneGroup | undefined {
    const item = this.lines.get(name);
    return item?.kind === 'group' ? rareKeys.get().groupAmong(this.bodies, item) : undefined;
  }

  readonly nameOf = (id: BodyId): string | undefined => this.namesById.get(id);

  overlaps(name: string): Overlap[] {
    const body = this.body(name);
    return body ? findOverlaps(this.world, body, this.nameOf) : [];
  }

  shown<T extends Value | undefined>({ item }: { item: Item }, key: string): T {
    return (this.evaluation?.display.get(item.name)?.[key] ?? readKey(item, key)) as T;
  }

  compute(expression: string): unknown {
    return (this.evaluation ?? authoring().evaluate(this.scene, this)).compute(expression);
  }

  blaming<T>(item: Item, work: () => T): T {
    return blaming(this.lines, item, work);
  }

  queryOf(item: Item, bodyNamed = (name: string) => this.body(name)): SceneQuery {
    return resolveQuery(item, { shared: this.resources.lineOf(item).shared, bodyNamed });
  }

  update(scene: Scene): void {
    const before = this.lines;
    const isPlanar = scene.items.some(({ kind }) => KINDS[kind].planar);
    if (isPlanar) this.planar ??= new (planarAnswers.get().FollowedPlane)(this);
    try {
      if (!scene.isAuthored) this.follow(scene);
      this.evaluation = scene.isAuthored ? authoring().evaluate(scene, this) : null;
    } catch (error) {
      // An evaluation may have placed some of its bodies before it failed.
      if (this.lines !== before) this.follow(before);
      throw error;
    }
    this.scene = scene;
    if (this.evaluation || this.planar) this.allAnswers = undefined;
    if (isPlanar) return;
    this.planar?.dispose();
    this.planar = null;
  }

  follow(scene: Lines): void {
    const sources: Sources = new Map([...this.sources.keys()].map((src) => [src, this.findSource(scene, src)]));
    const sourcesChanged = [...sources].some(([src, mesh]) => mesh !== this.sources.get(src));
    const old = this.lines;
    const { changed: edited, removed, reordered } = compareScenes(old, scene);
    const resourced = sourcesChanged ? scene.items.filter((item) => writtenKey(item, 'src')) : [];
    const groups = new Set([...edited, ...removed].flatMap(({ kind, name }) => (kind === 'group' ? name : [])));
    const carried = groups.size > 0 ? scene.items.filter((item) => groups.has(groupNameOf(item) ?? '')) : [];
    const changed = [...new Set([...edited, ...resourced, ...carried])];

    // Everything that can fail comes first.
    const plans = changed.flatMap((item) => blaming(scene, item, () => this.plan(scene, item, sources)) ?? []);
    const placed = this.place(scene, plans);

    const planned = new Set(plans.map(({ name }) => name));
    const gone = [...removed, ...changed].flatMap(({ name }) => (planned.has(name) ? [] : (this.body(name) ?? [])));
    const reshaped =
      reordered ||
      sourcesChanged ||
      gone.length > 0 ||
      placed.some(({ name, shape, collider }) => {
        const former = this.body(name);
        return shape !== former?.shape || collider?.shape.type !== former.collider?.shape.type;
      });

    this.lines = scene;
    this.sources = sources;
    this.recordBodies(placed, gone, reordered);
    if (reshaped || changed.length > plans.length) this.followQueries(reshaped);
    // A body may be waiting for its file, and a query's probe may have been a hull.
    const holdsData = (item: Item) => writtenKey(item, 'src') || readKey(item, 'shape');
    if (reshaped || changed.some((item) => holdsData(item) && !planned.has(item.name))) this.releaseMeshes();
    const camera = scene.get('');
    if (!sameLine(camera, old.get(''))) this.camera = camera ? resolveCamera(camera) : null;
  }

  move(name: string, pose: Parameters<LiveScene['move']>[1]): void {
    const body = this.body(name);
    if (!body) throw new HitlabError('unknown-body', `there is no body named ${quote(name)}`);
    const { position = body.position, rotation = body.rotation } = pose ?? poseOf(body.item, body.group);
    const drawn = { ...body, position: [...position] as Vec3, rotation: unit(rotation) };
    const moved = { ...drawn, collider: fitCollider(body.item, drawn, this.resources.lineOf(body.item).shared) };
    this.put(moved, body);
    this.recordBodies([moved], [], false);
  }

  dispose(): void {
    this.world.dispose();
    this.planar?.dispose();
    this.resources.keepOnly(new Set());
  }

  /** The queries whose expressions have no value just now. They find nothing. */
  private absentQueries(): Item[] {
    const items = this.evaluation ? this.scene.items : [];
    return items.filter(({ kind, name }) => KINDS[kind].role === 'query' && !this.lines.get(name));
  }

  private answer(query: SceneQuery): QueryResult {
    const result = this.answers.get(query) ?? runQuery(this.world, query, this.nameOf);
    this.answers.set(query, result);
    return result;
  }

  private findSource(scene: Lines, src: string): SceneMesh | undefined {
    const data = scene.get(src);
    if (data?.kind !== 'meshdata') return this.meshSource(src);
    return blaming(scene, data, () => ownMesh(this.resources.lineOf(data)));
  }

  /** The body that a changed line describes, if it is one and its mesh is here. */
  private plan(scene: Lines, item: Item, sources: Sources): BodyPlan | undefined {
    const { role } = KINDS[item.kind];
    if (role === 'query') {
      // A query that sees no layer costs nothing, but the core still checks its numbers.
      const query = this.queryOf(item, () => undefined);
      runQuery(this.world, { ...query, options: { ...query.options, mask: 0 } }, this.nameOf);
    }
    // Even an empty group needs the code that says where it is.
    if (item.kind === 'group') rareKeys.get();
    if (role !== 'body') return undefined;
    const groupName = groupNameOf(item);
    const group = groupName === undefined ? undefined : scene.get(groupName);
    // The group's expressions have no value just now.
    if (groupName !== undefined && !group) return undefined;

    const line = this.resources.lineOf(item);
    const mesh = () => {
      const src = readKey<string | undefined>(item, 'src');
      if (src && !sources.has(src)) sources.set(src, this.findSource(scene, src));
      const whole = src ? sources.get(src) : ownMesh(line);
      return whole && line.read('triangles') ? rareKeys.get().meshPart(whole, line) : whole;
    };
    return resolveBody(item, { ...line, mesh }, this.body(item.name)?.shape, group);
  }

  /** Puts the bodies in the world: all of them, or none. */
  private place(scene: Lines, plans: readonly BodyPlan[]): SceneBody[] {
    const placed: SceneBody[] = [];
    try {
      for (const plan of plans) {
        const id = blaming(scene, plan.item, () => this.put(plan, this.body(plan.name)));
        placed.push({ ...plan, id });
      }
    } catch (error) {
      for (const body of placed) {
        const former = this.body(body.name);
        if (former) this.put(former, body);
        else this.world.remove(body.id);
      }
      throw error;
    }
    return placed;
  }

  private put(plan: BodyPlan, current: SceneBody | undefined): BodyId {
    const options = bodyOptions(plan);
    if (!current) return this.world.add(options);
    if (current.shear) options.shear ??= NO_SHEAR;
    const { shape, ...rest } = options;
    this.world.update(current.id, sameShape(shape, (current.collider ?? current).shape) ? rest : options);
    return current.id;
  }

  private recordBodies(placed: readonly SceneBody[], gone: readonly SceneBody[], reordered: boolean): void {
    const replaced = placed.length === 1 ? this.body(placed[0].name) : undefined;
    for (const { name, id } of gone) {
      this.world.remove(id);
      this.bodiesByName.delete(name);
      this.namesById.delete(id);
    }
    for (const body of placed) {
      this.bodiesByName.set(body.name, body);
      this.namesById.set(body.id, body.name);
    }
    if (placed.length + gone.length > 0) {
      this.answers = new WeakMap();
      this.allAnswers = undefined;
    }
    if (replaced && !reordered && gone.length === 0) {
      this.bodies = this.bodies.with(this.bodies.indexOf(replaced), placed[0]);
    } else if (reordered || placed.length + gone.length > 0) {
      const bodies = this.lines.items.map(({ name }) => this.body(name)).filter((body) => body !== undefined);
      const same = bodies.length === this.bodies.length && bodies.every((body, at) => body === this.bodies[at]);
      if (!same) this.bodies = bodies;
    }
  }

  /** Forgets the sources that no line names any more, and frees the data that no body or probe has. */
  private releaseMeshes(): void {
    const named = new Set(this.lines.items.map((item) => writtenKey(item, 'src')));
    for (const src of this.sources.keys()) if (!named.has(src)) this.sources.delete(src);
    this.missing = [...this.sources.keys()].filter((src) => !this.sources.get(src));

    const shapes = [
      ...this.bodies,
      ...this.bodies.map((body) => body.collider),
      ...this.queries.map((query) => query.probe),
    ];
    const used = shapes.map((each) => (each ? shapeKind(each.shape.type).resource?.(each.shape) : undefined));
    // A body may have only a part of a mesh, and the whole must stay for as long.
    const wholes = this.bodies.map(({ shape }) =>
      shape.type === 'mesh' ? wholeMeshes.get(shape.mesh)?.mesh : undefined,
    );
    this.resources.keepOnly(new Set([...used, ...wholes]));
  }

  /** Unless the scene was `reshaped`, it has the same queries as before, and its bodies have the same ids. */
  private followQueries(reshaped: boolean): void {
    const formerQueries = new Map(this.queries.map((query) => [query.name, query]));
    const items = reshaped
      ? this.lines.items.filter(({ kind }) => KINDS[kind].role === 'query')
      : this.queries.map(({ name }) => this.lines.get(name) as Item);
    this.queries = items.map((item) => {
      const former = formerQueries.get(item.name);
      const stillGood = former && sameLine(former.item, item) && !(reshaped && former.options.exclude);
      return stillGood ? former : this.queryOf(item);
    });
    this.allAnswers = undefined;
  }
}
