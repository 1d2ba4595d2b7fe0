import { Marble, type Vec3, type World } from '../../www/src/core/index.js';
import { bumpyRing, landHeight, rollingLand } from '../inputs/meshes.js';
import { Random } from '../inputs/random.js';
import { worldOfTriangles } from '../peers/hitlab.js';
import { type JoltScene, joltLevel } from '../peers/jolt/scenes.js';
import { RAPIER, rapierMesh } from '../peers/rapier.js';
import { oneByOne } from '../race.js';
import type { Row } from '../row.js';

const RADIUS = 0.5;
const FRAME = 1 / 60;
/** All marbles are thrown afresh this often, so that they are timed on the same stretches of the level. */
const FRAMES_A_THROW = 60;
const THROWS = 32;

/** Fires marbles inside a closed mesh at up to 1,000 a second, for a tenth of a second each. */
function checkNoneEscapes(count: number): void {
  const world = worldOfTriangles(bumpyRing(2500));
  const [cage] = world.containsPoint([1, 0, 0]);
  const random = new Random(6);
  for (let shot = 0; shot < count; shot++) {
    world.update(cage, { restitution: random.between(0, 1), friction: random.between(0, 1) });
    const speed = random.between(0, 1000);
    const velocity = random.direction().map((part) => part * speed);
    const marble = new Marble(world, { position: [1, 0, 0], radius: random.between(0.01, 0.2), velocity });
    for (let frame = 0; frame < 6; frame++) {
      marble.step(FRAME);
      if (world.containsPoint(marble.position).length === 0) throw new Error(`Marble ${shot} escaped.`);
    }
    marble.dispose();
  }
  world.dispose();
  console.log(`None of ${count.toLocaleString('en')} marbles, fired at up to 1,000 a second, left a closed mesh.`);
}

interface Throw {
  position: Vec3;
  velocity: Vec3;
}

function throwsOn(world: World, speed: number): Throw[] {
  const random = new Random(speed);
  return Array.from({ length: THROWS }, () => {
    const [x, , z] = random.within([-30, 0, -30], [30, 0, 30]);
    const drop = world.sphereCast({ origin: [x, 10, z], direction: [0, -1, 0] }, RADIUS)?.distance ?? 0;
    const heading = random.between(0, 2 * Math.PI);
    return { position: [x, 10.1 - drop, z], velocity: [speed * Math.cos(heading), 0, speed * Math.sin(heading)] };
  });
}

const named = ([x, y, z]: Vec3) => ({ x, y, z });

/** How far a ball is in the ground. */
const sinking = ({ x, y, z }: RAPIER.Vector) => Math.max(landHeight(x, z) + RADIUS - y, 0);

/** Adds a ball to the scene, and gives a function that steps it, having thrown it afresh if there is a `start`. */
function joltBall({ jolt, system, ids }: JoltScene): (start?: Throw) => number {
  const bodies = system.GetPhysicsSystem().GetBodyInterfaceNoLock();
  const place = new jolt.RVec3(0, 10, 0);
  const velocity = new jolt.Vec3(0, 0, 0);
  const still = new jolt.Vec3(0, 0, 0);
  const upright = new jolt.Quat(0, 0, 0, 1);
  const settings = new jolt.BodyCreationSettings(
    new jolt.SphereShape(RADIUS),
    place,
    upright,
    jolt.EMotionType_Dynamic,
    0,
  );
  settings.mMotionQuality = jolt.EMotionQuality_LinearCast;
  settings.mAllowSleeping = false;
  const ball = bodies.CreateBody(settings);
  const id = ball.GetID();
  bodies.AddBody(id, jolt.EActivation_Activate);
  ids.push(id);
  return (start) => {
    if (start) {
      place.Set(...start.position);
      velocity.Set(...start.velocity);
      bodies.SetPositionRotationAndVelocity(id, place, upright, velocity, still);
    }
    system.Step(FRAME, 1);
    const position = ball.GetPosition();
    return sinking({ x: position.GetX(), y: position.GetY(), z: position.GetZ() });
  };
}

export const row: Row = {
  id: 'marble',
  order: 90,
  work: "`Marble.step`, a frame's worth",
  target: 1,
  async *races({ settings: { quick } }) {
    checkNoneEscapes(quick ? 1000 : 10_000);
    const level = rollingLand(1_000_000);
    const world = worldOfTriangles(level);
    const marble = new Marble(world, { radius: RADIUS });
    const rapier = rapierMesh(level).world;
    rapier.gravity = { x: 0, y: -9.81, z: 0 };
    const ball = rapier.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setCcdEnabled(true).setCanSleep(false));
    rapier.createCollider(RAPIER.ColliderDesc.ball(RADIUS), ball);
    const jolt = await joltLevel(level);
    const stepJolt = joltBall(jolt);

    for (const speed of [4, 20]) {
      const throws = throwsOn(world, speed);
      const ours = (frame: number) => {
        const start = throws[frame / FRAMES_A_THROW];
        if (start) Object.assign(marble, start, { angularVelocity: [0, 0, 0] });
        marble.step(FRAME);
        return sinking(named(marble.position));
      };
      const theirs = (frame: number) => {
        const start = throws[frame / FRAMES_A_THROW];
        if (start) {
          ball.setTranslation(named(start.position), true);
          ball.setLinvel(named(start.velocity), true);
          ball.setAngvel(named([0, 0, 0]), true);
        }
        rapier.step();
        return sinking(ball.translation());
      };
      const operations = THROWS * FRAMES_A_THROW;
      yield {
        subject: 'a million triangles of hills',
        variant: `thrown at ${speed}`,
        operations,
        hitlab: oneByOne('hitlab', operations, ours),
        peers: [
          oneByOne('Rapier', operations, theirs),
          oneByOne('Jolt', operations, (frame) => stepJolt(throws[frame / FRAMES_A_THROW])),
        ],
        // Engines bounce differently, so their paths part. They must agree that the ball stays above the ground.
        tolerance: RADIUS / 2,
      };
    }
    marble.dispose();
    world.dispose();
    rapier.free();
    jolt.free();
  },
};
