import { computed, type Signal, signal } from '@preact/signals';
import { Mesh } from '../../core/index.js';
import type { Cause, HandedScene, Handover } from '../../inspect/handover.js';
import { messageOf } from '../../platform/message.js';
import { parseScene } from '../../scene/index.js';
import { isSameRevision } from '../../storage/work.js';
import type { Playground } from '../state/playground.js';
import type { Documents } from '../storage/documents.js';
import type { Importer } from '../storage/importer.js';
import type { WhyPicture } from '../tools/why/picture.js';
import type { Why } from '../tools/why/why.js';
import { drawAims } from './aim-marks.js';

const TIMELINE = { lab: 'recording' };

interface Parts {
  playground: Playground;
  documents: Documents;
  importer: Importer;
  why: Why;
  whyPicture: WhyPicture;
}

/** A case that the program has handed over, with what has been asked about it. */
interface Shown extends Omit<HandedScene, 'meshes'> {
  byBody: Map<string, Cause | undefined>;
  /** `undefined` until they have been worked out. */
  found: Signal<readonly Cause[] | undefined>;
}

/** The playground's side of `inspect`: it shows a program's cases, and passes on the program's reasons. */
export class ProgramInspector {
  /** By their text, for Undo to come back to. */
  private readonly cases = new Map<string, Shown>();
  private readonly shown = signal<Shown | undefined>(undefined);
  readonly causes = computed(() => (this.shown.value ? this.shown.value.found.value : []));
  /** Whether the scene is still the program's. The causes say nothing of an edited one. */
  readonly isAsHanded = computed(() => this.app.playground.scene.value.text === this.shown.value?.text);
  /** Whether a recording has been left for a scene. There is no list of labs to go back by. */
  readonly hasLeftTimeline = computed(() => {
    const { lab, workspace } = this.app.playground;
    return !lab.value && workspace.workAt(TIMELINE) !== undefined;
  });
  /** Whether there is anything for the panel of causes to say. */
  readonly hasCauses = computed(() => this.knowsThree || this.causes.value?.length !== 0);

  constructor(
    private readonly app: Parts,
    private readonly closeNow: () => void,
  ) {
    // This listens before the shortcuts do, and so sees the selection that Escape is about to clear.
    addEventListener('keydown', (event) => {
      const { dialog, dragging, selection } = app.playground;
      const isBusy = dialog.value || dragging.value || selection.value !== null || event.defaultPrevented;
      const isTyping = event.target instanceof Element && event.target.closest('input, select, [contenteditable]');
      if (event.key === 'Escape' && !event.repeat && !isBusy && !isTyping) this.close();
    });
    app.playground.work.subscribe(({ text }) => {
      this.shown.value = this.cases.get(text) ?? this.shown.peek();
    });
    app.whyPicture.drawMore = (sketch) => {
      const { live } = app.playground.figure;
      if (live?.camera && this.hasCauses.value) drawAims(sketch, live, this.query);
    };
    app.why.causeOf = (body) => this.knownCauseOf(body);
    app.documents.remarks = () => (this.isAsHanded.value ? (this.causes.value ?? []) : []).map(remarkOn);
  }

  get knowsThree(): boolean {
    return this.shown.value?.causeOf !== undefined;
  }

  get query(): string | undefined {
    return this.shown.value?.query;
  }

  /** Makes it the scene. Undo goes back to the case before. */
  async take(handover: Handover): Promise<void> {
    const { playground, importer, why } = this.app;
    const isFirst = playground.scene.value.items.length === 0;
    if ('content' in handover) {
      this.shown.value = undefined;
      if (isFirst) await playground.visit({}, { text: '' });
      await importer.take([new File([handover.content], handover.name)]);
      return;
    }
    const { meshes, ...rest } = handover;
    const { text } = playground.library.addAll(parseScene(handover.text), adopt(meshes));
    if (isFirst) await playground.visit({}, { text });
    else playground.start({}, { text, given: 'other' });
    const shown = { ...rest, text, byBody: new Map(), found: signal(handover.causeOf ? undefined : handover.causes()) };
    this.cases.set(text, shown);
    this.shown.value = shown;
    // A triangle's weights and numbers would crowd round the ray, and hide the cause.
    if (this.hasCauses.value) playground.figure.overlays = { labels: false };
    const pinned = handover.asked === undefined ? null : { body: handover.asked };
    why.set({ tab: handover.query ? 'verdicts' : null, query: handover.query ?? null, pinned, step: 0 });
  }

  /** Waits for the picture, and then asks the program for its reasons. */
  async present(): Promise<void> {
    const { playground, why } = this.app;
    await playground.figure.ready;
    playground.figure.focus({ preventScroll: true, focusVisible: false });
    const shown = this.shown.value;
    if (!shown || this.causes.value) return;
    setTimeout(() => {
      const causes = guarded(shown.causes) ?? [];
      for (const cause of causes) if (cause.body && !shown.byBody.has(cause.body)) shown.byBody.set(cause.body, cause);
      shown.found.value = causes;
      why.set({});
    });
  }

  /** Three's reason for hitting or missing a body's object. The first call may have to build its tree. */
  causeOf(body: string): Cause | undefined {
    const shown = this.shown.value;
    if (!shown?.causeOf) return undefined;
    if (!shown.byBody.has(body)) shown.byBody.set(body, guarded(() => [shown.causeOf?.(body) ?? []].flat())[0]);
    return shown.byBody.get(body);
  }

  /** The same, if that is known already and the scene has not been edited. */
  private knownCauseOf(body: string): Cause | undefined {
    return this.causes.value && this.isAsHanded.value ? this.shown.value?.byBody.get(body) : undefined;
  }

  showTimeline(): void {
    void this.app.playground.visit(TIMELINE);
  }

  /** If there are unsaved edits, the first call only warns, and the second closes. */
  close(): void {
    const { playground, documents } = this.app;
    const work = playground.work.value;
    const isSaved = documents.downloaded && isSameRevision(documents.downloaded, work);
    const isWarned = playground.notices.value.some(({ id }) => id === 'closing');
    if (!playground.steps.value.canUndo || work.given || isSaved || isWarned) {
      this.closeNow();
      return;
    }
    playground.notices.show({
      id: 'closing',
      tone: 'warning',
      text: 'Your edits end with the inspector. Close it again to go without them.',
      action: { label: 'Save to a file', run: () => documents.saveToFile() },
    });
  }
}

const remarkOn = ({ kind, message }: Cause) => `${kind}: ${message}`;

/** The arrays come from the program's realm, where `instanceof` would not know them. No bytes are copied. */
function adopt(meshes: HandedScene['meshes']) {
  return [...meshes].map(([src, parcel]) => {
    const transfer = [parcel.positions.buffer, parcel.indices.buffer, parcel.serialized];
    const { positions, indices, serialized } = structuredClone(parcel, { transfer });
    return [src, { positions, indices, mesh: Mesh.deserialize(serialized) }] as const;
  });
}

/** Explaining runs the program's own `raycast` methods, which may throw. */
function guarded(ask: () => Cause[]): Cause[] {
  try {
    return ask();
  } catch (error) {
    return [{ kind: 'error', message: `Three could not be asked: ${messageOf(Object(error).message ?? error)}` }];
  }
}
