import { HitlabError } from '../../core/index.js';
import { MeshFileError } from '../../formats/errors.js';
import { decodeText } from '../../formats/text.js';
import type { LoadedMesh } from '../../formats/types.js';
import { counted } from '../../lab-kit/words.js';
import { rotate } from '../../math/rotation.js';
import { messageOf } from '../../platform/message.js';
import { meshSources } from '../../scene/embed.js';
import { KINDS, SceneError } from '../../scene/index.js';
import { ARENA } from '../../storage/script-text.js';
import { OPENING_SCENE, withoutSamples } from '../state/opening-scene.js';
import type { Playground } from '../state/playground.js';
import type { Documents } from './documents.js';
import { placeMesh, type Surroundings } from './mesh-placement.js';
import { MAX_PARTS } from './parts.js';
import { isSavedByPlayground } from './work-file.js';

const MESH_NAME = /\.(obj|stl|ply|gltf|glb)$/i;
/** What travels with a mesh, and is no mesh itself. */
const COMPANION_NAME = /\.(bin|mtl|png|jpe?g|webp|avif|ktx2|tga|bmp|tiff?|txt|md)$/i;
const SNIFFED_BYTES = 4096;

const baseName = (path: string) =>
  path
    .replace(/^.*[\\/]/, '')
    .normalize()
    .toLowerCase();

/** Tells by the first word, since the extension may be wrong or missing. */
async function isSceneFile(file: File): Promise<boolean> {
  const head = decodeText(await file.slice(0, SNIFFED_BYTES).arrayBuffer());
  const word = /^[ \t]*([^\s#]+)/m.exec(head)?.[1].toLowerCase() ?? '';
  if (word === 'hitlab' || isSavedByPlayground(head)) return true;
  if (MESH_NAME.test(file.name) || head.includes('\0')) return false;
  return Object.hasOwn(KINDS, word) || (/\.hitlab$/i.test(file.name) && !/^(<|version$)/.test(word));
}

/** Takes the files that are dropped or chosen: scenes, scripts, meshes, and their companions. */
export class Importer {
  private readonly playground: Playground;
  private readonly documents: Documents;
  private readonly input = document.createElement('input');
  /** Meshes that lacked a companion, and the files that came with them. */
  private waiting: { files: File[]; meshes: File[]; names: string[] } | undefined;
  private queue = Promise.resolve();

  constructor(playground: Playground, documents: Documents) {
    this.playground = playground;
    this.documents = documents;
    Object.assign(this.input, { type: 'file', multiple: true, hidden: true, ariaLabel: 'Mesh or scene files' });
    this.input.addEventListener('change', () => {
      this.take([...(this.input.files ?? [])]);
      this.input.value = '';
    });
    document.body.append(this.input);
  }

  /** Opens the browser's file chooser. */
  readonly choose = (): void => this.input.click();

  /** One batch at a time, so that each mesh is placed with the one before in the scene. */
  take(files: File[]): Promise<void> {
    if (files.length > 0) this.queue = this.queue.then(() => this.takeBatch(files));
    return this.queue;
  }

  private async takeBatch(given: File[]): Promise<void> {
    const { notices } = this.playground;
    for (const { id } of notices.value) if (id.startsWith('import')) notices.hide(id);

    const wanted = this.waiting?.names.map(baseName) ?? [];
    const answers = given.filter((file) => wanted.includes(baseName(file.name)));
    const earlier = answers.length > 0 ? this.waiting : undefined;
    this.waiting = undefined;
    const files = [...(earlier?.files ?? []), ...given];

    const scenes: File[] = [];
    const scripts: File[] = [];
    for (const file of given) {
      if (/\.py$/i.test(file.name)) scripts.push(file);
      else if (await isSceneFile(file).catch(() => false)) scenes.push(file);
      else if (this.playground.work.value.lab === ARENA && /\.txt$/i.test(file.name)) scripts.push(file);
    }
    const others = given.filter((file) => ![...scenes, ...scripts, ...answers].includes(file));
    const likely = others.filter((file) => !COMPANION_NAME.test(file.name));
    const alone = likely.length + scenes.length + scripts.length + answers.length === 0;
    const retried = earlier?.meshes.filter(({ name }) => !given.some((file) => file.name === name)) ?? [];

    for (const file of scenes) await this.documents.openFile(file).catch((error) => this.refuse(file, error));
    for (const file of scripts) await this.documents.openScript(file).catch((error) => this.refuse(file, error));
    const cancel = new AbortController();
    for (const file of [...retried, ...(alone ? others : likely)]) {
      if (cancel.signal.aborted) break;
      await this.importMesh(file, files, cancel).catch((error) => this.refuse(file, error, files));
    }
    this.askForMissing(scenes.length > 0);
  }

  private async importMesh(file: File, companions: File[], cancel: AbortController): Promise<void> {
    const { notices } = this.playground;
    const action = { label: 'Cancel', run: () => cancel.abort() };
    const onProgress = (progress: number) => {
      if (!cancel.signal.aborted)
        notices.show({ id: 'import', tone: 'info', text: `Reading ${file.name}`, progress, action });
    };
    onProgress(0);
    try {
      const { loadMeshInBackground } = await import('../../formats/background.js');
      const files = new Map(companions.filter((other) => other !== file).map((other) => [other.name, other]));
      const mesh = await loadMeshInBackground(file, { name: file.name, files, onProgress, signal: cancel.signal });
      await this.place(file.name, mesh, cancel.signal);
    } finally {
      notices.hide('import');
    }
  }

  private async place(fileName: string, mesh: LoadedMesh, signal: AbortSignal): Promise<void> {
    const { figure, notices, library } = this.playground;
    const awaited = this.missingSources().find((src) => baseName(src) === baseName(fileName));
    const src = library.add(awaited ?? fileName, mesh);
    // Stored before it is shown, so that a reload at any moment finds it. A failure has a notice of its own.
    await library.store(src);
    if (signal.aborted) throw new HitlabError('cancelled', 'the import was cancelled');

    const isAmongSamples = this.playground.scene.value.text === OPENING_SCENE;
    figure.reloadMesh(src);
    if (awaited) {
      this.playground.keep();
      if (!this.playground.scene.value.get('')) figure.frame();
    } else {
      const stem = fileName.replace(/\.\w+$/, '').replace(/\s+/g, '-') || 'mesh';
      const name = this.playground.scene.value.freeName(stem);
      const error = this.playground.edit((scene) => placeMesh(scene, name, src, mesh, this.surroundings()));
      if (error) throw error;
      this.playground.select(null);
      figure.resetView();
    }
    const { parts, warnings } = mesh;
    const objects = parts.length > 1 ? `${counted(parts.length, 'object')}, ` : '';
    const text = `Imported ${fileName}: ${objects}${counted(mesh.indices.length / 3, 'triangle')}.`;
    const merged = `It has more than ${counted(MAX_PARTS, 'object')}, so they were made one body.`;
    const details = parts.length > MAX_PARTS && !awaited ? [...warnings, merged] : warnings;
    const tone = details.length > 0 ? 'warning' : 'info';
    const tidyUp = { label: 'Remove the samples', run: () => this.playground.edit(withoutSamples) };
    const action = isAmongSamples ? tidyUp : undefined;
    notices.show({ id: `import ${fileName}`, tone, isAboutScene: true, text, details, action });
  }

  private surroundings(): Surroundings {
    const { live } = this.playground.figure;
    const bodies = live?.bodies ?? [];
    const levelPlanes = bodies.filter(
      ({ shape, rotation }) => shape.type === 'plane' && rotate(rotation, [0, 1, 0])[1] > 0.999,
    );
    return {
      obstacles: bodies.flatMap(({ shape, id }) => (shape.type === 'plane' ? [] : (live?.world.bounds(id) ?? []))),
      floor: Math.max(...levelPlanes.map(({ position }) => position[1])),
    };
  }

  private refuse(file: File, error: unknown, files: File[] = []): void {
    const { notices } = this.playground;
    const id = `import ${file.name}`;
    if (error instanceof HitlabError && error.code === 'cancelled') {
      notices.show({ id, tone: 'info', text: `Cancelled the import of ${file.name}.` });
    } else if (error instanceof MeshFileError && error.missingFiles.length > 0) {
      const { meshes = [], names = [] } = this.waiting ?? {};
      this.waiting = { files, meshes: [...meshes, file], names: [...names, ...error.missingFiles] };
      this.ask(id, file.name, error.missingFiles);
    } else {
      const separator = error instanceof SceneError ? ', ' : ': ';
      const text = error instanceof MeshFileError ? error.message : file.name + separator + messageOf(error);
      notices.show({ id, tone: 'error', text });
    }
  }

  /** The files that the scene names, and that neither it nor the library holds. */
  private missingSources(): string[] {
    const scene = this.playground.scene.value;
    const isHere = (src: string) => this.playground.library.get(src) || scene.get(src)?.kind === 'meshdata';
    const missing = this.playground.figure.live?.missing;
    return meshSources(scene).filter((src) => !isHere(src) && (missing?.includes(src) ?? true));
  }

  /** Asks by name for the meshes that the scene lacks. Unless `afresh`, only to update an earlier request. */
  askForMissing(afresh: boolean): void {
    const { notices } = this.playground;
    const missing = this.missingSources().filter((src) => !/^(https?|data):/i.test(src));
    const asked = notices.value.some(({ id }) => id === 'missing');
    if (missing.length === 0) notices.hide('missing');
    else if (afresh || asked) this.ask('missing', 'This scene', missing);
  }

  private ask(id: string, asker: string, names: readonly string[]): void {
    const them = names.length > 1 ? 'them' : 'it';
    const label = names.length > 1 ? 'Choose files' : 'Choose file';
    const text = `${asker} needs ${names.join(', ')}. Drop ${them} here, or choose ${them}.`;
    this.playground.notices.show({ id, tone: 'warning', text, action: { label, run: this.choose } });
  }
}
