import { useApp } from '../ui/context.js';
import { Properties } from './properties.js';
import { Things } from './things.js';

export function SelectionPanel() {
  const { playground } = useApp();
  const scene = playground.scene.value;
  const selection = playground.selection.value;
  const item = selection === null ? undefined : scene.get(selection);
  return (
    <div class="panel selection">
      <Things items={scene.items} selection={selection} />
      {item ? (
        <Properties key={item.name} item={item} />
      ) : (
        <p class="empty">Choose one, here or in the picture, to set its numbers.</p>
      )}
    </div>
  );
}
