import { type BodyId, type FilterOptions, type Ray, Walker } from '../../core/index.js';
import type { GameInput } from '../../input/game-input-types.js';
import { add, addScaled, distance } from '../../math/vector.js';
import type { View } from '../../render/display-list.js';
import { blend } from '../../render/palette.js';
import type { Sketch } from '../../render/sketch.js';
import type { Inset, LabFrame } from '../lab.js';
import { showMoves } from './bodies.js';

/** Four walls round a floor of 10 by 10 metres, under a ceiling that is not drawn. */
export const ROOM = `# Layer 0 holds the things, 1 the walls and furniture, 2 the player, and 3 what is only for show.
plane floor layers (1)
box "north wall" at (0, 1.4, -5.2) halfExtents (5.4, 1.4, 0.2) layers (1)
box "south wall" at (0, 1.4, 5.2) halfExtents (5.4, 1.4, 0.2) layers (1)
box "west wall" at (-5.2, 1.4, 0) halfExtents (0.2, 1.4, 5) layers (1)
box "east wall" at (5.2, 1.4, 0) halfExtents (0.2, 1.4, 5) layers (1)
box ceiling at (0, 4.2, 0) halfExtents (5.4, 1.4, 5.4) layers (1)`;

const FOV_Y = 1;
/** The view's target, which sets how near to the eye things are cut off. */
const METRES_AHEAD = 4;

/** The first-person player: the core's walker on the scene's body `player`, with the figure's camera in its head. */
export class Player {
  private walker: Walker | null = null;
  private shown: View | null = null;

  constructor(
    private readonly frame: LabFrame,
    private readonly startingPitch: number,
  ) {
    Object.assign(frame.defaults, { camera: false, dragging: false });
    this.followScene();
  }

  /** `undefined` while the scene has no `player`. */
  get id(): BodyId | undefined {
    return this.walker?.body;
  }

  get ray(): Ray | undefined {
    return this.walker?.ray;
  }

  followScene(): void {
    const { frame } = this;
    for (const name of ['player', 'ceiling']) frame.look(name, { hidden: true });
    if (frame.live.body('player')?.id !== this.id) this.restart();
    this.showView();
  }

  restart(): void {
    const body = this.frame.live.body('player');
    this.walker = body ? new Walker(this.frame.live.world, body.id, { pitch: this.startingPitch }) : null;
    this.showView();
  }

  step(seconds: number, { move, look }: Pick<GameInput, 'move' | 'look'>, obstacles: FilterOptions): void {
    const body = this.frame.live.body('player');
    if (!body) return;
    this.walker?.step(seconds, { move, look, ...obstacles });
    showMoves(this.frame, [body]);
    this.showView();
  }

  /** A view from above and to the side that holds `reach` metres of the player's ray, and the player in it. */
  inset(reach: number, draw: (sketch: Sketch) => void): Inset | null {
    const body = this.frame.live.body('player');
    if (!this.walker || !body) return null;
    const { yaw, ray } = this.walker;
    const ahead = [Math.sin(yaw), 0, -Math.cos(yaw)];
    const target = addScaled(add(body.position, [0, 0.2, 0]), ahead, reach / 2);
    const position = add(target, [-ahead[2] * 9, 16, ahead[0] * 9]);
    const fovY = 2 * Math.atan((0.34 * (reach + 2)) / distance(position, target));
    return {
      label: 'From outside',
      view: { position, target, fovY },
      draw(sketch) {
        sketch.solid({ shape: body.shape, position: body.position, color: blend('query', 0.6, 'paper') });
        draw(sketch);
        sketch.dot(ray.origin, { color: 'query', hidden: 'show' });
      },
    };
  }

  /** Leaves the view alone while the player stands still, so that its picture is reused. */
  private showView(): void {
    const { frame, ray, shown } = this;
    if (!ray) return;
    const target = addScaled(ray.origin, ray.direction, METRES_AHEAD);
    const isStill = shown && distance(shown.position, ray.origin) + distance(shown.target, target) < 1e-7;
    if (isStill && frame.view === shown) return;
    this.shown = { position: ray.origin, target, fovY: FOV_Y };
    frame.view = this.shown;
  }
}
