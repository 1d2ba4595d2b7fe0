import type { Vec3 } from '../../core/index.js';
import { add, subtract } from '../../math/vector.js';
import type { View } from '../../render/display-list.js';
import type { Sketch } from '../../render/sketch.js';
import type { Control, LabFrame } from '../lab.js';

/** How many steps before and after the chosen one are dotted in. */
const PATH_STEPS = 90;

interface Moment {
  position: Vec3;
}

/** What a game tells its X-ray. */
export interface XRaySubject<Kept extends Moment> {
  /** The steps that it has kept, oldest first. There is always one. */
  moments(): readonly Kept[];
  describe(moment: Kept): string;
  /** Whether the body touched anything in a step. */
  isTouching(moment: Kept): boolean;
  /** Puts whatever moves where it was then. */
  show(moment: Kept): void;
  /** Where the last step is first seen from. */
  view(): View;
  /** With this, there is a button that opens a step elsewhere. */
  explain?(moment: Kept): void;
}

/** Pauses a game, and goes back and forth through its last steps with a free camera. */
export class XRay<Kept extends Moment> {
  private readonly toggle: Control<boolean>;
  private readonly slider: Control<number> & { count: number };
  private readonly button?: { hidden: boolean };

  constructor(
    private readonly frame: LabFrame,
    private readonly subject: XRaySubject<Kept>,
  ) {
    const { controls } = frame;
    const onChange = (on: boolean) => this.set(on);
    this.toggle = controls.toggle({ id: 'xray', label: 'X-ray', value: false, shared: false, onChange });
    const onPress = () => subject.explain?.(this.moment);
    this.button = subject.explain && controls.button({ id: 'explain', label: 'Explain this step', onPress });
    this.slider = controls.steps({
      id: 'step',
      label: 'Step',
      count: 1,
      describe: (index) => subject.describe(this.momentAt(index)),
      onChange: (index) => this.scrub(index),
    });
    this.showControls(false);
  }

  get isOn(): boolean {
    return this.toggle.value;
  }

  /** The step that shows. */
  get moment(): Kept {
    return this.momentAt(this.slider.value);
  }

  set(on: boolean): void {
    const { frame, subject, slider } = this;
    this.toggle.value = on;
    this.showControls(on);
    frame.defaults.camera = on;
    frame.playing = !on;
    if (!on) return;
    frame.view = subject.view();
    slider.count = subject.moments().length;
    this.scrub(slider.count - 1);
  }

  /** What its keys do, by `KeyboardEvent.code`. */
  get keys(): Record<string, () => void> {
    return {
      KeyX: () => this.set(!this.isOn),
      Comma: () => this.scrub(this.slider.value - 1),
      Period: () => this.scrub(this.slider.value + 1),
    };
  }

  /** A dot for each step near the one that shows. */
  drawPath(sketch: Sketch): void {
    const step = this.slider.value;
    for (const near of this.subject.moments().slice(Math.max(step - PATH_STEPS, 0), step + PATH_STEPS)) {
      sketch.dot(near.position, { color: this.subject.isTouching(near) ? 'hit' : 'muted', radius: 2, hidden: 'show' });
    }
  }

  private momentAt(step: number): Kept {
    const moments = this.subject.moments();
    return moments[Math.min(step, moments.length - 1)];
  }

  private showControls(on: boolean): void {
    this.slider.hidden = !on;
    if (this.button) this.button.hidden = !on;
  }

  /** Shows an earlier step. The view keeps its angle, and goes with the body. */
  private scrub(step: number): void {
    const { frame } = this;
    const moment = this.subject.moments()[step];
    if (!moment || !this.isOn) return;
    this.slider.value = step;
    this.subject.show(moment);
    const { position, target, fovY } = frame.view;
    frame.view = { position: add(moment.position, subtract(position, target)), target: moment.position, fovY };
  }
}
