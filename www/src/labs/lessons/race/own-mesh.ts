/** Takes the reader's own mesh, from a file chooser or a drop on the figure. */

import { make } from '../../../element/dom.js';
import type { LabFrame } from '../../../lab-kit/lab.js';
import type { SceneMesh } from '../../../scene/index.js';

const MESH_NAME = /\.(obj|stl|ply|gltf|glb)$/i;

export interface OwnMeshListener {
  reading(name: string): void;
  /** The mesh is the listener's to dispose. */
  loaded(name: string, mesh: SceneMesh): void;
  refused(message: string): void;
}

export function offerOwnMesh(frame: LabFrame, listener: OwnMeshListener): void {
  let latest = new AbortController();

  async function take(files: File[]): Promise<void> {
    const file = files.find(({ name }) => MESH_NAME.test(name)) ?? files[0];
    if (!file) return;
    latest.abort();
    latest = new AbortController();
    const { signal } = latest;
    listener.reading(file.name);
    try {
      const { loadMeshInBackground } = await import('../../../formats/background.js');
      const companions = new Map(files.filter((other) => other !== file).map((other) => [other.name, other]));
      const loaded = await loadMeshInBackground(file, { name: file.name, files: companions, signal });
      if (signal.aborted) loaded.mesh.dispose();
      else listener.loaded(file.name, loaded);
    } catch (error) {
      if (!signal.aborted) listener.refused(error instanceof Error ? error.message : String(error));
    }
  }

  const input = make('input', { type: 'file', multiple: '', hidden: '', 'aria-label': 'A mesh to race on' });
  input.onchange = () => {
    void take([...(input.files ?? [])]);
    input.value = '';
  };
  frame.panel.append(input);
  frame.controls.button({ id: 'file', label: 'Use my own mesh…', onPress: () => input.click() });

  const onDrag = (event: Event) => {
    const { dataTransfer } = event as DragEvent;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') void take([...dataTransfer.files]);
  };
  const figure = frame.panel.getRootNode();
  for (const type of ['dragover', 'drop']) figure.addEventListener(type, onDrag, { signal: frame.signal });
  frame.signal.addEventListener('abort', () => latest.abort());
}
