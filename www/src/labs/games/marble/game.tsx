import { signal } from '@preact/signals';
import type { GameInput } from '../../../input/game-input-types.js';
import { ChaseCamera } from '../../../lab-kit/course/chase-camera.js';
import { tilesOn } from '../../../lab-kit/course/tiles.js';
import type { LabController, LabFrame } from '../../../lab-kit/lab.js';
import { mount } from '../../../lab-kit/mount.js';
import { GameTimeline } from '../../../lab-kit/timeline/game-timeline.js';
import { mix } from '../../../math/vector.js';
import type { Solid } from '../../../render/display-list.js';
import type { Sketch } from '../../../render/sketch.js';
import type { Session } from '../../../storage/session.js';
import { hashOf, isAt } from '../../../storage/work.js';
import { readCourse } from './course.js';
import { type Card, HUD_CSS, Hud, Listing, type Score } from './hud.js';
import { BLANK_LEVEL, LEVELS } from './levels.js';
import { Run, TICK } from './run.js';
import { type MarbleCall, sceneOfStep, stateAfter } from './scene-of-step.js';
import { drawGates, drawMarble, drawWake, pillarsUnder } from './scenery.js';

export const BUTTONS = {
  next: { keys: ['Enter', 'Space'], gamepad: [0] },
  respawn: { keys: ['KeyC'], gamepad: [1] },
  restart: { gamepad: [3] },
  pause: { gamepad: [9] },
};

const HOW_TO_ROLL = {
  keyboard: 'W A S D or the arrows roll. Drag, or I J K L, to look.',
  gamepad: 'The left stick rolls, and the right one looks.',
  touch: 'The stick rolls. Drag to look.',
};

const formatTime = (seconds: number) => seconds.toFixed(2);

export class Game implements LabController {
  private readonly score = signal<Score | null>(null);
  private readonly shownCard = signal<Card | null>(null);
  private readonly listing = signal('');
  private readonly controls: ReturnType<Game['addControls']>;
  private camera = new ChaseCamera();
  private run!: Run;
  private bodyCount = 0;
  private decor: Solid[] = [];
  /** The index of the level that the scene is, or −1 for the reader's own. */
  private level = 0;
  private ownScene: string | null = null;
  /** A time belongs to the very text that it was set on, so an edited level starts afresh. */
  private courseId = '';
  private verdict = '';
  /** The seconds that have passed and are not yet a whole tick. */
  private spareSeconds = 0;
  /** A gamepad is only heard while the loop runs, so its pause leaves the loop running. */
  private padPaused = false;
  private wasStopped = false;
  private usedTextbook = false;

  constructor(
    private readonly frame: LabFrame,
    private readonly input: GameInput<keyof typeof BUTTONS>,
    private readonly session: Session,
  ) {
    Object.assign(frame.defaults, { camera: false, dragging: false, queries: false });
    frame.addStyle(HUD_CSS);
    mount(frame, 'hud', <Hud score={this.score} card={this.shownCard} onAction={() => this.goOn()} />);
    this.controls = this.addControls();
    this.sceneChanged();
  }

  sceneChanged(): void {
    const { live } = this.frame;
    this.level = LEVELS.findIndex(({ scene }) => scene === live.scene.text);
    if (this.level < 0) this.ownScene = live.scene.text;
    this.controls.level.value = LEVELS[this.level]?.id ?? 'own';
    for (const { name } of live.bodies) this.frame.look(name, { shadow: false });
    this.restart();
  }

  update(seconds: number): void {
    const { input, controls } = this;
    if (controls.xRay.timeline) controls.xRay.set(false);
    if (input.pressed('pause')) this.padPaused = !this.padPaused;
    if (input.pressed('restart')) this.restart();
    if (input.pressed('next')) this.goOn();
    if (input.pressed('respawn') && !this.run.finished) this.run.respawn();
    // Drags that were made during a pause are not for this camera.
    if (!this.wasStopped) this.camera.turn(input.look);
    this.wasStopped = false;

    const { run } = this;
    const hasBegun = run.ticks > 0 || input.move.some(Boolean);
    if (hasBegun && !run.finished && !this.padPaused) {
      for (this.spareSeconds += seconds; this.spareSeconds >= TICK && !run.finished; this.spareSeconds -= TICK)
        this.tick();
      if (run.finished) this.spareSeconds = TICK;
      run.placeMovers(this.shown().seconds);
    }
    this.follow(seconds);
  }

  draw(sketch: Sketch): void {
    const { frame, controls } = this;
    // A mesh has arrived.
    if (frame.live.bodies.length !== this.bodyCount) this.sceneChanged();
    const { run } = this;
    this.wasStopped ||= !frame.playing;
    const { timeline, move, seconds } = controls.xRay;
    const moment = move ? { ...stateAfter(move as MarbleCall), seconds } : this.shown();
    for (const solid of this.decor) sketch.solid(solid);
    drawGates(sketch, run, moment.seconds);
    drawMarble(sketch, moment, run.course.radius, timeline ? 0.55 : 1);
    if (timeline) timeline.draw(sketch);
    else drawWake(sketch, run);

    const level = LEVELS[this.level];
    const best = this.session.store.bestTime(this.courseId);
    const notes = [level && `★ under ${level.par}`, best && `best ${formatTime(best)}`];
    const title = level ? `${this.level + 1} · ${level.title}` : 'Your level';
    this.score.value = { title, time: formatTime(moment.seconds), note: notes.filter(Boolean).join(' · ') };
    this.shownCard.value = this.card();
  }

  key(event: KeyboardEvent): boolean {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const actions: Record<string, () => void> = {
      KeyP: () => Object.assign(this.frame, { playing: !this.frame.playing }),
      KeyR: () => this.play(() => this.restart()),
      ...this.controls.xRay.keys,
    };
    actions[event.code]?.();
    return event.code in actions;
  }

  values() {
    const { now, falls, finished } = this.run;
    return { position: now.position, time: now.seconds, falls, finished };
  }

  dispose(): void {
    this.run.dispose();
  }

  private addControls() {
    const { controls, live } = this.frame;
    const options = { ...Object.fromEntries(LEVELS.map(({ id }, index) => [id, `${index + 1}`])), own: 'Yours' };
    const level = controls.choice<string>({
      id: 'level',
      label: 'Level',
      options,
      value: LEVELS[0].id,
      shared: false,
      // The focus stays, so that the arrows can go on to the next level.
      onChange: (id) => {
        this.frame.load(LEVELS.find((each) => each.id === id)?.scene ?? this.yours());
        this.frame.playing = true;
      },
    });
    controls.button({ id: 'restart', label: 'Restart', onPress: () => this.play(() => this.restart()) });
    controls.button({
      id: 'edit',
      label: 'Edit level',
      onPress: () => this.open(live.scene.text, null),
    });
    const textbook = controls.toggle({ id: 'textbook', label: 'Textbook planes', value: false });
    const xRay = new GameTimeline(this.frame, {
      name: 'marble',
      tickSeconds: TICK,
      recording: () => this.run.recording,
      show: (seconds) => this.run.placeMovers(seconds),
      view: () => this.camera.aside(live.world, this.run.now.position, this.run.course.radius, this.frame.size),
      onToggle: (isOn) => {
        explain.hidden = !isOn;
      },
    });
    const explainStep = () => {
      const scene = sceneOfStep(live.scene, this.run.course, xRay.move as MarbleCall, xRay.seconds, this.frame.view);
      this.open(scene.text, 'steps');
    };
    const explain = controls.button({ id: 'explain', label: 'Explain this step', onPress: explainStep });
    explain.hidden = true;
    return { level, xRay, textbook };
  }

  private restart(): void {
    const { live } = this.frame;
    if (this.controls.xRay.timeline) this.controls.xRay.set(false);
    this.run?.dispose();
    this.run = new Run(readCourse(live), live);
    this.decor = [...pillarsUnder(live, this.run.course), ...tilesOn(live.bodies, this.run.course)];
    this.bodyCount = live.bodies.length;
    this.courseId = hashOf(live.scene.text);
    this.camera = new ChaseCamera();
    this.spareSeconds = 0;
    this.padPaused = false;
    this.usedTextbook = false;
    this.follow(0);
  }

  private tick(): void {
    const { run, frame } = this;
    const textbook = this.controls.textbook.value;
    this.usedTextbook ||= textbook;
    const event = run.tick(this.camera.steer(this.input.move), textbook);
    if (event === 'checkpoint') frame.announce('Checkpoint.');
    if (event === 'fell') frame.announce('Fell off. Back to the last checkpoint.');
    if (event !== 'finished') return;

    const { seconds } = run.now;
    const isBest = !this.usedTextbook && this.session.store.offerTime(this.courseId, seconds);
    const falls = ['No falls.', 'One fall.'][run.falls] ?? `${run.falls} falls.`;
    const star = seconds <= LEVELS[this.level]?.par ? 'Quick enough for a star ★' : '';
    this.verdict = [falls, isBest ? 'Your best yet.' : '', star].join(' ');
    frame.announce(`Finished in ${formatTime(seconds)} seconds. ${this.verdict}`);
  }

  /** Between the last two ticks, so that the motion is smooth at any frame rate. */
  private shown() {
    const { now, moments } = this.run;
    const before = now.sweeps.length > 0 ? (moments.at(-2) ?? now) : now;
    const share = this.spareSeconds / TICK;
    const blended = now.rotation.map((part, axis) => before.rotation[axis] + (part - before.rotation[axis]) * share);
    return {
      position: mix(before.position, now.position, share),
      rotation: blended.map((part) => part / Math.hypot(...blended)) as typeof now.rotation,
      seconds: before.seconds + (now.seconds - before.seconds) * share,
    };
  }

  private follow(seconds: number): void {
    const { frame, run } = this;
    frame.view = this.camera.follow(frame.live.world, this.shown().position, run.course.radius, seconds, frame.size);
  }

  private card(): Card | null {
    const { run, frame } = this;
    if (this.controls.xRay.timeline) return null;
    if (run.finished) {
      const action = this.level >= 0 && LEVELS[this.level + 1] ? 'Next level' : 'Play again';
      return { title: `Finished in ${formatTime(run.now.seconds)} s`, text: this.verdict, action };
    }
    if (!frame.playing || this.padPaused)
      return { title: 'Paused', text: 'P resumes, and X looks inside.', action: 'Resume' };
    if (run.ticks > 0) return null;
    const title = LEVELS[this.level]?.tip ?? (run.course.goals.length > 0 ? LEVELS[0].tip : 'Add a goal line to race.');
    const isTouch = this.input.device === 'keyboard' && matchMedia('(pointer: coarse)').matches;
    return { title, text: HOW_TO_ROLL[isTouch ? 'touch' : this.input.device], low: true };
  }

  /** What the card's button does. */
  private goOn(): void {
    this.play(() => {
      if (!this.run.finished) return;
      const next = this.level >= 0 && LEVELS[this.level + 1];
      if (next) this.frame.load(next.scene);
      else this.restart();
    });
  }

  private play(first: () => void): void {
    first();
    this.padPaused = false;
    this.frame.playing = true;
    this.frame.focus();
  }

  private open(text: string, lab: string | null): void {
    if (this.frame.open(text, lab)) return;
    if (!this.listing.value) mount(this.frame, 'panel', <Listing text={this.listing} />);
    this.listing.value = text;
  }

  /** The last level that the reader made or brought here, on this visit or an earlier one. */
  private yours(): string {
    const isOurs = (text: string) => text === BLANK_LEVEL || LEVELS.some(({ scene }) => scene === text);
    const kept = this.session.find((work) => isAt(work, { lab: 'marble' }) && !isOurs(work.text));
    return this.ownScene ?? kept?.work.text ?? BLANK_LEVEL;
  }
}
