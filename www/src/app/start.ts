import { authoredFigure } from '../element/authored-loading.js';
import { loadAllKinds } from '../scene/index.js';
import { keepLabsOnThisPage, openSession } from '../storage/index.js';
import { isAt } from '../storage/work.js';
import { Workspace } from '../storage/workspace.js';
import { OPENING_SCENE } from './state/opening-scene.js';
import { Playground } from './state/playground.js';
import { Documents } from './storage/documents.js';
import { Importer } from './storage/importer.js';
import { MeshLibrary, prepareWork } from './storage/mesh-library.js';
import { openDrafts } from './tools/check/drafts.js';
import { startWhy } from './tools/why/index.js';
import type { App } from './ui/context.js';

/** Puts the playground's parts together, with its first scene still to be shown. */
export async function startApp(): Promise<App> {
  // The playground reads and edits scenes by itself, so it cannot wait for a figure to find what one needs.
  await loadAllKinds();
  await authoredFigure.load();
  keepLabsOnThisPage();
  const session = await openSession();
  const library = new MeshLibrary(session);
  await prepareWork(library, () => session.find((work) => isAt(work, {})));
  openDrafts(session);

  const figure = document.createElement('hit-lab');
  const playground = new Playground(figure, new Workspace(session, {}, { text: OPENING_SCENE }), library);
  const documents = new Documents(playground);
  const importer = new Importer(playground, documents);
  figure.meshProvider = library.provide;
  figure.allowOrigin = (url) => askAboutOrigin(playground, url);
  figure.toggleAttribute('fill', true);
  figure.addEventListener('hitlab-error', () => importer.askForMissing(true));
  figure.addEventListener('hitlab-open', (event) => {
    const { text, lab } = event.detail;
    event.preventDefault();
    if (lab === null && text === playground.own.value.text) void playground.visit({});
    else playground.start({ lab: lab ?? undefined }, { text, given: 'other' });
  });
  figure.addEventListener('hitlab-files', (event) => {
    event.preventDefault();
    importer.take(event.detail.files);
  });
  playground.work.subscribe(() => importer.askForMissing(false));

  return { playground, documents, importer, ...startWhy(playground) };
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
