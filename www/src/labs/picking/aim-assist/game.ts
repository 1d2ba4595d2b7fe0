import type { BodyId, Ray, TargetOptions } from '../../../core/index.js';
import type { GameInput } from '../../../input/game-input-types.js';
import type { Inset, LabController, LabFrame, Readout } from '../../../lab-kit/lab.js';
import { castShadows, nameOf, putBack, tint } from '../../../lab-kit/room/bodies.js';
import { Hud, type LedgerRow } from '../../../lab-kit/room/hud.js';
import { FIXED, THINGS } from '../../../lab-kit/room/layers.js';
import { Player } from '../../../lab-kit/room/player.js';
import { addScaled } from '../../../math/vector.js';
import type { Sketch } from '../../../render/sketch.js';
import { Inventory } from './inventory.js';
import { Prompts } from './prompts.js';
import { STAGES, StagePicture } from './stages.js';
import { type Interactable, makeInteractables } from './things.js';

export const BUTTONS = {
  use: { label: 'Use', keys: ['KeyE', 'Space', 'Enter'], mouse: 0, gamepad: [0] },
  next: { keys: ['KeyQ'], mouse: 2, gamepad: [3, 4, 5] },
};

const HELP = {
  keyboard: 'W A S D walk · click or arrows to look · E or click uses · Q changes what is in hand',
  gamepad: 'Left stick walks · right stick looks · A uses · Y changes what is in hand',
};

const STARTING_PITCH = -0.27;
/** In halves of the view's height. */
const STICKINESS = 0.06;

export class AimAssistGame implements LabController {
  private readonly player: Player;
  private readonly hud: Hud;
  private readonly inventory: Inventory;
  private readonly controls;
  private readonly prompts: Prompts;
  private things: Map<string, Interactable>;
  /** As of the last picture, since that is what the player acts on. */
  private winner: BodyId | null = null;
  private onRay: BodyId | null = null;
  private stages: StagePicture | null = null;

  constructor(
    private readonly frame: LabFrame,
    private readonly input: GameInput<keyof typeof BUTTONS>,
  ) {
    this.player = new Player(frame, STARTING_PITCH);
    this.hud = new Hud(frame, HELP);
    this.inventory = new Inventory(frame);
    this.things = makeInteractables(frame, this.inventory);
    this.controls = addControls(frame, () => this.restart());
    this.prompts = new Prompts(frame);
    this.sceneChanged();
  }

  update(seconds: number): void {
    const { input } = this;
    if (input.pressed('next')) this.inventory.selectNext();
    if (input.pressed('use')) this.use();
    for (const thing of this.things.values()) thing.update?.(seconds);
    this.player.step(seconds, input, { mask: THINGS | FIXED, exclude: this.taken() });
    this.prompts.update(seconds);
  }

  draw(sketch: Sketch): void {
    const { ray } = this.player;
    const { plain, stage } = this.controls;
    const rows = ray ? this.choose(ray) : this.chooseNothing();
    this.stages?.drawInside(sketch);
    if (plain.value) tint(sketch, nameOf(this.frame, this.winner), 'hit', 0.4);
    stage.disabled = plain.value;
    this.hud.show(rows, this.winner !== null, this.input.device);
    this.showPopup(sketch);
  }

  inset(): Inset | null {
    const { ray } = this.player;
    const range = this.controls.range.value;
    return this.player.inset(range + 0.5, (sketch) => {
      if (this.stages) this.stages.drawOutside(sketch);
      else if (ray)
        sketch.line([ray.origin, addScaled(ray.origin, ray.direction, range)], { color: 'query', width: 2.5 });
    });
  }

  readouts(): Readout[] {
    const { frame } = this;
    return [
      { id: 'target', label: 'Chosen', value: nameOf(frame, this.winner), color: 'hit' },
      { id: 'ray', label: 'Plain ray', value: nameOf(frame, this.onRay) ?? 'nothing' },
      { id: 'hand', label: 'In hand', value: this.inventory.selected },
    ];
  }

  sceneChanged(): void {
    this.player.followScene();
    castShadows(this.frame, [this.frame.live.body('table')]);
  }

  private thingOf(id: BodyId | null): Interactable | undefined {
    return this.things.get(nameOf(this.frame, id) ?? '');
  }

  /** The bodies of what is in the inventory, which stay in the world but count for nothing. */
  private taken(): BodyId[] {
    return this.inventory.items.flatMap((name) => this.frame.live.body(name)?.id ?? []);
  }

  private choose(ray: Ray): LedgerRow[] {
    const { frame } = this;
    const { world } = frame.live;
    const { radius, range, metric, sticky, plain, stage } = this.controls;
    const interactable = (id: BodyId) => Boolean(this.thingOf(id)?.title());
    const exclude = this.taken();
    this.onRay = world.raycast(ray, { maxDistance: range.value, mask: THINGS | FIXED, exclude })?.body ?? null;
    if (plain.value) {
      this.stages = null;
      this.winner = this.onRay !== null && interactable(this.onRay) ? this.onRay : null;
      const name = nameOf(frame, this.onRay);
      if (name === null) return [];
      return [
        this.winner ? { name, note: 'is on the ray', role: 'hit' } : { name, note: 'has no title', role: 'muted' },
      ];
    }

    const options: TargetOptions = {
      radius: radius.value,
      range: range.value,
      targets: THINGS,
      blockers: FIXED,
      exclude,
      metric: metric.value,
      interactable,
      previous: this.winner,
      stickiness: sticky.value ? STICKINESS : 0,
    };
    const targeting = world.selectTarget(frame.camera, options);
    this.winner = targeting.body;
    this.stages = new StagePicture(frame, { ...targeting, ray, options }, stage.value + 1);
    return this.stages.ledger();
  }

  private chooseNothing(): LedgerRow[] {
    this.winner = this.onRay = this.stages = null;
    return [{ name: 'player', note: 'is not in the scene', role: 'miss' }];
  }

  private showPopup({ viewport }: Sketch): void {
    const { winner } = this;
    const { width, height } = viewport.size;
    const position = winner === null ? null : this.frame.live.world.body(winner).position;
    const isInSight = position !== null && viewport.sees(position);
    const title = this.thingOf(winner)?.title() ?? '';
    this.prompts.showTitle(title, isInSight ? viewport.project(position) : [width / 2, height / 2]);
  }

  private use(): void {
    const outcome = this.thingOf(this.winner)?.act();
    if (outcome) this.prompts.say(outcome);
  }

  private restart(): void {
    putBack(this.frame);
    this.inventory.clear();
    this.things = makeInteractables(this.frame, this.inventory);
    this.player.restart();
    this.prompts.say('');
  }
}

function addControls({ controls }: LabFrame, restart: () => void) {
  const format = (metres: number) => `${metres.toFixed(2)} m`;
  const metrics = { manhattan: 'Manhattan', euclidean: 'Euclidean' };
  const count = STAGES.length;
  return {
    stage: controls.steps({ id: 'stage', label: 'Stage', count, value: count - 1, describe: (step) => STAGES[step] }),
    radius: controls.slider({ id: 'radius', label: 'Radius', value: 0.5, min: 0.05, max: 1.5, step: 0.05, format }),
    range: controls.slider({ id: 'range', label: 'Range', value: 4, min: 1, max: 8, step: 0.25, format }),
    metric: controls.choice({ id: 'metric', label: 'Distance', value: 'manhattan', options: metrics }),
    sticky: controls.toggle({ id: 'sticky', label: 'Sticky', value: true }),
    plain: controls.toggle({ id: 'plain', label: 'Plain ray', value: false }),
    restart: controls.button({ id: 'restart', label: 'Start again', onPress: restart }),
  };
}
