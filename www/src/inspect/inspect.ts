import type { Raycaster } from 'three';
import { HitlabError, trianglesOf, World } from '../core/index.js';
import type { SceneWorld } from '../three/index.js';
import type { HandedFile, Handover } from './handover.js';
import { levelCase } from './level-case.js';
import type { LevelInspectOptions, LevelLike, ObjectLike, RaycasterLike, WorldInspectOptions } from './options.js';
import { Overlay } from './overlay/overlay.js';
import type { CaseQuery } from './queries.js';
import { unrecorded } from './recording/recorder.js';
import { Recording } from './recording/recording.js';
import { hasFiles, saveInNode } from './save-in-node.js';
import { type Case, worldCase } from './world-case.js';

/** What `inspect` opened or wrote. */
export interface Inspection {
  /** In Node: the path of the file. */
  file?: string;
  /** Resolves when the inspector has been closed, which in Node is at once. */
  closed: Promise<void>;
  close(): void;
}

/**
 * Opens the playground over the page, with a world and a query as they are now. In Node it writes a `.hitlab` file.
 * It resolves once the picture shows.
 *
 * @example
 * inspect(level, raycaster, { object: door, event });
 * inspect(world, { type: 'raycast', origin, direction });
 * inspect(recording);
 */
export function inspect(world: World, query?: CaseQuery, options?: WorldInspectOptions): Promise<Inspection>;
export function inspect(
  level: LevelLike,
  raycaster: RaycasterLike,
  options?: LevelInspectOptions | ObjectLike,
): Promise<Inspection>;
export function inspect(recording: Recording): Promise<Inspection>;
export async function inspect(
  subject: World | LevelLike | Recording,
  query?: CaseQuery | RaycasterLike,
  options: object = {},
): Promise<Inspection> {
  // The program goes on running, so all is read before the first wait.
  if (subject instanceof Recording) {
    const file = { name: 'recording.hitlab', content: await subject.save() };
    return hasFiles() ? save(file) : openOverPage(file);
  }
  const found = makeCase(subject, query, options);
  if (!hasFiles()) return openOverPage(handoverOf(found));
  found.writer.addComments(found.causes().map(({ kind, message }) => `${kind}: ${message}`));
  return save({ name: 'case.hitlab', content: found.writer.toString() });
}

function makeCase(subject: World | LevelLike, query: CaseQuery | RaycasterLike | undefined, options: object): Case {
  if (typeof options !== 'object' || !options) throw new HitlabError('invalid-argument', 'options must be an object');
  if (subject instanceof World)
    return unrecorded(subject, () => worldCase(subject, query as CaseQuery | undefined, options));
  if (!(subject?.world instanceof World)) {
    throw new HitlabError(
      'invalid-argument',
      'inspect takes a World, a recording, or what SceneWorld.from(scene) resolves to',
    );
  }
  const named = 'isObject3D' in options ? { object: options as ObjectLike } : options;
  return unrecorded(subject.world, () => levelCase(subject as SceneWorld, query as Raycaster, named));
}

function handoverOf({ writer, ...rest }: Case): Handover {
  const parcels = [...writer.meshes].map(
    ([src, mesh]) => [src, { ...trianglesOf(mesh), serialized: mesh.serialize() }] as const,
  );
  return { ...rest, text: writer.text, meshes: new Map(parcels) };
}

function save(handed: HandedFile): Inspection {
  const file = saveInNode(handed);
  console.warn(`hitlab wrote ${file}. Open it in the playground, which "npx hitlab serve" starts.`);
  return { file, closed: Promise.resolve(), close: () => undefined };
}

let overlay: Overlay | undefined;

async function openOverPage(handover: Handover): Promise<Inspection> {
  if (typeof document === 'undefined') {
    throw new HitlabError('invalid-argument', 'inspect needs a page or Node. In a worker, use sceneText');
  }
  if (!overlay?.isOpen) overlay = new Overlay();
  const { closed, close } = overlay;
  await overlay.show(handover);
  return { closed, close };
}
