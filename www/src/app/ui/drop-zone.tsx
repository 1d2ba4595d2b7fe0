import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { useApp } from './context.js';
import { Icon } from './icons.js';

/** Takes files dropped anywhere on the page. */
export function DropZone() {
  const { importer } = useApp();
  const over = useSignal(false);

  useLayoutEffect(() => {
    // Entering a child comes before leaving its parent, so the count is 0 only outside the page.
    let entered = 0;
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      // Otherwise the editor would paste the file's text.
      event.stopPropagation();
      if (event.type === 'dragenter') entered++;
      if (event.type === 'dragleave') entered = Math.max(0, entered - 1);
      if (event.type === 'drop') {
        entered = 0;
        importer.take([...event.dataTransfer.files]);
      }
      over.value = entered > 0;
    };
    const listening = new AbortController();
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, onDrag, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, [importer]);

  if (!over.value) return null;
  return (
    <div class="drop-zone">
      <div>
        <Icon name="import" />
        <strong>Drop a mesh or a scene</strong>
        <span class="muted">OBJ, STL, PLY, glTF, .hitlab or .py. Files stay on your device.</span>
      </div>
    </div>
  );
}
