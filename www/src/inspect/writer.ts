import type { BodyId, BodyState, Mesh, Shape, World } from '../core/index.js';
import { SCENE_VERSION } from '../scene/limits.js';
import { Names } from '../scene/names.js';
import { writeWord } from '../scene/text/tokens.js';
import { bodyKeys, meshKeys, shapeKeys } from './bodies.js';

/** A name is one line of text. */
const oneLine = (name: string) => name.replace(/[\r\n\u2028\u2029]/g, ' ');

/** Collects the lines of a scene, starting with a world's bodies, and keeps their names apart. */
export class SceneWriter {
  /** In the order of the ids, which is the order that settles ties. */
  readonly namesById = new Map<BodyId, string>();
  /** By the `src` that stands for each. */
  readonly meshes = new Map<string, Mesh>();
  private readonly lines = [`hitlab ${SCENE_VERSION}`];
  private readonly sources = new Map<Mesh, string>();
  private readonly names: Names;

  /** No body gets one of the `reserved` names. */
  constructor(
    readonly world: World,
    reserved: string[],
  ) {
    const bodies = world.ids().map((id) => ({ id, body: world.body(id) }));
    const given = bodies.map(({ body }) => oneLine(body.name ?? ''));
    this.names = new Names(reserved.map(oneLine), given);
    for (const { id, body } of bodies) this.namesById.set(id, this.addBody(body));
  }

  /** Gives the name that the body got. */
  addBody(body: BodyState): string {
    const name = this.names.take(oneLine(body.name || body.type), Boolean(body.name));
    this.add(body.type, name, [this.keysOf(body.shape), ...bodyKeys(body)]);
    return name;
  }

  add(kind: string, name: string, keys: string[]): void {
    this.lines.push([kind, writeWord(name), ...keys.filter(Boolean)].join(' '));
  }

  addToLast(keys: string): void {
    this.lines[this.lines.length - 1] += ` ${keys}`;
  }

  addCamera(keys: string): void {
    this.lines.splice(1, 0, `camera ${keys}`);
  }

  /** Comments go under the first line, where a reader sees them. */
  addComments(sentences: string[]): void {
    this.lines.splice(1, 0, ...sentences.map((sentence) => `# ${oneLine(sentence)}`));
  }

  keysOf(shape: Shape): string {
    return shapeKeys(shape, (mesh) => this.sourceOf(mesh));
  }

  /** The scene without the triangles of its `meshes`. */
  get text(): string {
    return `${this.lines.join('\n')}\n`;
  }

  /** The long lines of triangles come last, out of a reader's way. */
  toString(): string {
    return this.text + [...this.meshes].map(([src, mesh]) => `meshdata ${src} ${meshKeys(mesh)}\n`).join('');
  }

  private sourceOf(mesh: Mesh): string {
    let name = this.sources.get(mesh);
    if (name === undefined) {
      name = this.names.take('triangles', false);
      this.sources.set(mesh, name);
      this.meshes.set(name, mesh);
    }
    return name;
  }
}
