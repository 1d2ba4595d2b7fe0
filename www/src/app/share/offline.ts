import { fetchFile } from '../../element/loading/fetch-file.js';
import { LABS } from '../../labs/index.js';
import type { Scene } from '../../scene/index.js';
import type { SharedScene } from '../../scene/shared-scene.js';
import { writePage } from './markup.js';

/** figure/scripts.json: the files of the classic script that each kind of figure may need, in order. */
type ScriptLists = Record<'scene' | 'lab', string[]>;

const fetchPart = (path: string) => fetchFile(new URL(`figure/${path}`, document.baseURI), path, {});

/** One HTML file with the figure's code in it. `shared.text` must hold the meshes of `scene`. */
export async function offlinePage(shared: SharedScene, scene: Scene): Promise<string> {
  const lists: ScriptLists = await (await fetchPart('scripts.json')).json();
  const labKinds = LABS.flatMap(({ kinds = [] }) => kinds);
  const needsLab = shared.lab || scene.items.some(({ kind }) => labKinds.includes(kind));
  const paths = needsLab ? lists.lab : lists.scene;
  return writePage(shared, await Promise.all(paths.map(async (path) => (await fetchPart(path)).text())));
}
