import {
  Bone,
  Box3,
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  CylinderGeometry,
  Group,
  InstancedMesh,
  Mesh,
  MeshBasicMaterial,
  Object3D,
  PlaneGeometry,
  Scene,
  Skeleton,
  SkinnedMesh,
  SphereGeometry,
  TorusKnotGeometry,
} from 'three';
import type { Inputs } from './inputs.js';
import { Random } from './random.js';

/** A three.js scene. Each contender makes its own, since some of them change it. */
export interface BenchScene {
  scene: Scene;
  bounds: Box3;
  /** Moves every tenth object or instance to where it is in a frame, and updates its matrix. */
  move(frame: number): void;
}

const material = new MeshBasicMaterial();

function props(): BufferGeometry[] {
  return [new BoxGeometry(), new SphereGeometry(0.6, 16, 12), new TorusKnotGeometry(0.4, 0.15, 48, 8)];
}

function strew(object: Object3D, random: Random, width: number, height: number): Object3D {
  object.position.fromArray(random.within([0, 0, 0], [width, height, width]));
  object.quaternion.fromArray(random.rotation());
  object.updateMatrix();
  return object;
}

function finish(scene: Scene, move: BenchScene['move']): BenchScene {
  scene.updateMatrixWorld();
  // As the renderer would have.
  scene.traverse((object) => object instanceof Mesh && object.geometry.computeBoundingSphere());
  return { scene, bounds: new Box3().setFromObject(scene), move };
}

const stepOf = (frame: number) => (frame % 2 === 0 ? 0.5 : -0.5);

function meshes(count: number, groupSize: number, width: number, height: number, geometries = props()): BenchScene {
  const random = new Random(5);
  const all = Array.from({ length: count }, (_, at) =>
    strew(new Mesh(geometries[at % geometries.length], material), random, width, height),
  );
  const scene = new Scene();
  for (let at = 0; at < count; at += groupSize) scene.add(new Group().add(...all.slice(at, at + groupSize)));
  return finish(scene, (frame) => {
    for (let at = 0; at < count; at += 10) {
      all[at].position.x += stepOf(frame);
      all[at].updateMatrixWorld();
    }
  });
}

function instances(count: number): BenchScene {
  const random = new Random(6);
  const mesh = new InstancedMesh(props()[1], material, count);
  for (let id = 0; id < count; id++) mesh.setMatrixAt(id, strew(new Object3D(), random, 60, 60).matrix);
  return finish(new Scene().add(mesh), (frame) => {
    for (let id = 0; id < count; id += 10) mesh.instanceMatrix.array[16 * id + 12] += stepOf(frame);
    mesh.instanceMatrix.needsUpdate = true;
  });
}

const SCENES = {
  'a level of 700 objects': () => meshes(700, 10, 40, 4),
  '5,000 meshes': () => meshes(5000, 5000, 50, 50),
  '10,000 instances': () => instances(10_000),
};

/** The name and the maker of each scene that is wanted. */
export function sceneMakers(inputs: Inputs): [string, () => BenchScene][] {
  return Object.entries(SCENES).filter(([name]) => inputs.wants(name));
}

/** The hardest scene for `accelerate`: three has few triangles to test, and each ray must read every geometry. */
export function unsharedBoxes(): BenchScene {
  const geometries = Array.from({ length: 5000 }, () => new BoxGeometry());
  return meshes(5000, 5000, 50, 50, geometries);
}

export function oneQuad(): BenchScene {
  return finish(new Scene().add(new Mesh(new PlaneGeometry(), material)), () => {});
}

const BONES = 24;

/** A tail of about 6,000 triangles on a chain of bones. `move` bends all of them. */
export function skinnedTail(): BenchScene & { mesh: SkinnedMesh } {
  const geometry = new CylinderGeometry(1.5, 1.5, BONES - 1, 32, 96).translate(0, (BONES - 1) / 2, 0);
  const { position } = geometry.attributes;
  const joints = new Uint16Array(4 * position.count);
  const weights = new Float32Array(4 * position.count);
  for (let vertex = 0; vertex < position.count; vertex++) {
    const height = Math.max(0, position.getY(vertex));
    const below = Math.min(Math.floor(height), BONES - 2);
    joints.set([below, below + 1], 4 * vertex);
    weights.set([below + 1 - height, height - below], 4 * vertex);
  }
  geometry.setAttribute('skinIndex', new BufferAttribute(joints, 4));
  geometry.setAttribute('skinWeight', new BufferAttribute(weights, 4));

  const mesh = new SkinnedMesh(geometry, material);
  const bones = Array.from({ length: BONES }, (_, at) => new Bone().translateY(at === 0 ? 0 : 1));
  for (const [at, bone] of bones.entries()) (bones[at - 1] ?? mesh).add(bone);
  mesh.bind(new Skeleton(bones));
  const move = (frame: number) => {
    for (const [at, bone] of bones.entries()) bone.rotation.z = 0.05 * Math.sin(frame + at / 3);
    mesh.updateMatrixWorld();
  };
  return { ...finish(new Scene().add(mesh), move), mesh };
}
