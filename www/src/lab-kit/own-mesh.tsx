/** Puts the reader's own mesh in the scene, from a file chooser or a drop. It is then saved and shared with it. */

import { createRef } from 'preact';
import { addScaled, distance, mix } from '../math/vector.js';
import { messageOf } from '../platform/message.js';
import { embedMeshes } from '../scene/embed.js';
import type { Scene, SceneMesh } from '../scene/index.js';
import type { LabFrame } from './lab.js';
import { mount } from './mount.js';

const MESH_NAME = /\.(obj|stl|ply|gltf|glb)$/i;

export interface OwnMeshListener {
  reading(name: string): void;
  taken?(): void;
  refused(message: string): void;
}

/** Where a file's mesh is shown, and how long its diagonal is made. */
const STAND = { middle: [0, 2, 0], diagonal: 6 };

/** The scene with this mesh in place of its others. */
function onStand(scene: Scene, fileName: string, mesh: SceneMesh): Scene {
  const { min, max } = mesh.mesh.bounds;
  const scale = STAND.diagonal / (distance(min, max) || 1);
  const at = addScaled(STAND.middle, mix(min, max, 0.5), -scale);
  const others = ['mesh', 'meshdata'].flatMap((kind) => scene.items.filter((item) => item.kind === kind));
  const cleared = others.reduce((rest, { name }) => rest.remove(name), scene);
  const name = cleared.freeName(fileName);
  return embedMeshes(cleared.add('mesh', name, { src: name, at, scale }), () => mesh);
}

/** `label` is what a screen reader calls the file chooser. */
export function offerOwnMesh(frame: LabFrame, label: string, listener: OwnMeshListener): void {
  let latest = new AbortController();

  async function take(files: File[]): Promise<void> {
    const file = files.find(({ name }) => MESH_NAME.test(name)) ?? files[0];
    const offer = new CustomEvent('hitlab-files', {
      detail: { files },
      bubbles: true,
      composed: true,
      cancelable: true,
    });
    // The playground imports them itself.
    if (!file || !frame.panel.dispatchEvent(offer)) return;
    latest.abort();
    latest = new AbortController();
    const { signal } = latest;
    listener.reading(file.name);
    try {
      const { loadMeshInBackground } = await import('../formats/background.js');
      const companions = new Map(files.filter((other) => other !== file).map((other) => [other.name, other]));
      const loaded = await loadMeshInBackground(file, { name: file.name, files: companions, signal });
      const scene = onStand(frame.live.scene, file.name, loaded);
      loaded.mesh.dispose();
      if (signal.aborted) return;
      frame.edit(scene);
      listener.taken?.();
    } catch (error) {
      if (!signal.aborted) listener.refused(messageOf(error));
    }
  }

  const input = createRef<HTMLInputElement>();
  const onChoose = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    void take([...(currentTarget.files ?? [])]);
    currentTarget.value = '';
  };
  mount(frame, 'hud', <input ref={input} type="file" multiple hidden aria-label={label} onChange={onChoose} />);
  frame.controls.button({ id: 'file', label: 'Use my own mesh…', onPress: () => input.current?.click() });

  const onDrag = (event: Event) => {
    const { dataTransfer } = event as DragEvent;
    if (!dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') void take([...dataTransfer.files]);
  };
  const figure = input.current?.getRootNode();
  for (const type of ['dragover', 'drop']) figure?.addEventListener(type, onDrag, { signal: frame.signal });
  frame.signal.addEventListener('abort', () => latest.abort());
}
