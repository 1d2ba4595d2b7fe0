import { cameraOf } from '../../element/attributes.js';
import type { LabEntry } from '../../lab-kit/lab.js';
import { LABS } from '../../labs/index.js';
import { didYouMean, SceneError } from '../../scene/index.js';
import { isSceneLink, readSceneLink, type SharedScene, sceneLink } from '../../scene/shared-scene.js';
import type { Documents } from '../storage/documents.js';
import { messageOf } from './notices.js';
import type { Playground } from './playground.js';

/** A lab's address is `#lab=id`. The reader's own scene has no fragment. */
export function addressOf(labId: string | null): string {
  return labId === null ? '#' : `#${new URLSearchParams({ lab: labId })}`;
}

/** Shows a scene in a lab, as an edit of that lab's scene. The reader's own scene is left alone. */
export function openInLab(playground: Playground, labId: string, text: string): void {
  const lab = LABS.find((entry) => entry.id === labId);
  if (!lab) return;
  history.pushState(null, '', addressOf(labId));
  playground.visit(lab, { edit: text });
}

/** The playground's own address, with no scene or lab in it. */
export const playgroundHome = (): string => location.origin + location.pathname;

const labInAddress = () => new URLSearchParams(location.hash.slice(1)).get('lab');

/** Throws if there is no such lab. */
function labCalled(id: string | null | undefined): LabEntry | null {
  const lab = LABS.find((entry) => entry.id === id);
  if (lab || typeof id !== 'string') return lab ?? null;
  const ids = LABS.map((entry) => entry.id);
  throw new Error(`There is no lab called "${id}"${didYouMean(id, ids) || '.'}`);
}

/** Keeps the page's address and title in step with what is showing, both ways. */
export class Address {
  private readonly playground: Playground;
  private readonly documents: Documents;
  /** What the link said, while its scene is showing. */
  private shared: SharedScene = {};

  constructor(playground: Playground, documents: Documents) {
    this.playground = playground;
    this.documents = documents;
    const plainTitle = document.title;
    const followVisit = () => {
      const lab = playground.lab.value;
      document.title = lab ? `${lab.title} · hitlab` : plainTitle;
      if (playground.guest.value) return;
      playground.notices.hide('guest');
      const isElsewhere = labInAddress() !== null || isSceneLink(location.hash);
      if (!lab && isElsewhere) history.pushState(null, '', location.pathname + location.search);
    };
    // A visit changes both stores, and only the two together say where it leads.
    let hasBegun = false;
    for (const store of [playground.lab, playground.guest])
      store.subscribe(() => hasBegun && queueMicrotask(followVisit));
    hasBegun = true;
    playground.guest.subscribe(() => this.keepEditsInAddress());
    addEventListener('hashchange', () => this.follow());
  }

  /** Goes where the address says. If that is nowhere, it says why and shows the reader's own scene. */
  async follow(isFirst = false): Promise<void> {
    const { playground } = this;
    const { hash } = location;
    let lab: LabEntry | null = null;
    playground.notices.hide('address');
    try {
      if (isSceneLink(hash)) {
        const shared = await readSceneLink(hash);
        if (location.hash === hash) await this.open(shared);
        return;
      }
      lab = labCalled(labInAddress());
    } catch (error) {
      const lead = error instanceof SceneError ? "This link's scene has an error at " : '';
      playground.notices.show({ id: 'address', tone: 'warning', text: lead + messageOf(error) });
    }
    if (isFirst || playground.guest.value || lab !== playground.lab.value) playground.visit(lab);
  }

  private async open(shared: SharedScene): Promise<void> {
    const { playground, documents } = this;
    const lab = labCalled(shared.lab);
    const view = shared.camera && cameraOf(shared.camera);
    const text = documents.unpack(shared.text ?? (await lab?.load())?.default.scene ?? '').text;
    this.shared = shared;
    playground.visit(lab, { guest: { text, step: shared.step, settings: shared.settings } });
    if (view) playground.figure.view = view;
    else if (!lab && playground.figure.live) playground.figure.resetView();
    this.tell('info', 'This scene came from a link. Your own is as you left it.');
  }

  /** A guest is not autosaved, so the address holds its edits, and a reload loses none. */
  private async keepEditsInAddress(): Promise<void> {
    const { guest, steps } = this.playground;
    const revision = guest.value;
    if (!revision || !(steps.value.canUndo || steps.value.canRedo)) return;
    const link = await sceneLink(location.href, { ...this.shared, text: this.documents.wholeScene().text });
    if (guest.value !== revision || !isSceneLink(location.hash)) return;
    if (link) history.replaceState(null, '', link);
    else this.tell('warning', 'This scene has outgrown its link, so a reload would lose your changes.');
  }

  private tell(tone: 'info' | 'warning', text: string): void {
    const run = () => this.documents.copyToOwn();
    this.playground.notices.show({ id: 'guest', tone, text, action: { label: 'Copy to my scene', run } });
  }
}
