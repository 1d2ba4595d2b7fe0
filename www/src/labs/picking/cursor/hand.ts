import { type BodyId, Camera, Carry, type Vec3 } from '../../../core/index.js';
import type { LabFrame } from '../../../lab-kit/lab.js';
import { showMoves, thingsIn } from '../../../lab-kit/room/bodies.js';
import { FIXED, THINGS } from '../../../lab-kit/room/layers.js';

export type Place = [ndcX: number, ndcY: number];

const SOLID = THINGS | FIXED;

/** What the cursor carries. Whatever it does not carry falls. */
export class Hand {
  private carries: { carry: Carry; from: Vec3 }[] = [];
  private readonly velocities = new Map<BodyId, Vec3>();
  private readonly ownCamera = new Camera();

  constructor(private readonly frame: LabFrame) {}

  get bodies(): BodyId[] {
    return this.present().map(({ carry }) => carry.body);
  }

  take(bodies: readonly BodyId[], at: Place): void {
    const { world } = this.frame.live;
    this.carries = bodies.map((id) => ({
      carry: new Carry(world, this.camera, id, at),
      from: world.body(id).position,
    }));
    for (const id of bodies) this.velocities.delete(id);
  }

  follow(at: Place, collide: boolean): void {
    for (const { carry } of this.present()) carry.follow(this.camera, at, { collide, mask: SOLID });
    showMoves(this.frame, thingsIn(this.frame));
  }

  /** Lets go, and gives the place on the screen of the first body's centre. */
  drop(): Place | undefined {
    const center = this.present()[0]?.carry.centerOnScreen(this.camera);
    this.carries = [];
    return center;
  }

  /** Puts what is carried back where it was taken. */
  cancel(): void {
    for (const { carry, from } of this.present()) this.frame.live.world.update(carry.body, { position: from });
    this.carries = [];
    showMoves(this.frame, thingsIn(this.frame));
  }

  letFall(seconds: number): void {
    const { frame, velocities, bodies } = this;
    const loose = thingsIn(frame).filter(({ id }) => !bodies.includes(id));
    for (const { id } of loose) {
      const fall = frame.live.world.fall(id, velocities.get(id) ?? [0, 0, 0], seconds, {
        mask: SOLID,
        exclude: bodies,
      });
      velocities.set(id, fall.velocity);
    }
    showMoves(frame, loose);
  }

  dispose(): void {
    this.ownCamera.dispose();
  }

  /** Without perspective the figure's camera stands far back, by a distance that changes with the zoom. */
  private get camera(): Camera {
    const { camera, view } = this.frame;
    this.ownCamera.update({ ...camera.settings, position: view.position, target: view.target });
    return this.ownCamera;
  }

  /** The reader can take a carried body out of the scene. */
  private present(): Hand['carries'] {
    return this.carries.filter(({ carry }) => this.frame.live.world.has(carry.body));
  }
}
