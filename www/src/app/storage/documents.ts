import { download } from '../../element/download.js';
import { decodeText } from '../../formats/text.js';
import { checkRecordingLine, recordingLineOf } from '../../inspect/recording/file.js';
import { messageOf } from '../../platform/message.js';
import { embedMeshes, extractMeshes } from '../../scene/embed.js';
import { parseScene, SCENE_LIMITS, type Scene } from '../../scene/index.js';
import {
  ARENA,
  levelOf,
  levelScene,
  MAX_SCRIPT_BYTES,
  OWN_LEVEL,
  scriptOf,
  withScript,
} from '../../storage/script-text.js';
import type { Revision } from '../../storage/work.js';
import { labCalled } from '../state/labs.js';
import type { Playground } from '../state/playground.js';
import { readWorkFile, writeWorkFile } from './work-file.js';

const stemOf = (file: File) => file.name.replace(/\.\w+$/, '');

/** Whole scenes coming and going: files, copies, and starting anew. */
export class Documents {
  /** What was last written to a file, which need not be guarded when storage fails. */
  downloaded: Revision | undefined;

  /** Sentences about the scene, which a saved file carries as comments. */
  remarks: () => string[] = () => [];

  constructor(private readonly playground: Playground) {}

  /** The scene that is showing, with its imported meshes inside it. */
  wholeScene(): Scene {
    return embedMeshes(this.playground.scene.value, this.playground.library.get);
  }

  /** The reverse of `wholeScene`: the meshes in the text go to the library. Throws if it is not a scene. */
  unpack(text: string): Scene {
    const { scene, meshes } = extractMeshes(parseScene(text));
    const renamed = this.playground.library.addAll(scene, meshes);
    for (const src of meshes.keys()) this.playground.figure.reloadMesh(src);
    return renamed;
  }

  async saveToFile(): Promise<void> {
    const { workspace, notices, scene } = this.playground;
    const { work } = workspace;
    const name = workspace.session.store.get(work.id)?.name;
    try {
      if (work.lab === ARENA && scene.value.items.length === 0) {
        const { sourceOf } = await import('../../labs/games/arena/levels.js');
        download(`${name ?? levelOf(work.text)}.py`, writeWorkFile(sourceOf(work.text), { ...work, lab: undefined }));
      } else {
        const comments = this.remarks().map((remark) => `# ${remark.replace(/\s/g, ' ')}\n`);
        download(
          `${name ?? work.lab ?? 'scene'}.hitlab`,
          writeWorkFile(comments.join('') + this.wholeScene().text, work),
        );
      }
      this.downloaded = work;
    } catch (error) {
      notices.show({ id: 'file', tone: 'error', text: `The scene could not be saved: ${messageOf(error)}` });
    }
  }

  /** Throws, and changes nothing, if the file is not a scene. */
  async openFile(file: File): Promise<void> {
    if (file.size > 2 * SCENE_LIMITS.characters) throw new Error('it is too large to be a scene');
    const whole = decodeText(await file.arrayBuffer());
    const { body, lab, ...extras } = readWorkFile(whole);
    let scene: Scene;
    try {
      scene = this.unpack(body);
    } catch (error) {
      // Read with its first line, an error has the line number that an editor shows.
      parseScene(whole);
      throw error;
    }
    if (scene.items.length === 0 && body === whole) throw new Error('there is nothing in it');
    const recording = recordingLineOf(scene);
    // A damaged one is refused before anything changes.
    if (recording) await checkRecordingLine(recording);
    const place = { lab: recording ? 'recording' : labCalled(lab)?.id };
    this.playground.start(place, {
      settings: undefined,
      step: undefined,
      ...extras,
      text: scene.text,
      name: stemOf(file),
    });
    if (!lab && !scene.get('')) void this.playground.figure.frame();
  }

  /** Opens Python as the reader's own level of the arena. It does not run until they say so. */
  async openScript(file: File): Promise<void> {
    if (file.size > MAX_SCRIPT_BYTES) throw new Error('it is over 1 MB, which is too long for a script');
    const { body, settings, caption } = readWorkFile(decodeText(await file.arrayBuffer()));
    if (body.includes('\0')) throw new Error('it is not a text file');
    const text = withScript(levelScene(OWN_LEVEL), body);
    this.playground.start({ lab: ARENA }, { text, settings, caption, name: stemOf(file) });
  }

  /** Makes this the reader's scene. The one before stays among the saved scenes, and undo brings it back too. */
  start(revision: Revision): void {
    this.playground.start({}, revision);
  }

  /** Makes the scene of a lab or a link the reader's own. A link's script has no use outside the arena. */
  copyToOwn(): void {
    const { text, draft, caption, lab } = this.playground.work.value;
    if (lab === ARENA) this.playground.start({ lab }, { text: withScript(levelScene(OWN_LEVEL), scriptOf(text)) });
    else this.playground.start({}, { text, draft, caption });
  }

  /** Shows the lab as it first was. */
  startAfresh(): void {
    const { loadedLab } = this.playground.figure;
    if (!loadedLab) return;
    const content = { text: loadedLab.scene, given: 'first', settings: undefined, step: undefined } as const;
    this.playground.start({ lab: loadedLab.id }, content);
  }
}
