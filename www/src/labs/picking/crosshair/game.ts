import { GravityGun, type PickCandidate, type Picking, type Ray } from '../../../core/index.js';
import type { GameInput } from '../../../input/game-input-types.js';
import type { Inset, LabController, LabFrame, Readout } from '../../../lab-kit/lab.js';
import { castShadows, nameOf, putBack, showMoves, tally, thingsIn, tint } from '../../../lab-kit/room/bodies.js';
import { Hud, type LedgerRow } from '../../../lab-kit/room/hud.js';
import { FIXED, THINGS } from '../../../lab-kit/room/layers.js';
import { Player } from '../../../lab-kit/room/player.js';
import { addScaled, scale } from '../../../math/vector.js';
import type { Sketch } from '../../../render/sketch.js';
import type { SceneBody } from '../../../scene/index.js';

const THROW_METRES_PER_SECOND = 10;
const STARTING_PITCH = -0.13;

export const BUTTONS = {
  pull: { label: 'Pull', keys: ['KeyE'], mouse: 0, gamepad: [0, 6] },
  throw: { label: 'Throw', keys: ['KeyF', 'Space'], mouse: 2, gamepad: [2, 7] },
};

const HELP = {
  keyboard: 'W A S D walk · click or arrows to look · E or click pulls and drops · F or right click throws',
  gamepad: 'Left stick walks · right stick looks · A pulls and drops · X throws',
};

const metres = (length: number) => `${length.toFixed(1)} m`;

/** What the crosshair's ray meets. */
interface Aim {
  ray: Ray;
  /** Without a limit, so that the ledger can say what is too far. */
  picking: Picking;
  /** What the gun would take. */
  chosen: PickCandidate[];
}

export class CrosshairGame implements LabController {
  private readonly player: Player;
  private readonly hud: Hud;
  private readonly reach;
  private readonly takes;
  private gun: GravityGun;
  private aim: Aim | null = null;

  constructor(
    private readonly frame: LabFrame,
    private readonly input: GameInput<keyof typeof BUTTONS>,
  ) {
    const { controls } = frame;
    this.player = new Player(frame, STARTING_PITCH);
    this.hud = new Hud(frame, HELP);
    this.gun = this.makeGun();
    this.reach = controls.slider({ id: 'reach', label: 'Reach', value: 4, min: 1, max: 10, step: 0.1, format: metres });
    const options = { nearest: 'Nearest', all: 'All' };
    this.takes = controls.choice({ id: 'takes', label: 'Take', value: 'all', options });
    controls.button({ id: 'restart', label: 'Start again', onPress: () => this.restart() });
    frame.look('glass', { opacity: 0.14 });
    this.sceneChanged();
  }

  update(seconds: number): void {
    const { frame, player, gun, input } = this;
    player.step(seconds, input, { mask: THINGS | FIXED, exclude: gun.held });
    const { ray } = player;
    if (!ray) return;
    if (input.pressed('pull')) this.pullOrDrop(ray);
    if (input.pressed('throw')) gun.throw(scale(ray.direction, THROW_METRES_PER_SECOND));
    gun.step(seconds, ray);
    showMoves(frame, thingsIn(frame));
  }

  draw(sketch: Sketch): void {
    const { frame } = this;
    const { held } = this.gun;
    this.aim = this.takeAim();
    // What is held fills the middle of the view, so it is seen through.
    for (const { name, id } of thingsIn(frame)) frame.look(name, { opacity: held.includes(id) ? 0.55 : 1 });
    for (const { body } of this.aim?.chosen ?? []) tint(sketch, nameOf(frame, body), 'hit', held.length > 0 ? 0 : 0.85);
    this.hud.show(this.ledger(), Boolean(this.aim?.chosen.length), this.input.device);
  }

  inset(): Inset | null {
    const { aim, reach } = this;
    return this.player.inset(reach.value + 1, (sketch) => {
      if (!aim) return;
      const along = (distance: number) => addScaled(aim.ray.origin, aim.ray.direction, distance);
      const wall = aim.picking.blocker?.distance ?? 50;
      const end = along(Math.min(reach.value, wall));
      sketch.line([end, along(wall)], { color: 'query', width: 1, dashed: true, hidden: 'show' });
      sketch.line([aim.ray.origin, end], { color: 'query', width: 2.5, hidden: 'show' });
      sketch.dot(end, { color: 'query', marker: wall < reach.value ? 'cross' : 'diamond', hidden: 'show' });
      for (const { distance } of aim.chosen) sketch.dot(along(distance), { color: 'hit', hidden: 'show' });
    });
  }

  readouts(): Readout[] {
    const { frame } = this;
    const names = (ids: number[]) => ids.map((id) => nameOf(frame, id)).join(', ') || null;
    return [
      { id: 'binned', label: 'In the bin', value: tally(thingsIn(frame), (thing) => this.isInBin(thing)) },
      { id: 'held', label: 'Held', value: names(this.gun.held) },
      { id: 'chosen', label: 'In reach', value: names(this.aim?.chosen.map(({ body }) => body) ?? []), color: 'hit' },
    ];
  }

  sceneChanged(): void {
    const before = this.player.id;
    this.player.followScene();
    castShadows(this.frame, thingsIn(this.frame));
    if (this.player.id !== before) this.replaceGun();
  }

  dispose(): void {
    this.gun.dispose();
  }

  private makeGun(): GravityGun {
    return new GravityGun(this.frame.live.world, { movable: THINGS, holder: this.player.id });
  }

  private replaceGun(): void {
    this.gun.dispose();
    this.gun = this.makeGun();
  }

  private restart(): void {
    putBack(this.frame);
    this.player.restart();
    this.replaceGun();
  }

  private pullOrDrop(ray: Ray): void {
    if (this.gun.held.length > 0) {
      this.gun.throw();
      return;
    }
    const held = this.gun.pull(ray, { reach: this.reach.value, all: this.takes.value === 'all' });
    const names = held.map((id) => nameOf(this.frame, id));
    this.frame.announce(held.length > 0 ? `Holding ${names.join(', ')}` : 'Nothing in reach');
  }

  private takeAim(): Aim | null {
    const { ray } = this.player;
    if (!ray) return null;
    const picking = this.frame.live.world.pick(ray, { selectable: THINGS, blockers: FIXED });
    const inReach = picking.candidates.filter((each) => each.hit && !each.blocked && each.distance <= this.reach.value);
    return { ray, picking, chosen: this.takes.value === 'all' ? inReach : inReach.slice(0, 1) };
  }

  /** Everything on the ray, from near to far. */
  private ledger(): LedgerRow[] {
    const { frame, aim } = this;
    if (!aim) return [{ name: 'player', note: 'is not in the scene', role: 'miss' }];
    const { candidates, blocker } = aim.picking;
    const wall = nameOf(frame, blocker?.body);
    const rowOf = (candidate: PickCandidate): LedgerRow => {
      const name = nameOf(frame, candidate.body) ?? '';
      const lacking = candidate.distance - this.reach.value;
      if (aim.chosen.includes(candidate)) return { name, note: metres(candidate.distance), role: 'hit' };
      if (candidate.blocked) return { name, note: `behind the ${wall}`, role: 'miss' };
      return { name, note: lacking > 0 ? `${metres(lacking)} too far` : 'not the nearest', role: 'miss' };
    };
    const struck = candidates.filter(({ hit }) => hit);
    const stop: LedgerRow[] = wall ? [{ name: wall, note: 'stops the ray', role: 'muted' }] : [];
    return [
      ...struck.filter(({ blocked }) => !blocked).map(rowOf),
      ...stop,
      ...struck.filter(({ blocked }) => blocked).map(rowOf),
    ];
  }

  private isInBin({ id, position: [x, y, z] }: SceneBody): boolean {
    const [front, left, right] = ['bin front', 'bin left', 'bin right'].map((name) => this.frame.live.body(name));
    if (!front || !left || !right || this.gun.held.includes(id)) return false;
    return x > left.position[0] && x < right.position[0] && z < front.position[2] && y < 1.2;
  }
}
