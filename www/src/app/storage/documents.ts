import { download } from '../../element/download.js';
import { decodeText } from '../../formats/text.js';
import { embedMeshes, extractMeshes, meshSources, replaceSources } from '../../scene/embed.js';
import { parseScene, SCENE_LIMITS, type Scene, type Triangles } from '../../scene/index.js';
import type { Revision } from '../state/history.js';
import { messageOf } from '../state/notices.js';
import type { Playground } from '../state/playground.js';
import { Autosave } from './autosave.js';
import type { MeshLibrary } from './mesh-library.js';
import { readMesh, type SavedScene } from './scene-database.js';

const USUAL_FILE_NAME = 'scene.hitlab';

type Arrivals = Iterable<readonly [src: string, triangles: Triangles, id?: string]>;

/** Puts a scene's meshes in the library, and changes each `src` that means another mesh there. */
function shelve(library: MeshLibrary, scene: Scene, meshes: Arrivals): Scene {
  const renames = new Map([...meshes].map(([src, triangles, id]) => [src, library.add(src, triangles, id)]));
  return replaceSources(scene, renames);
}

/** An autosaved scene, with its meshes put in the library. Throws if its text is not a scene. */
export async function reviveScene(library: MeshLibrary, saved: SavedScene): Promise<Revision> {
  const scene = parseScene(saved.text);
  const found: [string, Triangles, string][] = [];
  for (const [src, id] of saved.meshes) {
    const triangles = await readMesh(id);
    if (triangles) found.push([src, triangles, id]);
  }
  return { text: shelve(library, scene, found).text, draft: saved.draft };
}

/** Whole scenes coming and going: autosave, files, and starting anew. */
export class Documents {
  readonly autosave: Autosave;
  readonly library: MeshLibrary;
  private readonly playground: Playground;
  private fileName = USUAL_FILE_NAME;
  /** A saved scene that is being opened, and so needs no saving. */
  private resumed: Revision | undefined;
  /** The text last written to a file, which need not be guarded when autosave fails. */
  private downloaded: string | undefined;

  constructor(playground: Playground, library: MeshLibrary, continued?: SavedScene) {
    this.playground = playground;
    this.library = library;
    this.autosave = new Autosave(library);
    this.autosave.begin(continued);
    this.autosave.onRival = () => this.warnOfRival();
    this.autosave.state.subscribe(() => this.reportSaving());
    const first = playground.own.value;
    let isFirst = true;
    playground.own.subscribe((now) => {
      if (now !== this.resumed && !(isFirst && now === first)) this.saveOwn();
      isFirst = false;
    });

    addEventListener('beforeunload', (event) => {
      const unsaved = this.autosave.state.value.kind === 'failed' && playground.own.value.text !== this.downloaded;
      if (unsaved) event.preventDefault();
    });
  }

  /** The scene that is showing, with its imported meshes inside it. */
  wholeScene(): Scene {
    return embedMeshes(this.playground.scene.value, this.library.get);
  }

  saveToFile(): void {
    const { scene, draft, lab, notices } = this.playground;
    try {
      download(lab.value ? `${lab.value.id}.hitlab` : this.fileName, this.wholeScene().text);
    } catch (error) {
      notices.show({ id: 'file', tone: 'error', text: `The scene could not be saved: ${messageOf(error)}` });
      return;
    }
    this.downloaded = scene.value.text;
    if (draft.value) {
      const text = `The text has an error on line ${draft.value.error.line}, so the file holds the last good scene.`;
      notices.show({ id: 'file', tone: 'warning', text });
    }
  }

  /** The reverse of `wholeScene`: the meshes in the text go to the library. Throws if it is not a scene. */
  unpack(text: string): Scene {
    const { scene, meshes } = extractMeshes(parseScene(text));
    const shelved = shelve(this.library, scene, meshes);
    for (const src of meshes.keys()) this.playground.figure.reloadMesh(src);
    return shelved;
  }

  /** Throws, and changes nothing, if the file is not a scene. */
  async openFile(file: File): Promise<void> {
    if (file.size > 2 * SCENE_LIMITS.characters) throw new Error('it is too large to be a scene');
    const scene = this.unpack(decodeText(await file.arrayBuffer()));
    if (scene.items.length === 0) throw new Error('there is nothing in it');
    this.start({ text: scene.text });
    this.fileName = `${file.name.replace(/\.\w+$/, '')}.hitlab`;
    if (!scene.get('')) this.playground.figure.frame();
  }

  /** Carries on with a saved scene. Undo stops there, or it would save the scene before over this one. */
  async resume(saved: SavedScene): Promise<void> {
    this.resumed = await reviveScene(this.library, saved);
    this.autosave.begin(saved);
    this.fileName = USUAL_FILE_NAME;
    this.playground.replaceOwn(this.resumed, { undoable: false });
    this.resumed = undefined;
    for (const [src] of saved.meshes) this.playground.figure.reloadMesh(src);
  }

  /** Makes this the reader's scene. The one before stays among the saved scenes, and undo brings it back too. */
  start(revision: Revision): void {
    this.autosave.begin();
    this.fileName = USUAL_FILE_NAME;
    const before = this.playground.own.value;
    this.playground.replaceOwn(revision, { undoable: true });
    if (this.playground.own.value === before) this.saveOwn();
  }

  /** Makes the scene of a lab or a link the reader's own. */
  copyToOwn(): void {
    this.start({ text: this.playground.scene.value.text });
  }

  /** Saves now. Changes to the text do so by themselves; the arrival of a missing mesh does not. */
  saveOwn(): Promise<void> {
    const { own, scene } = this.playground;
    const showing = scene.value.text === own.value.text;
    return this.autosave.save(own.value, meshSources(showing ? scene.value : parseScene(own.value.text)));
  }

  private reportSaving(): void {
    const state = this.autosave.state.value;
    const { notices } = this.playground;
    if (state.kind === 'saved') notices.hide('storage');
    if (state.kind !== 'failed') return;
    const isFull = state.error instanceof Error && state.error.name === 'QuotaExceededError';
    notices.show({
      id: 'storage',
      tone: 'warning',
      text: `Your changes are not being saved, because this browser's storage is ${isFull ? 'full' : 'blocked'}.`,
      action: { label: 'Save to a file', run: () => this.saveToFile() },
    });
  }

  private warnOfRival(): void {
    const run = () => this.playground.openDialog('scenes');
    const text = 'This scene was changed in another tab. Each tab keeps its own version.';
    this.playground.notices.show({ id: 'rival', tone: 'warning', text, action: { label: 'Show saved scenes', run } });
  }
}
