import type { Size, View } from '../render/display-list.js';
import { DEFAULT_VIEW, fitAspect } from '../render/framing.js';
import { type Pixel, Viewport } from '../render/viewport.js';
import { betweenViews, orbit, pan, zoom } from './camera-moves.js';

const GLIDE_SECONDS = 0.4;
/** A flicked view slows to a third of its speed in this time. */
const COAST_SECONDS = 0.22;
const RESTING_PIXELS_PER_SECOND = 12;

export const prefersReducedMotion = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** The view of one figure, and the motions that change it. */
export class CameraRig {
  /** Whether the view has left the scene's own. */
  moved = false;
  /** A flat view pans where another would orbit. */
  flat = false;
  /** Whether the view widens in a narrow picture. A game's own camera does not. */
  fitsAspect = true;
  size: Size = { width: 640, height: 360 };

  private current: View = DEFAULT_VIEW;
  private cached: { view: View; fitsAspect: boolean; viewport: Viewport } | null = null;
  private glide: { from: View; to: View; elapsed: number } | null = null;
  private velocity: Pixel | null = null;

  constructor(private readonly events: { changed(): void; settled(): void }) {}

  get view(): View {
    return this.current;
  }

  set view(view: View) {
    this.stop();
    this.show(view);
  }

  /** Where the view is going, or else where it is. */
  get goal(): View {
    return this.glide?.to ?? this.current;
  }

  get viewport(): Viewport {
    const { current: view, size, fitsAspect, cached } = this;
    if (cached?.view === view && cached.viewport.size === size && cached.fitsAspect === fitsAspect)
      return cached.viewport;
    const viewport = new Viewport(fitsAspect ? fitAspect(view, size) : view, size);
    this.cached = { view, fitsAspect, viewport };
    return viewport;
  }

  /** Orbits, or pans a flat view. */
  turn(pixels: Readonly<Pixel>): void {
    this.move((this.flat ? pan : orbit)(this.current, this.viewport, pixels));
  }

  pan(pixels: Readonly<Pixel>): void {
    this.move(pan(this.current, this.viewport, pixels));
  }

  zoom(factor: number, about?: Readonly<Pixel>): void {
    this.move(zoom(this.current, this.viewport, factor, about));
  }

  glideTo(to: View): void {
    this.stop();
    this.moved = true;
    this.glide = { from: this.current, to, elapsed: 0 };
    if (prefersReducedMotion()) this.advance(GLIDE_SECONDS);
    this.events.changed();
  }

  /** The reader let go, perhaps with a flick of so many pixels a second. */
  release(velocity: Pixel | null = null): void {
    this.velocity = prefersReducedMotion() ? null : velocity;
    if (this.velocity) this.events.changed();
    else this.events.settled();
  }

  stop(): void {
    this.glide = null;
    this.velocity = null;
  }

  /** Runs a glide or a coast. True while there is more of it. */
  advance(seconds: number): boolean {
    const { glide, velocity } = this;
    if (glide) {
      glide.elapsed += seconds;
      const share = Math.min(glide.elapsed / GLIDE_SECONDS, 1);
      this.current = share < 1 ? betweenViews(glide.from, glide.to, share * share * (3 - 2 * share)) : glide.to;
      if (share === 1) this.glide = null;
    } else if (velocity) {
      this.current = (this.flat ? pan : orbit)(this.current, this.viewport, [
        velocity[0] * seconds,
        velocity[1] * seconds,
      ]);
      const kept = Math.exp(-seconds / COAST_SECONDS);
      this.velocity =
        Math.hypot(...velocity) > RESTING_PIXELS_PER_SECOND ? [velocity[0] * kept, velocity[1] * kept] : null;
    }
    const moving = Boolean(this.glide ?? this.velocity);
    if ((glide || velocity) && !moving) this.events.settled();
    return moving;
  }

  private move(view: View): void {
    this.moved = true;
    this.view = view;
  }

  private show(view: View): void {
    this.current = view;
    this.events.changed();
  }
}
