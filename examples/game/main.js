import { Character } from 'hitlab';
import { inspect } from 'hitlab/inspect';
import { SceneWorld } from 'hitlab/three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const START = [0, 1.5, 0];
const canvas = document.querySelector('canvas');
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
renderer.setPixelRatio(devicePixelRatio);
renderer.shadowMap.enabled = true;
const camera = new THREE.PerspectiveCamera(42);
const sun = new THREE.DirectionalLight('#fff1d6', 2.4);
sun.position.set(-6, 14, 8);
sun.castShadow = true;
sun.shadow.normalBias = 0.04;
sun.shadow.mapSize.set(2048, 2048);
Object.assign(sun.shadow.camera, { left: -14, right: 14, top: 14, bottom: -14 });
const hero = new THREE.Mesh(new THREE.CapsuleGeometry(0.25, 0.4, 8, 24));
hero.material = new THREE.MeshStandardMaterial({ color: '#f2545b' });
hero.castShadow = true;
const scene = new THREE.Scene().add(hero, sun, new THREE.HemisphereLight('#dcefff', '#b9a58a', 1.7));

// Load the level. Each of its meshes becomes a body, and each coin a sensor.
const address = new URLSearchParams(location.search).get('level') ?? 'level.glb';
const { scene: stage } = await new GLTFLoader().loadAsync(address);
scene.add(stage).updateMatrixWorld();
const level = await SceneWorld.from(stage);
const coins = new Map();
stage.traverse((object) => {
  if (!object.isMesh) return;
  object.castShadow = object.receiveShadow = true;
  object.material.metalness = 0; // Metal is black with nothing to reflect.
  if (object.name.startsWith('coin')) coins.set(level.bodyOf(object), object);
});
for (const id of coins.keys()) level.world.update(id, { sensor: true });
const total = coins.size;

// Walk. The game owns speed and gravity, and the character says how far they get.
const shape = { type: 'capsule', radius: 0.25, halfHeight: 0.2 };
const player = level.world.add({ shape, position: START, name: 'player' });
const character = new Character(level.world, player, { stepHeight: 0.3 });
const held = new Set();
addEventListener('keydown', ({ code }) => held.add(code));
addEventListener('keyup', ({ code }) => held.delete(code));
for (const button of document.querySelectorAll('#pad button')) {
  button.addEventListener('pointerdown', () => held.add(button.value));
  for (const end of ['pointerup', 'pointerleave']) button.addEventListener(end, () => held.delete(button.value));
}
let upward = 0;

function walk(seconds) {
  const wish = new THREE.Vector3(held.has('KeyD') - held.has('KeyA'), 0, held.has('KeyS') - held.has('KeyW'));
  upward -= 20 * seconds;
  const { position, grounded, contacts } = character.move(wish.setLength(4).setY(upward).multiplyScalar(seconds));
  if (grounded) upward = held.has('Space') ? 7.5 : 0;
  else if (contacts.some(({ normal }) => normal[1] < -0.5)) upward = Math.min(upward, 0);
  hero.position.fromArray(position);
  if (position[1] > -12) return;
  level.world.update(player, { position: START });
  upward = 0;
}

// Collect. A coin that leaves the scene loses its body at the next sync.
function collect(seconds) {
  for (const [sensor, body] of level.world.sensorEvents().entered) {
    if (body !== player) continue;
    coins.get(sensor).removeFromParent();
    coins.delete(sensor);
  }
  for (const coin of coins.values()) coin.rotation.y += 2 * seconds;
  document.querySelector('#score').value = `${total - coins.size} of ${total} coins`;
}

// Pick. When that goes wrong, I asks why the ray under the pointer does not hit what was picked last.
const raycaster = new THREE.Raycaster();
let pointer;
let picked;

function aim({ clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const place = { x: (2 * (clientX - left)) / width - 1, y: 1 - (2 * (clientY - top)) / height };
  raycaster.setFromCamera(place, camera);
  return raycaster;
}

canvas.addEventListener('pointermove', (event) => (pointer = event));
canvas.addEventListener('click', (event) => {
  picked = level.raycast(aim(event))?.object;
  document.querySelector('#picked').value = `Picked ${picked?.name ?? 'nothing'}`;
});
addEventListener('keydown', ({ code }) => {
  if (code === 'KeyI' && pointer) inspect(level, aim(pointer), { object: picked, canvas, event: pointer });
});

new ResizeObserver(() => {
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.updateProjectionMatrix();
}).observe(canvas);

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  const seconds = Math.min(timer.update().getDelta(), 0.05);
  walk(seconds);
  collect(seconds);
  camera.position.set(hero.position.x + 1.5, hero.position.y + 5, hero.position.z + 10);
  camera.lookAt(hero.position.x, hero.position.y + 0.6, hero.position.z);
  renderer.render(scene, camera);
  level.sync(); // After the render, which brings three's matrices up to date.
});
