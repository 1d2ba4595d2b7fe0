import type { Pixel } from '../render/viewport.js';
import type { CameraRig } from './camera-rig.js';
import type { Drag } from './drag.js';

/** A finger that has rested this long before lifting did not flick. */
const FLICK_MS = 60;

/** Orbits, or pans with Shift or another button. */
export class CameraDrag implements Drag {
  private readonly startView: CameraRig['view'];
  private readonly pans: boolean;
  private time: number;
  private velocity: Pixel = [0, 0];

  constructor(
    private readonly rig: CameraRig,
    private last: Pixel,
    event: PointerEvent,
    private readonly click: () => void,
  ) {
    rig.stop();
    this.startView = rig.view;
    this.pans = event.shiftKey || event.button !== 0;
    this.time = event.timeStamp;
  }

  move(pixel: Pixel, event: PointerEvent): void {
    const step: Pixel = [pixel[0] - this.last[0], pixel[1] - this.last[1]];
    const seconds = Math.max(event.timeStamp - this.time, 8) / 1000;
    this.velocity = [(this.velocity[0] + step[0] / seconds) / 2, (this.velocity[1] + step[1] / seconds) / 2];
    this.last = pixel;
    this.time = event.timeStamp;
    if (this.pans) this.rig.pan(step);
    else this.rig.turn(step);
  }

  end(moved: boolean, event: PointerEvent): void {
    const byFinger = event.pointerType === 'touch';
    // The page has taken the finger for scrolling, so the few pixels before that were never meant for the view.
    if (byFinger && event.type === 'pointercancel') this.cancel();
    else if (moved) this.rig.release(byFinger && event.timeStamp - this.time < FLICK_MS ? this.velocity : null);
    else if (!this.pans) this.click();
  }

  cancel(): void {
    this.rig.view = this.startView;
  }
}
