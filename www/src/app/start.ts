import { download } from '../element/download.js';
import { Address, openInLab } from './state/address.js';
import type { Revision } from './state/history.js';
import { messageOf, type Notice } from './state/notices.js';
import { OPENING_SCENE } from './state/opening-scene.js';
import { Playground } from './state/playground.js';
import { findLastScene } from './storage/autosave.js';
import { Documents, reviveScene } from './storage/documents.js';
import { Importer } from './storage/importer.js';
import { MeshLibrary } from './storage/mesh-library.js';
import { type SavedScene, sweepMeshes, type UnreadableScene } from './storage/scene-database.js';
import { startWhy } from './tools/why/index.js';
import type { App } from './ui/context.js';

/** Storage that has not answered by now is taken to be blocked. Nothing in it is overwritten. */
const STORAGE_PATIENCE_MS = 10_000;

interface Beginning {
  revision: Revision;
  saved?: SavedScene;
  trouble?: Notice;
}

/** Puts the playground's parts together, on the scene that the reader left. */
export async function startApp(): Promise<App> {
  const library = new MeshLibrary();
  const { revision, saved, trouble } = await findBeginning(library);

  const figure = document.createElement('hit-lab');
  const playground = new Playground(figure, revision);
  const documents = new Documents(playground, library, saved);
  const importer = new Importer(playground, documents);
  figure.meshProvider = library.provide;
  figure.allowOrigin = (url) => askAboutOrigin(playground, url);
  figure.toggleAttribute('fill', true);
  figure.addEventListener('hitlab-error', () => importer.askForMissing(true));
  figure.addEventListener('hitlab-open', (event) => {
    const { text, lab } = event.detail;
    event.preventDefault();
    if (lab !== null) openInLab(playground, lab, text);
    else if (text === playground.own.value.text) playground.visit(null);
    else documents.start({ text });
  });
  playground.own.subscribe(() => importer.askForMissing(false));

  if (trouble) playground.notices.show(trouble);
  await new Address(playground, documents).follow(true);
  return { playground, documents, importer, ...startWhy(playground) };
}

async function findBeginning(library: MeshLibrary): Promise<Beginning> {
  const revision = { text: OPENING_SCENE };
  const silence = new Promise<never>((_, reject) => setTimeout(reject, STORAGE_PATIENCE_MS));
  const found = await Promise.race([findLastScene(), silence]).catch(() => undefined);
  if (!found) {
    const text = "This browser's storage is blocked, so your work is not saved here. Use Save to keep it in a file.";
    return { revision, trouble: { id: 'storage', tone: 'warning', text } };
  }

  const { saved, unreadable } = found;
  const trouble = unreadable && describeUnreadable(unreadable);
  // Unswept meshes only take up room.
  sweepMeshes().catch(() => undefined);
  if (!saved) return { revision, trouble };
  try {
    return { revision: await reviveScene(library, saved), saved, trouble };
  } catch (error) {
    return { revision, trouble: describeUnreadable({ id: saved.id, salvage: saved.text, problem: messageOf(error) }) };
  }
}

function describeUnreadable({ problem, salvage }: UnreadableScene): Notice {
  return {
    id: 'unreadable',
    tone: 'warning',
    text: `An autosaved scene could not be restored: ${problem}. It is kept among the saved scenes.`,
    action: { label: 'Download it', run: () => download('recovered.hitlab', salvage) },
  };
}

function askAboutOrigin({ notices }: Playground, url: URL): Promise<boolean> {
  return new Promise((resolve) => {
    notices.show({
      id: `origin ${url.href}`,
      tone: 'warning',
      text: `This scene asks for a mesh from another site, ${url.host}.`,
      details: [url.href],
      action: { label: 'Fetch it', run: () => resolve(true) },
      onDismiss: () => resolve(false),
    });
  });
}
