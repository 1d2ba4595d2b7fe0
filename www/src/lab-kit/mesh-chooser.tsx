import { createRef } from 'preact';
import type { Triangles } from '../scene/index.js';
import type { LabFrame } from './lab.js';
import { mount } from './mount.js';

/** A glTF may be chosen together with its buffers. */
const ACCEPTED = '.obj,.stl,.ply,.glb,.gltf,.bin';

/** A button that reads a mesh file. A file that cannot be read, or taken, shows as the figure's error. */
export function addMeshChooser(
  frame: LabFrame,
  button: { id: string; label: string },
  take: (mesh: Triangles, fileName: string) => void,
): void {
  const chooser = createRef<HTMLInputElement>();
  async function read(chosen: File[]): Promise<void> {
    const file = chosen.find(({ name }) => !/\.bin$/i.test(name)) ?? chosen.at(0);
    if (!file) return;
    const files = new Map(chosen.filter((other) => other !== file).map((other) => [other.name, other]));
    const { loadMesh } = await import('../formats/index.js');
    take(await loadMesh(file, { name: file.name, files, signal: frame.signal }), file.name);
  }
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    read([...(input.files ?? [])]).catch((error) => frame.fail(error));
    input.value = '';
  };
  mount(frame, 'hud', <input type="file" accept={ACCEPTED} multiple hidden ref={chooser} onChange={onChange} />);
  frame.controls.button({ ...button, onPress: () => chooser.current?.click() });
}
