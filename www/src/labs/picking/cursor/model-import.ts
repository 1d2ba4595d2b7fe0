import type { LabFrame } from '../../../lab-kit/lab.js';
import { addMeshChooser } from '../../../lab-kit/mesh-chooser.js';
import { boundsOf } from '../../../math/bounds.js';
import { embedMeshes } from '../../../scene/embed.js';
import type { Triangles } from '../../../scene/index.js';
import { MODEL } from './scene.js';

/** The longest side of a model, which then fits under the shelf. */
const SIZE = 0.6;

/** A button that reads a mesh file, for all the bodies that share the model. */
export function offerImport(frame: LabFrame): void {
  addMeshChooser(frame, { id: 'model', label: 'Import a model…' }, (mesh) => replaceModel(frame, fitted(mesh)));
}

function replaceModel(frame: LabFrame, model: Triangles): void {
  const { scene } = frame.live;
  frame.edit(embedMeshes(scene.get(MODEL) ? scene.remove(MODEL) : scene, (src) => (src === MODEL ? model : undefined)));
}

/** The model about the origin, at the size of a mug. */
function fitted({ positions, indices }: Triangles): Triangles {
  const points = Array.from({ length: positions.length / 3 }, (_, at) => [...positions.subarray(3 * at, 3 * at + 3)]);
  const { min, max } = boundsOf(points);
  const factor = SIZE / (Math.max(...max.map((high, axis) => high - min[axis])) || 1);
  return { positions: positions.map((value, at) => (value - (min[at % 3] + max[at % 3]) / 2) * factor), indices };
}
