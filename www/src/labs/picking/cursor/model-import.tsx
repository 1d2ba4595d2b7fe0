import { createRef } from 'preact';
import type { LabFrame } from '../../../lab-kit/lab.js';
import { mount } from '../../../lab-kit/mount.js';
import { boundsOf } from '../../../math/bounds.js';
import { embedMeshes } from '../../../scene/embed.js';
import type { Triangles } from '../../../scene/index.js';
import { MODEL } from './scene.js';

/** The longest side of a model, which then fits under the shelf. */
const SIZE = 0.6;

/** A button that reads a mesh file, for all the bodies that share the model. */
export function offerImport(frame: LabFrame): void {
  const chooser = createRef<HTMLInputElement>();
  const take = (input: HTMLInputElement) => {
    const [file] = input.files ?? [];
    if (file) replaceModel(frame, file).catch((error) => frame.fail(error));
    input.value = '';
  };
  const accept = '.obj,.stl,.ply,.glb,.gltf';
  mount(
    frame,
    'hud',
    <input type="file" accept={accept} hidden ref={chooser} onChange={(event) => take(event.currentTarget)} />,
  );
  frame.controls.button({ id: 'model', label: 'Import a model…', onPress: () => chooser.current?.click() });
}

async function replaceModel(frame: LabFrame, file: File): Promise<void> {
  const { loadMesh } = await import('../../../formats/index.js');
  const model = fitted(await loadMesh(file, { name: file.name, signal: frame.signal }));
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
