import { Signal } from '@preact/signals';
import type { TriangleVerdict, Verdict } from '../../../core/index.js';
import type { Cause } from '../../../inspect/handover.js';
import { findExplained, type Trace, traceOf } from '../../../lab-kit/stepper/index.js';
import { meshLookOf } from '../../../render/shapes.js';
import { explainQuery, isExplainedKind } from '../../../scene/explain.js';
import { isCast, type Scene, type SceneBody } from '../../../scene/index.js';
import type { Playground } from '../../state/playground.js';
import { stepCountOf } from './move-steps.js';

export type WhyTab = 'verdicts' | 'steps' | 'tree';

/** A body by name, and perhaps one of its triangles. */
export interface Question {
  body: string;
  triangle?: number;
}

export interface Answer {
  body: SceneBody;
  verdict: Verdict;
  triangle?: TriangleVerdict;
}

export type MeshBody = SceneBody & { shape: { type: 'mesh' } };

export interface WhyState {
  /** The tool that is open. */
  tab: WhyTab | null;
  /** The query that was last selected or added. */
  query: string | null;
  /** Under the pointer, or with the focus. */
  pointed: Question | null;
  /** Clicked or tapped, and so still asked while the ray is dragged. */
  pinned: Question | null;
  step: number;
  /** The mesh whose tree was chosen. */
  mesh: string | null;
  depth: number;
  heat: boolean;
}

/** What the reader is asking about one query, and the core's answers. They are worked out only when read. */
export class Why extends Signal<WhyState> {
  private traced: { trace: Trace; bodies: readonly SceneBody[] } | null = null;
  private answered: { trace: Trace; question: Question; answer: Answer | null } | null = null;

  /** Over a three.js game, three may have a reason that the geometry does not show. */
  causeOf: (body: string) => Cause | undefined = () => undefined;

  private lastScene: Scene | null = null;

  constructor(readonly playground: Playground) {
    super({ tab: null, query: null, pointed: null, pinned: null, step: 0, mesh: null, depth: 1, heat: false });
    playground.selection.subscribe(() => this.followSelection());
    playground.scene.subscribe((scene) => this.followAdditions(scene));
    playground.lab.subscribe(() => this.set({ pointed: null, pinned: null }));
    // The answers are computed from the results, so whatever shows them must be drawn again.
    playground.results.subscribe(() => this.set({}));
  }

  set(changes: Partial<WhyState>): void {
    this.value = { ...this.value, ...changes };
  }

  /** Whether pointing at a body asks about it. */
  get isAsking(): boolean {
    const { tab, query, pinned } = this.value;
    if (this.playground.lab.value || tab === 'steps' || tab === 'tree') return false;
    return tab === 'verdicts' || pinned !== null || (query !== null && query === this.playground.selection.value);
  }

  /** The query with its working; `null` if the scene has none that can be explained. */
  get trace(): Trace | null {
    const { live } = this.playground.figure;
    const query = live && findExplained(live, this.value.query);
    if (!query) return null;
    if (this.traced?.trace.query !== query || this.traced.bodies !== live.bodies) {
      this.traced = { trace: traceOf(live, query), bodies: live.bodies };
    }
    return this.traced.trace;
  }

  /** The step that shows. The one that was chosen comes back when a drag makes the steps as many again. */
  get step(): number {
    return Math.max(Math.min(this.value.step, stepCountOf(this.trace) - 1), 0);
  }

  get answer(): Answer | null {
    const question = this.isAsking ? (this.value.pointed ?? this.value.pinned) : null;
    const trace = question && this.trace;
    if (!trace) return null;
    if (this.answered?.trace !== trace || this.answered.question !== question) {
      this.answered = { trace, question, answer: ask(trace, question) };
    }
    return this.answered.answer;
  }

  /** The bodies that are tested as meshes. */
  get meshes(): MeshBody[] {
    return this.playground.figure.live?.bodies.filter(isMesh) ?? [];
  }

  /** The mesh that was chosen, or else the first that the query goes into. */
  get mesh(): MeshBody | undefined {
    const { meshes } = this;
    const entered = this.trace?.steps.find((step) => step.body !== null && step.lanes)?.body;
    return meshes.find(({ name }) => name === this.value.mesh) ?? meshes.find(({ id }) => id === entered) ?? meshes[0];
  }

  /** What was just added to a scene, by an import for one, is what the reader wants to know about. */
  private followAdditions(scene: Scene): void {
    const before = this.lastScene;
    this.lastScene = scene;
    if (!before?.items.length || scene.items.length <= before.items.length) return;
    if (!before.items.every(({ name }) => scene.get(name))) return;
    const added = scene.items.filter(({ name }) => !before.get(name));
    const query = added.findLast(({ kind }) => isExplainedKind(kind));
    const mesh = added.findLast(({ kind }) => kind === 'mesh');
    if (query) this.set({ query: query.name, step: 0 });
    if (mesh) this.set({ mesh: mesh.name });
  }

  private followSelection(): void {
    const { selection, scene } = this.playground;
    const item = selection.value === null ? undefined : scene.value.get(selection.value);
    if (!item) this.set({ pointed: null, pinned: null });
    else if (isExplainedKind(item.kind)) this.set({ query: item.name });
    else this.set(item.kind === 'mesh' ? { mesh: item.name } : {});
  }
}

export function isMesh(body: SceneBody): body is MeshBody {
  return body.shape.type === 'mesh' && !body.collider;
}

/** How many triangles a body is tested by: those of a mesh or a height field, and otherwise none. */
export function triangleCountOf(body: SceneBody): number {
  return (meshLookOf((body.collider ?? body).shape)?.triangles.indices.length ?? 0) / 3;
}

function ask({ live, query, explanation }: Trace, { body: name, triangle }: Question): Answer | null {
  const body = live.body(name);
  if (!body) return null;
  const isOwn = (verdict: Verdict) => verdict.body === body.id;
  const focusOn = (number?: number) => explainQuery(live.world, query, { body: body.id, triangle: number });
  const verdict = explanation.verdicts.find(isOwn) ?? focusOn().verdicts.find(isOwn);
  const hasTriangle = isCast(query) && triangle !== undefined && triangle < triangleCountOf(body);
  return verdict ? { body, verdict, triangle: hasTriangle ? focusOn(triangle).triangle : undefined } : null;
}
