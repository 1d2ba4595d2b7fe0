import { HitlabError, World } from '../core/index.js';
import { type CaseQuery, writeQuery } from './queries.js';
import { unrecorded } from './recording/recorder.js';
import { SceneWriter } from './writer.js';

/**
 * A world and some named queries as scene text, with the meshes inside. Opened, it gives the same answers.
 *
 * @example
 * const text = sceneText(world, { look: { type: 'raycast', origin, direction } });
 */
export function sceneText(world: World, queries: Readonly<Record<string, CaseQuery>> = {}): string {
  if (!(world instanceof World)) throw new HitlabError('invalid-argument', 'world must be a World');
  if (typeof queries !== 'object' || !queries || typeof queries.type === 'string' || '' in queries) {
    throw new HitlabError('invalid-argument', 'queries must give each query a name, as in {look: {type, ...}}');
  }
  const writer = new SceneWriter(world, Object.keys(queries));
  for (const [name, query] of Object.entries(queries)) {
    const note = unrecorded(world, () => writeQuery(writer, name, query));
    if (note) writer.addComments([note]);
  }
  return writer.toString();
}
