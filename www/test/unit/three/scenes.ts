import * as THREE from 'three';
import { seededRandom } from '../formats/fixtures.js';

const SIDES = [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide];
export const material = (side: THREE.Side = THREE.FrontSide) => new THREE.MeshBasicMaterial({ side });

/** A column that bends at its middle, and can also bulge. */
export function character() {
  const geometry = new THREE.CylinderGeometry(0.5, 0.5, 3, 8, 6);
  const { position } = geometry.attributes;
  const upper = Array.from({ length: position.count }, (_, at) => (position.getY(at) + 1.5) / 3);
  const joints = upper.flatMap(() => [0, 1, 0, 9]);
  // Bytes, whose sum is not quite 1.
  const weights = upper.flatMap((share) => [255 * (1 - share), 255 * share, 0, 0]);
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(joints, 4));
  geometry.setAttribute('skinWeight', new THREE.Uint8BufferAttribute(weights, 4, true));
  geometry.morphAttributes.position = [geometry.clone().scale(2, 1, 2).attributes.position];
  const [hip, chest] = [new THREE.Bone(), new THREE.Bone()];
  const mesh = new THREE.SkinnedMesh(geometry, material()).add(hip.add(chest));
  mesh.position.x = 0.25;
  mesh.bind(new THREE.Skeleton([hip, chest]));
  return { mesh, chest };
}

/** One of everything, strewn by a seed. */
export function strewnScene(seed: number) {
  const random = seededRandom(seed);
  const within = (size: number) => new THREE.Vector3(random(), random(), random()).subScalar(0.5).multiplyScalar(size);
  const strew = <Thing extends THREE.Object3D>(thing: Thing) => {
    thing.position.copy(within(8));
    thing.rotation.setFromVector3(within(6));
    thing.scale.copy(within(1).addScalar(1));
    if (random() < 0.3) thing.scale.x *= -1;
    thing.updateMatrix();
    return thing;
  };
  const anywhere = () => strew(new THREE.Object3D()).matrix;
  const geometries = [
    new THREE.BoxGeometry(),
    new THREE.TorusGeometry(0.7, 0.3, 5, 8),
    new THREE.IcosahedronGeometry(),
  ];

  const meshes = Array.from({ length: 12 }, (_, at) => new THREE.Mesh(geometries[at % 3], material(SIDES[at >> 2])));
  const grouped = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), [...SIDES, ...SIDES].map(material));
  const partial = new THREE.Mesh(new THREE.SphereGeometry(1.5, 8, 6), material(THREE.DoubleSide));
  partial.geometry.setDrawRange(30, 121);
  const morphed = new THREE.Mesh(new THREE.SphereGeometry(1, 8, 6), material());
  morphed.geometry.morphAttributes.position = [morphed.geometry.clone().scale(1, 0, 0).attributes.position];
  morphed.geometry.morphTargetsRelative = true;
  morphed.morphTargetInfluences = [0.5];

  const instanced = new THREE.InstancedMesh(geometries[1], material(), 12);
  for (let id = 0; id < 12; id++) instanced.setMatrixAt(id, anywhere());
  instanced.setMatrixAt(3, new THREE.Matrix4().makeScale(0, 0, 0));
  const batched = new THREE.BatchedMesh(8, 500, 1500, material());
  const shapes = geometries.slice(0, 2).map((geometry) => batched.addGeometry(geometry));
  for (let id = 0; id < 8; id++) batched.setMatrixAt(batched.addInstance(shapes[id % 2]), anywhere());
  batched.setVisibleAt(2, false).deleteInstance(5);

  const { mesh: skinned, chest } = character();
  chest.rotation.z = 0.7;
  const points = new THREE.Points(new THREE.CircleGeometry(1, 3));
  const unmeshed = [points, new THREE.Line(points.geometry), new THREE.Sprite()];
  const shearing = strew(new THREE.Group()).add(...meshes.slice(6).map(strew));
  const scene = new THREE.Scene().add(shearing, instanced, batched);
  scene.add(...[...meshes.slice(0, 6), grouped, partial, morphed, skinned, ...unmeshed].map(strew));
  meshes[1].layers.set(1);
  scene.updateMatrixWorld();

  const raycasters = Array.from({ length: 300 }, (_, at) => {
    const origin = within(14);
    const raycaster = new THREE.Raycaster(origin, within(7).sub(origin).normalize());
    if (at % 4 === 0) Object.assign(raycaster, { near: 3, far: 8 });
    if (at % 3 === 0) raycaster.layers.enable(1);
    raycaster.params.Line.threshold = 0.2;
    raycaster.params.Points.threshold = 0.4;
    raycaster.camera = new THREE.PerspectiveCamera();
    return raycaster;
  });
  return { scene, raycasters, strew, anywhere, meshes, morphed, instanced, batched, skinned, chest };
}

/** A hit that is quick to compare. */
export const plain = (hit: THREE.Intersection | null | undefined) => (hit ? { ...hit, object: hit.object.id } : null);
