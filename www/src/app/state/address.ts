import { cameraOf } from '../../element/attributes.js';
import { messageOf } from '../../platform/message.js';
import { SceneError } from '../../scene/index.js';
import { isSceneLink, readSceneLink, type SharedScene, sceneLink } from '../../scene/shared-scene.js';
import { ARENA, readScriptLink } from '../../storage/script-text.js';
import { isAt, type Place, randomId, type Work } from '../../storage/work.js';
import type { Documents } from '../storage/documents.js';
import { labCalled } from './labs.js';
import type { Playground } from './playground.js';

/** A lab's address is `#lab=id`. The reader's own scene has no fragment. */
export function addressOf(labId: string | null): string {
  return labId === null ? '#' : `#${new URLSearchParams({ lab: labId })}`;
}

/** The playground's own address, with no scene or lab in it. */
export const playgroundHome = (): string => location.origin + location.pathname;

async function sharedIn(hash: string): Promise<SharedScene | undefined> {
  if (isSceneLink(hash)) return readSceneLink(hash);
  const text = await readScriptLink(hash);
  return text === undefined ? undefined : { lab: ARENA, text };
}

/** Keeps the page's address and title in step with what is showing, both ways. */
export class Address {
  private readonly plainTitle = document.title;
  /** Where the address leads. It is ahead of the playground while a lab loads. */
  private place: Place = {};
  private camera: string | undefined;
  private hasArrived = false;

  constructor(
    private readonly playground: Playground,
    private readonly documents: Documents,
  ) {
    let shown = playground.work.value;
    playground.work.subscribe((work) => {
      if (!isAt(work, shown)) this.arrivedAt(work);
      else if (work !== shown && work.link !== undefined) void this.keepEditsInAddress(work);
      shown = work;
    });
    addEventListener('hashchange', () => this.follow());
  }

  /** Goes where the address says. If that is nowhere, it says why and shows the reader's own scene. */
  async follow(): Promise<void> {
    const { playground } = this;
    const { hash } = location;
    playground.notices.hide('address');
    try {
      const shared = await sharedIn(hash);
      if (location.hash !== hash) return;
      if (shared) await this.open(shared);
      else await this.visit({ lab: labCalled(new URLSearchParams(hash.slice(1)).get('lab'))?.id });
    } catch (error) {
      const lead = error instanceof SceneError ? "This link's scene has an error at " : '';
      playground.notices.show({ id: 'address', tone: 'warning', text: lead + messageOf(error) });
      await this.visit({});
    }
    this.hasArrived = true;
  }

  private visit(place: Place): Promise<void> {
    const isThere = this.hasArrived && isAt(this.place, place) && isAt(this.playground.work.value, place);
    this.place = place;
    return isThere ? Promise.resolve() : this.playground.visit(place);
  }

  private async open({ lab: labId, text: sent, camera, ...presentation }: SharedScene): Promise<void> {
    const { playground, documents } = this;
    const lab = labCalled(labId);
    const view = camera && cameraOf(camera);
    const { text } = documents.unpack(sent ?? (await lab?.load())?.default.scene ?? '');
    // The browser's history holds the name that edits are stored under, so a reload and Back both find them.
    const link: string = history.state?.link ?? randomId();
    history.replaceState({ link }, '');
    this.place = { lab: lab?.id, link };
    this.camera = camera;
    await playground.visit(this.place, { ...presentation, text });
    if (view) playground.figure.view = view;
    else if (!lab && playground.figure.live) playground.figure.resetView();
    if (lab) return;
    const action = { label: 'Copy to my scene', run: () => documents.copyToOwn() };
    const message = 'This scene came from a link. Your own is as you left it.';
    playground.notices.show({ id: 'guest', tone: 'info', text: message, action });
  }

  private arrivedAt({ lab, link }: Place): void {
    const title = labCalled(lab)?.title;
    document.title = title ? `${title} · hitlab` : this.plainTitle;
    this.playground.notices.hide('guest');
    if (isAt(this.place, { lab, link })) return;
    this.place = { lab, link };
    history.pushState(null, '', lab ? addressOf(lab) : location.pathname + location.search);
  }

  /** So that an address that is copied shows what the reader sees. One that would be too long stays as it was. */
  private async keepEditsInAddress(work: Work): Promise<void> {
    const { lab, settings, step, caption } = work;
    const { text } = this.documents.wholeScene();
    const address = await sceneLink(location.href, { lab, settings, step, caption, text, camera: this.camera });
    if (address && this.playground.work.value === work && history.state?.link === work.link) {
      history.replaceState(history.state, '', address);
    }
  }
}
