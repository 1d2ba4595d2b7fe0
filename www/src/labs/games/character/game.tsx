import { signal } from '@preact/signals';
import type { Vec3 } from '../../../core/index.js';
import type { GameInput } from '../../../input/game-input-types.js';
import { ChaseCamera } from '../../../lab-kit/course/chase-camera.js';
import { tilesOn } from '../../../lab-kit/course/tiles.js';
import type { Control, LabController, LabFrame } from '../../../lab-kit/lab.js';
import { addMeshChooser } from '../../../lab-kit/mesh-chooser.js';
import { mount } from '../../../lab-kit/mount.js';
import { GameTimeline } from '../../../lab-kit/timeline/game-timeline.js';
import { clamp } from '../../../math/numbers.js';
import { distance, mix } from '../../../math/vector.js';
import type { Solid } from '../../../render/display-list.js';
import type { Sketch } from '../../../render/sketch.js';
import type { SceneBody } from '../../../scene/index.js';
import type { Session } from '../../../storage/session.js';
import { isAt } from '../../../storage/work.js';
import { COURSE } from './course.js';
import { HUD_CSS, Hud } from './hud.js';
import { readLevel, sceneOfMesh } from './level.js';
import { drawCharacter, drawReason, drawSigns } from './picture.js';
import { noteworthy, type Reason, reasonOf } from './reasons.js';
import { Run, type Settings, TICK } from './run.js';
import { addSliders } from './sliders.js';

export const BUTTONS = {
  jump: { label: 'Jump', keys: ['Space'], gamepad: [0] },
  restart: { gamepad: [3] },
};

const HOW_TO_WALK = {
  keyboard: 'W A S D walk, and Space jumps. Drag to look.',
  gamepad: 'The left stick walks, A jumps, and the right stick looks.',
  touch: 'Drag to look.',
};

/** The camera and the tiles take their sizes from this share of the character's height. */
const UNIT = 0.26;
/** How quickly the camera follows up and down, as a rate a second. It smooths the jolt of a step. */
const CAMERA_RATE = 9;
/** A broader box than this many heights is a floor, and gets tiles. */
const FLOOR_WIDTH = 2;

export class Game implements LabController {
  private readonly reason = signal<Reason | null>(null);
  private readonly help = signal('');
  private readonly settings: () => Settings;
  private readonly choice: Control<'course' | 'own'>;
  private readonly xRay: GameTimeline;
  private camera = new ChaseCamera();
  private run!: Run;
  private decor: Solid[] = [];
  /** The names of the scene's bodies, when the run began. */
  private known = new Set<string>();
  /** The name of a mesh that was dropped into the level, which the character then starts on. */
  private dropped = '';
  private ownScene: string | null;
  private cameraHeight = 0;
  /** The seconds that have passed and are not yet a whole tick. */
  private spareSeconds = 0;
  private wantsJump = false;
  private hasWalked = false;
  private wasStopped = false;

  constructor(
    private readonly frame: LabFrame,
    private readonly input: GameInput<keyof typeof BUTTONS>,
    session: Session,
  ) {
    const { controls, live } = frame;
    Object.assign(frame.defaults, { camera: false, dragging: false, queries: false });
    this.ownScene = session.find((work) => isAt(work, { lab: 'character' }) && work.text !== COURSE)?.work.text ?? null;
    this.settings = addSliders(controls);
    this.choice = controls.choice({
      id: 'level',
      label: 'Level',
      options: { course: 'Course', own: 'Yours' },
      value: 'course',
      shared: false,
      onChange: (id) => frame.load((id === 'own' && this.ownScene) || COURSE),
    });
    addMeshChooser(frame, { id: 'import', label: 'Import a level…' }, (mesh, name) =>
      this.play(() => frame.load(sceneOfMesh(mesh, name), 'imported')),
    );
    controls.button({ id: 'restart', label: 'Restart', onPress: () => this.play(() => this.restart()) });
    this.xRay = new GameTimeline(frame, {
      name: 'character',
      tickSeconds: TICK,
      recording: () => this.run.recording,
      show: (seconds) => this.run.placeMovers(seconds),
      view: () => this.camera.aside(live.world, this.run.now.position, this.unit, frame.size),
    });
    frame.addStyle(HUD_CSS);
    mount(frame, 'hud', <Hud reason={this.reason} help={this.help} />);
    this.sceneChanged();
  }

  sceneChanged(): void {
    const { frame, known, choice } = this;
    const { bodies, scene } = frame.live;
    if (scene.text !== COURSE) this.ownScene = scene.text;
    choice.value = scene.text === COURSE ? 'course' : 'own';
    choice.hidden = this.ownScene === null;

    const added = bodies.filter(({ name }) => !known.has(name));
    const hasGrown = known.size > 0 && bodies.length === known.size + added.length;
    if (hasGrown) this.dropped = added.findLast(({ shape }) => shape.type === 'mesh')?.name ?? this.dropped;
    this.known = new Set(bodies.map(({ name }) => name));
    for (const { name } of bodies) frame.look(name, { shadow: false });
    this.restart();
  }

  update(seconds: number): void {
    const { input, frame } = this;
    if (this.xRay.timeline) this.xRay.set(false);
    if (input.pressed('restart')) this.restart();
    // Drags that were made during a pause are not for this camera.
    if (!this.wasStopped) this.camera.turn(input.look);
    this.wasStopped = false;
    this.hasWalked ||= input.move.some(Boolean);
    this.wantsJump ||= input.pressed('jump');

    for (this.spareSeconds += seconds; this.spareSeconds >= TICK; this.spareSeconds -= TICK) {
      const hasFallen = this.run.tick(this.camera.steer(input.move), this.wantsJump, this.settings());
      this.wantsJump = false;
      if (hasFallen) frame.announce('Fell off. Back to the start.');
    }
    this.run.placeMovers(this.shown().seconds);
    this.follow(seconds);
  }

  draw(sketch: Sketch): void {
    const { frame, xRay } = this;
    // A mesh has arrived.
    if (frame.live.bodies.length !== this.known.size) this.sceneChanged();
    this.wasStopped ||= !frame.playing;
    const { level, moments, now } = this.run;
    const { timeline, move } = xRay;
    const reason = reasonOf((move && timeline?.state.playback.reportOf(move)) ?? noteworthy(moments), frame.live);
    for (const solid of this.decor) sketch.solid(solid);
    if (timeline) {
      if (move?.type === 'move') drawCharacter(sketch, level, move.result.position, now.heading, 0.45);
      timeline.draw(sketch);
    } else {
      const { position } = this.shown();
      drawCharacter(sketch, level, position, now.heading);
      drawSigns(sketch, frame.live, level, position);
    }
    drawReason(sketch, reason);
    this.tell(reason);
  }

  key(event: KeyboardEvent): boolean {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const actions: Record<string, () => void> = { KeyR: () => this.play(() => this.restart()), ...this.xRay.keys };
    actions[event.code]?.();
    return event.code in actions;
  }

  values() {
    const { position, grounded, outcome } = this.run.now;
    const onCourse = this.choice.value === 'course';
    return { position, grounded, outcome, onCourse, onOwnLevel: !onCourse };
  }

  dispose(): void {
    this.run.dispose();
  }

  private get unit(): number {
    return UNIT * this.run.level.height;
  }

  private restart(): void {
    const { frame } = this;
    const { live } = frame;
    if (this.xRay.timeline) this.xRay.set(false);
    this.run?.dispose();
    const level = readLevel(live, live.body(this.dropped));
    this.run = new Run(level, live);
    if (level.marker) frame.look(level.marker.name, { hidden: true });
    const isFloor = ({ shape }: SceneBody) =>
      shape.type === 'box' && 2 * Math.min(shape.halfExtents[0], shape.halfExtents[2]) > FLOOR_WIDTH * level.height;
    this.decor = tilesOn(live.bodies.filter(isFloor), { movers: level.movers, radius: this.unit });
    this.camera = new ChaseCamera(level.marker ? [level.marker.id] : []);
    this.cameraHeight = this.run.now.position[1];
    this.spareSeconds = 0;
    this.follow(0);
  }

  /** Between the last two ticks, so that the motion is smooth at any frame rate. */
  private shown(): { position: Vec3; seconds: number } {
    const { now, moments, level } = this.run;
    const last = moments.at(-2) ?? now;
    const before = distance(last.position, now.position) < level.height ? last : now;
    const share = this.spareSeconds / TICK;
    const seconds = before.seconds + (now.seconds - before.seconds) * share;
    return { position: mix(before.position, now.position, share), seconds };
  }

  private follow(seconds: number): void {
    const { frame } = this;
    const [x, y, z] = this.shown().position;
    const { height } = this.run.level;
    // The camera looks at a point that stays inside the body, where no wall can be.
    const lag = (this.cameraHeight - y) * Math.exp(-CAMERA_RATE * seconds);
    this.cameraHeight = y + clamp(lag, -0.4 * height, 0.15 * height);
    const target: Vec3 = [x, this.cameraHeight + 0.15 * height, z];
    frame.view = this.camera.follow(frame.live.world, target, this.unit, seconds, frame.size);
  }

  private tell(reason: Reason): void {
    const { frame, input, xRay } = this;
    const told = this.reason.peek();
    if (reason.isStop && reason.title !== told?.title) frame.announce(`${reason.title}. ${reason.text}`);
    if (reason.title !== told?.title || reason.text !== told.text) this.reason.value = reason;
    const isTouch = input.device === 'keyboard' && matchMedia('(pointer: coarse)').matches;
    this.help.value = this.hasWalked || xRay.timeline ? '' : HOW_TO_WALK[isTouch ? 'touch' : input.device];
  }

  private play(first: () => void): void {
    first();
    this.frame.playing = true;
    this.frame.focus();
  }
}
