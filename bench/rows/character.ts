import { Character, type Vec3, type World } from '../../www/src/core/index.js';
import { rollingLand, terracedLand } from '../inputs/meshes.js';
import { Random } from '../inputs/random.js';
import { worldOfTriangles } from '../peers/hitlab.js';
import { type JoltScene, joltLevel, openFilters } from '../peers/jolt/scenes.js';
import { joltShape } from '../peers/jolt/shapes.js';
import { RAPIER, rapierMesh } from '../peers/rapier.js';
import { type Contender, oneByOne } from '../race.js';
import type { Row } from '../row.js';

const CAPSULE = { type: 'capsule', radius: 0.3, halfHeight: 0.6 } as const;
const STEP_HEIGHT = 0.36;
const MAX_SLOPE = Math.PI / 4;
const FRAME = 1 / 60;
const SPEED = 3;
const GRAVITY = 9.81;
/** Each character is put at a new start this often, so that all are timed on the same stretches of the level. */
const FRAMES_A_WALK = 60;
const WALKS = 32;

interface Walk {
  start: Vec3;
  velocity: Vec3;
}

/** One library's character. `step` gives its new x and z. */
interface Controller {
  put(position: Vec3): void;
  step(velocity: Vec3): [x: number, z: number];
}

function walksOn(world: World): Walk[] {
  const random = new Random(8);
  return Array.from({ length: WALKS }, () => {
    const [x, , z] = random.within([-60, 0, -60], [60, 0, 60]);
    const drop = world.shapeCast({ origin: [x, 10, z], direction: [0, -1, 0] }, { shape: CAPSULE })?.distance ?? 0;
    const heading = random.between(0, 2 * Math.PI);
    const velocity: Vec3 = [SPEED * Math.cos(heading), -GRAVITY * FRAME, SPEED * Math.sin(heading)];
    return { start: [x, 10.02 - drop, z], velocity };
  });
}

/** The answer for each frame is how far the character has come. */
function walking(name: string, walks: Walk[], controller: Controller): Contender {
  return oneByOne(name, WALKS * FRAMES_A_WALK, (frame) => {
    const { start, velocity } = walks[Math.floor(frame / FRAMES_A_WALK)];
    if (frame % FRAMES_A_WALK === 0) controller.put(start);
    const [x, z] = controller.step(velocity);
    return Math.hypot(x - start[0], z - start[2]);
  });
}

function hitlabController(world: World): Controller {
  const body = world.add({ shape: CAPSULE });
  const character = new Character(world, body, { stepHeight: STEP_HEIGHT, snapDistance: STEP_HEIGHT });
  return {
    put: (position) => world.update(body, { position }),
    step([x, y, z]) {
      const { position } = character.move([x * FRAME, y * FRAME, z * FRAME]);
      return [position[0], position[2]];
    },
  };
}

/** The level never changes, so Rapier is spared the `step` of its world. */
function rapierController(world: RAPIER.World): Controller {
  const collider = world.createCollider(RAPIER.ColliderDesc.capsule(CAPSULE.halfHeight, CAPSULE.radius));
  const controller = world.createCharacterController(0.01);
  controller.setMaxSlopeClimbAngle(MAX_SLOPE);
  controller.enableAutostep(STEP_HEIGHT, 0.05, false);
  controller.enableSnapToGround(STEP_HEIGHT);
  const position = { x: 0, y: 0, z: 0 };
  return {
    put: ([x, y, z]) => collider.setTranslation(Object.assign(position, { x, y, z })),
    step([x, y, z]) {
      controller.computeColliderMovement(collider, { x: x * FRAME, y: y * FRAME, z: z * FRAME });
      const moved = controller.computedMovement();
      position.x += moved.x;
      position.y += moved.y;
      position.z += moved.z;
      collider.setTranslation(position);
      return [position.x, position.z];
    },
  };
}

function joltController(scene: JoltScene): Controller {
  const { jolt, system } = scene;
  const settings = new jolt.CharacterVirtualSettings();
  settings.mShape = joltShape(jolt, CAPSULE);
  settings.mMaxSlopeAngle = MAX_SLOPE;
  const place = new jolt.RVec3(0, 0, 0);
  const character = new jolt.CharacterVirtual(settings, place, new jolt.Quat(0, 0, 0, 1), system.GetPhysicsSystem());
  const update = new jolt.ExtendedUpdateSettings();
  update.mWalkStairsStepUp.Set(0, STEP_HEIGHT, 0);
  update.mStickToFloorStepDown.Set(0, -STEP_HEIGHT, 0);
  const gravity = new jolt.Vec3(0, -GRAVITY, 0);
  const velocity = new jolt.Vec3(0, 0, 0);
  const filters = openFilters(scene);
  const allocator = system.GetTempAllocator();
  return {
    put(position) {
      place.Set(...position);
      character.SetPosition(place);
    },
    step(wish) {
      velocity.Set(...wish);
      character.SetLinearVelocity(velocity);
      character.ExtendedUpdate(FRAME, gravity, update, ...filters, allocator);
      const position = character.GetPosition();
      return [position.GetX(), position.GetZ()];
    },
  };
}

export const row: Row = {
  id: 'character',
  order: 85,
  work: '`Character.move`, with stairs and snapping',
  target: 3,
  isHeadline: true,
  async *races(inputs) {
    for (const [subject, makeLevel] of Object.entries({ hills: rollingLand, terraces: terracedLand })) {
      if (!inputs.wants(subject)) continue;
      const level = makeLevel(200_000);
      const world = worldOfTriangles(level);
      const walks = walksOn(world);
      const rapier = rapierMesh(level).world;
      const jolt = await joltLevel(level);
      yield {
        subject,
        operations: WALKS * FRAMES_A_WALK,
        hitlab: walking('hitlab', walks, hitlabController(world)),
        peers: [walking('Jolt', walks, joltController(jolt)), walking('Rapier', walks, rapierController(rapier))],
        // Each controller loses a different share of its speed on a slope or a step. A walk is 3 long.
        tolerance: 0.5,
      };
      world.dispose();
      rapier.free();
      jolt.free();
    }
  },
};
