import { History } from './history.js';
import type { OpenWork, Session } from './session.js';
import { type Content, isAt, isSameRevision, type Place, type Presentation, type Revision, type Work } from './work.js';

/** An undo step. If the one before belongs to other work, undo shows that work, and changes neither. */
interface Step extends Revision {
  readonly open: OpenWork;
}

const keyOf = ({ lab, link }: Place) => JSON.stringify([lab, link]);

const revisionOf = ({ text, draft, meshes }: Revision): Revision => ({ text, draft, meshes });

const stepOf = (open: OpenWork): Step => ({ ...revisionOf(open.work), open });

/** The work that is showing, and the undo history of each place. Every change is stored as it is made. */
export class Workspace {
  private readonly histories = new Map<string, History<Step>>();
  private history: History<Step>;

  /** Begins with a visit. */
  constructor(
    readonly session: Session,
    place: Place,
    first: Content,
  ) {
    this.history = this.enter(place, first);
  }

  get current(): OpenWork {
    return this.history.present.open;
  }

  get work(): Work {
    return this.current.work;
  }

  get canUndo(): boolean {
    return this.history.canUndo;
  }

  get canRedo(): boolean {
    return this.history.canRedo;
  }

  /** What a visit would show, unless there is no work there yet. */
  workAt(place: Place): OpenWork | undefined {
    const history = this.histories.get(keyOf(place));
    if (history?.canUndo || history?.canRedo) return history.present.open;
    return this.session.find((work) => isAt(work, place));
  }

  /** Goes to a place, and finds it as it was left. `first` is what it shows until there is work there. */
  visit(place: Place, first: Content): void {
    this.history = this.enter(place, first);
  }

  /** `runId` joins quick edits of one kind into one undo step. */
  edit(revision: Revision, runId?: string): void {
    if (isSameRevision(revision, this.work)) return;
    const step = { ...revisionOf(revision), open: this.current };
    // A mesh that arrives late is no step of its own.
    if (revision.text !== this.work.text || revision.draft !== this.work.draft) this.history.record(step, runId);
    this.store(step);
  }

  present(changes: Presentation): void {
    const differs = Object.entries(changes).some(([name, value]) => this.work[name as keyof Presentation] !== value);
    if (differs) this.session.save(this.current, changes);
  }

  /** Shows other work, and leaves what was there saved. Work that is stored already is not stored twice. */
  start(place: Place, content: Content): void {
    const isTwin = (work: Work) =>
      isAt(work, place) && isSameRevision(work, content) && (!work.given || !!content.given);
    const twin = this.session.find(isTwin);
    this.turnTo(twin ?? this.session.create(place, content));
    const { text: _text, draft: _draft, meshes: _meshes, given: _given, name, ...presentation } = content;
    this.present(presentation);
    if (name && !this.session.store.get(this.work.id)?.name) this.session.store.label(this.work.id, { name });
  }

  /** A lab has put another of its scenes, or one of the reader's, in place of this one. Its controls are as they were. */
  load(place: Place, revision: Revision): void {
    const { settings, step, caption, link } = this.work;
    const known = this.session.find((work) => isAt(work, place) && work.text === revision.text);
    const content = { ...revision, given: 'other', caption: link === place.link ? caption : undefined } as const;
    this.turnTo(known ?? this.session.create(place, content));
    this.present({ settings, step });
  }

  /** Carries on with stored work, in its lab. Undo stops there. */
  resume(open: OpenWork): void {
    if (open.work.link !== undefined) {
      this.histories.delete(keyOf(open.work));
      this.session.save(open, { link: undefined });
    }
    this.histories.delete(keyOf(open.work));
    this.turnTo(open);
  }

  /** Undoes (−1) or redoes (1). False at either end. */
  step(by: -1 | 1): boolean {
    const before = this.current;
    if (!this.history.step(by)) return false;
    const { present } = this.history;
    if (present.open === before) this.store(present);
    else this.session.choose(present.open);
    return true;
  }

  /** Deletes work that is not showing. */
  delete(ids: readonly string[]): void {
    for (const [key, { present }] of this.histories) if (ids.includes(present.open.work.id)) this.histories.delete(key);
    this.session.delete(ids);
  }

  private enter(place: Place, first: Content): History<Step> {
    const open = this.workAt(place) ?? this.session.create(place, { given: 'first', ...first });
    // A later release may have a better first scene.
    if (open.work.given === 'first' && open.work.text !== first.text && place.link === undefined) {
      open.work = { ...open.work, text: first.text };
      open.offer = open.work;
    }
    const known = this.histories.get(keyOf(place));
    const history = known?.present.open === open ? known : new History(stepOf(open));
    this.histories.set(keyOf(place), history);
    this.session.use(open);
    return history;
  }

  private turnTo(open: OpenWork): void {
    const key = keyOf(open.work);
    this.history = this.histories.get(key) ?? new History(stepOf(open));
    this.histories.set(key, this.history);
    if (this.current !== open) this.history.record(stepOf(open));
    this.session.choose(open);
  }

  private store({ open, ...revision }: Step): void {
    const isAsOffered = revision.text === open.offer?.text && revision.draft === undefined;
    this.session.save(open, { ...revision, given: isAsOffered ? open.offer?.given : undefined });
  }
}
