import type { Control, LabController, LabFrame } from '../../../lab-kit/lab.js';
import { toDegrees } from '../../../math/angles.js';
import type { Sketch } from '../../../render/sketch.js';
import { HANDS_OFF } from '../../../scripting/arena/protocol.js';
import { Dashboard } from './dashboard.js';
import { Effects } from './effects.js';
import { FollowCamera } from './follow-camera.js';
import { drawLevel } from './picture.js';
import { Run, STEPS_A_SECOND } from './run.js';
import { Shelf, SLOT_TITLES, type Slot } from './shelf.js';
import type { takeTheWheel } from './wheel.js';
import { scriptInAddress, Workbench } from './workbench.js';

type Wheel = Awaited<ReturnType<typeof takeTheWheel>>;

/** The arena lab: which script is open, its run, and the controls of both. */
export class Game implements LabController {
  readonly #frame: LabFrame;
  readonly #wheel: Wheel;
  readonly #shelf = new Shelf();
  readonly #workbench: Workbench;
  readonly #dashboard: Dashboard;
  readonly #level: Control<Slot | ''>;
  readonly #scriptDrives: Control<boolean>;
  readonly #pace: Control<number>;
  #run: Run | null = null;
  #camera = new FollowCamera();
  #effects = new Effects();
  /** The reader took over by driving, so the next run gives the wheel back to the script. */
  #tookOver = false;

  constructor(frame: LabFrame, wheel: Wheel) {
    const { controls } = frame;
    this.#frame = frame;
    this.#wheel = wheel;
    this.#level = controls.choice({
      id: 'level',
      label: 'Level',
      options: SLOT_TITLES,
      value: this.#shelf.lastSlot,
      shared: false,
      onChange: (slot) => this.#open(slot),
    });
    this.#scriptDrives = controls.toggle({ id: 'script-drives', label: 'Script drives', value: true, shared: false });
    const format = (doublings: number) => (doublings < 0 ? `1/${2 ** -doublings}×` : `${2 ** doublings}×`);
    this.#pace = controls.slider({ id: 'speed', label: 'Speed', min: -3, max: 3, step: 1, value: 0, format });
    controls.button({ id: 'step', label: 'Step', onPress: () => this.#stepOnce() });

    this.#dashboard = new Dashboard(frame.hud, () => this.#startByHand(true));
    const listener = {
      run: ({ focusPicture }: { focusPicture: boolean }) => this.#startByHand(focusPicture),
      stop: () => this.#stop(),
      restore: () => this.#restore(),
      edited: (source: string) => this.#keep(source),
      received: (source: string, origin: string) => this.#receive(source, origin),
    };
    this.#workbench = new Workbench(frame.panel, listener, () => `${this.#level.value || 'level'}.py`);
    addEventListener('hashchange', () => this.#readAddress(), { signal: frame.signal });
  }

  /** Opens the script in the page's address, or else the one that was open last. */
  async begin(): Promise<void> {
    const slot = this.#shelf.lastSlot;
    this.#workbench.editor.text = this.#shelf.source(slot);
    this.#stop();
    if (!(await this.#readAddress()) && !this.#frame.signal.aborted) this.#open(slot);
  }

  update(seconds: number): void {
    const { restart, ...input } = this.#wheel();
    const mirror = this.#run?.mirror;
    if (restart) this.#start();
    if (!mirror || restart) return;
    if (mirror.frame.hasDriver && this.#scriptDrives.value && (input.throttle || input.steering || input.brake)) {
      [this.#scriptDrives.value, this.#tookOver] = [false, true];
    }
    const levelSeconds = seconds * 2 ** this.#pace.value;
    this.#run?.advance(levelSeconds, { ...input, scriptDrives: this.#scriptDrives.value });
    this.#frame.view = this.#camera.follow(mirror, levelSeconds, this.#frame.size);
  }

  draw(sketch: Sketch): void {
    const mirror = this.#run?.mirror;
    if (mirror) drawLevel(sketch, mirror, this.#effects);
    this.#dashboard.show(this.#run);
    this.#scriptDrives.hidden = !mirror?.frame.hasDriver;
  }

  values() {
    const mirror = this.#run?.mirror;
    const { at, angle } = mirror?.carPose ?? {};
    return { position: at, heading: angle === undefined ? null : String(Math.round(toDegrees(angle))) };
  }

  dispose(): void {
    this.#run?.stop();
    this.#workbench.editor.dispose();
  }

  /** Only our own examples, unchanged, run without a click. */
  #open(slot: Slot): void {
    const source = this.#shelf.source(slot);
    this.#shelf.lastSlot = slot;
    this.#scriptDrives.value = true;
    this.#show(source);
    if (source === this.#shelf.original(slot)) this.#start();
  }

  #show(source: string): void {
    this.#stop();
    this.#run = null;
    this.#workbench.clear();
    this.#workbench.editor.text = source;
  }

  #restore(): void {
    const slot = this.#level.value || this.#shelf.lastSlot;
    if (this.#level.value) this.#shelf.keep(slot, this.#shelf.original(slot));
    this.#level.value = slot;
    this.#open(slot);
    this.#workbench.notify('plain', 'Restored. Ctrl+Z in the editor brings your version back.');
  }

  /** What comes from outside belongs to no slot, so that it cannot overwrite the reader's own work unasked. */
  #receive(source: string, origin: string): void {
    this.#level.value = '';
    this.#show(source);
    this.#workbench.notify('plain', `This script came from ${origin}. Read it, and press Run when you are ready.`);
  }

  #keep(source: string): void {
    const slot = this.#level.value;
    const isOwnFree = this.#shelf.source('own') === this.#shelf.original('own');
    if (!slot && !isOwnFree) {
      this.#workbench.notify(
        'plain',
        'This browser keeps “Mine” and the examples, but not this script. Save it, or share it.',
      );
      return;
    }
    this.#level.value = this.#shelf.lastSlot = slot || 'own';
    if (!this.#shelf.keep(slot || 'own', source)) {
      this.#workbench.notify(
        'fault',
        'This browser will not store your changes. Save them to a file before you leave.',
      );
    }
  }

  /** Whether the address held a script, good or bad. */
  async #readAddress(): Promise<boolean> {
    try {
      const source = await scriptInAddress();
      if (source !== null) this.#receive(source, 'a link');
      return source !== null;
    } catch (error) {
      this.#workbench.notify('fault', error instanceof Error ? error.message : String(error));
      return true;
    }
  }

  #startByHand(focusPicture: boolean): void {
    this.#start();
    this.#frame.playing = true;
    if (focusPicture) this.#frame.focus();
  }

  #start(): void {
    const frame = this.#frame;
    this.#run?.stop();
    this.#workbench.clear();
    if (this.#tookOver) [this.#scriptDrives.value, this.#tookOver] = [true, false];
    [this.#camera, this.#effects] = [new FollowCamera(), new Effects()];
    this.#run = new Run(this.#workbench.editor.text, {
      framed: (mirror) => {
        this.#effects.note(mirror);
        this.#workbench.print(mirror.frame.output);
        // The loop is not there to move the camera before it starts, or while it is paused.
        if (!frame.playing || !frame.animating)
          frame.view = this.#camera.follow(mirror, 1 / STEPS_A_SECOND, frame.size);
        frame.animating = true;
      },
      failed: (failure) => {
        this.#workbench.showFailure(failure);
        this.#stop();
      },
    });
    frame.animating = false;
    this.#workbench.running = true;
    frame.redraw();
  }

  #stop(): void {
    this.#run?.stop();
    this.#workbench.running = this.#frame.animating = false;
    this.#frame.redraw();
  }

  #stepOnce(): void {
    this.#frame.playing = false;
    this.#run?.stepOnce({ ...HANDS_OFF, scriptDrives: this.#scriptDrives.value });
  }
}
