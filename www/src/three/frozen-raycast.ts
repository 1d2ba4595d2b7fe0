// A raycast that can be explained later. A game goes on running, and its next frame mends a stale matrix or moves the
// object away, so all that three's answer depends on is copied.

import {
  BatchedMesh,
  type BufferAttribute,
  type BufferGeometry,
  InstancedMesh,
  type InterleavedBufferAttribute,
  type Intersection,
  Layers,
  type Material,
  Mesh,
  type Object3D,
  type Raycaster,
  SkinnedMesh,
} from 'three';
import { allHits, explainRay } from './explain.js';
import { hasTriangles, instancesOfBatch, isOldBatch, matricesOfBatch } from './kinds.js';
import { shallowCopy } from './shallow-copy.js';
import { updatedMatrixOf } from './updated-matrix.js';
import type { SceneVerdict } from './verdicts.js';

function copyNumbers(attribute: BufferAttribute | InterleavedBufferAttribute): typeof attribute {
  if ('data' in attribute)
    return shallowCopy(attribute, { data: shallowCopy(attribute.data, { array: attribute.array.slice() }) });
  return shallowCopy(attribute, { array: attribute.array?.slice() });
}

function copyBounds({ boundingBox, boundingSphere }: Partial<Pick<BufferGeometry, 'boundingBox' | 'boundingSphere'>>) {
  return { boundingBox: boundingBox?.clone() ?? null, boundingSphere: boundingSphere?.clone() ?? null };
}

export class FrozenRaycast {
  /** Three's nearest intersection. */
  readonly first: Intersection | undefined;
  private readonly doubles = new Map<Object3D, Object3D>();
  private readonly geometries = new Map<BufferGeometry, BufferGeometry>();
  private readonly materials = new Map<Material, Material>();
  private readonly scene: Object3D;
  private readonly raycaster: Raycaster;
  private readonly hits: Intersection[];

  constructor(scene: Object3D, raycaster: Raycaster) {
    const hits = allHits(scene, raycaster);
    this.first = hits[0];
    this.scene = this.doubleOf(scene);
    scene.traverse((object) => {
      this.doubleOf(object).children = object.children.map((child) => this.doubleOf(child));
    });
    this.hits = hits.map((hit) => ({ ...hit, object: this.doubleOf(hit.object) }));
    const layers = Object.assign(new Layers(), raycaster.layers);
    this.raycaster = shallowCopy(raycaster, { ray: raycaster.ray.clone(), layers });
  }

  /** What `level.explain` gave at the time. */
  explain(object: Object3D, instanceId?: number): Omit<SceneVerdict, 'occluder'> {
    return explainRay(this.scene, this.raycaster, this.doubles.get(object) ?? object, instanceId, this.hits);
  }

  /** The meshes whose `matrixWorld` was out of date, and that a fresh one might put in the ray's way. */
  movedIntoRay(): Object3D[] {
    return [...this.doubles].flatMap(([object, double]) => {
      if (!hasTriangles(double)) return [];
      const fresh = updatedMatrixOf(double);
      if (fresh.equals(double.matrixWorld)) return [];
      const sphere = (double as InstancedMesh).boundingSphere ?? double.geometry.boundingSphere;
      return !sphere || this.raycaster.ray.intersectsSphere(sphere.clone().applyMatrix4(fresh)) ? [object] : [];
    });
  }

  private doubleOf(object: Object3D): Object3D {
    let double = this.doubles.get(object);
    if (double) return double;
    double = shallowCopy(object, {
      position: object.position.clone(),
      quaternion: object.quaternion.clone(),
      scale: object.scale.clone(),
      matrix: object.matrix.clone(),
      matrixWorld: object.matrixWorld.clone(),
      layers: Object.assign(new Layers(), object.layers),
      children: [],
    });
    this.doubles.set(object, double);
    double.parent = object.parent && this.doubleOf(object.parent);
    if (double instanceof Mesh) this.freezeMesh(double);
    return double;
  }

  private freezeMesh(mesh: Mesh): void {
    const { material } = mesh;
    mesh.geometry = this.geometryOf(mesh.geometry);
    mesh.material = Array.isArray(material) ? material.map((each) => this.materialOf(each)) : this.materialOf(material);
    mesh.morphTargetInfluences &&= [...mesh.morphTargetInfluences];
    Object.assign(mesh, copyBounds(mesh as InstancedMesh));
    if (mesh instanceof InstancedMesh) Object.assign(mesh, { instanceMatrix: copyNumbers(mesh.instanceMatrix) });
    if (mesh instanceof SkinnedMesh && mesh.skeleton) {
      mesh.skeleton = shallowCopy(mesh.skeleton, {
        bones: mesh.skeleton.bones.map((bone) => bone && this.doubleOf(bone)),
      });
      mesh.bindMatrixInverse = mesh.bindMatrixInverse.clone();
    }
    if (mesh instanceof BatchedMesh && !isOldBatch(mesh)) {
      Object.assign(mesh, {
        _instanceInfo: instancesOfBatch(mesh)?.map((instance) => ({ ...instance })),
        _matricesTexture: { image: { data: matricesOfBatch(mesh).image.data.slice() } },
      });
    }
  }

  private geometryOf(geometry: BufferGeometry): BufferGeometry {
    let double = this.geometries.get(geometry);
    if (!double) {
      const { position } = geometry.attributes;
      const attributes = { ...geometry.attributes, ...(position && { position: copyNumbers(position) }) };
      double = shallowCopy(geometry, { ...copyBounds(geometry), attributes, drawRange: { ...geometry.drawRange } });
      this.geometries.set(geometry, double);
    }
    return double;
  }

  private materialOf(material: Material): Material {
    if (material && !this.materials.has(material)) this.materials.set(material, { side: material.side } as Material);
    return this.materials.get(material) ?? material;
  }
}
