import { useState } from 'preact/hooks';
import type { Item } from '../../scene/index.js';
import { count } from '../state/rounding.js';
import { useApp } from '../ui/context.js';
import { Icon, iconOfKind } from '../ui/icons.js';
import { Inspector } from './inspector.js';

/** In a scene with more things than this, they are found by name. */
const MAX_CHIPS = 24;

export function SelectionPanel() {
  const { playground } = useApp();
  const scene = playground.scene.value;
  const selection = playground.selection.value;
  const item = selection === null ? undefined : scene.get(selection);
  return (
    <div class="panel selection">
      <Things items={scene.items} selection={selection} />
      {item ? (
        <Inspector key={item.name} item={item} />
      ) : (
        <p class="empty">Choose one, here or in the picture, to set its numbers.</p>
      )}
    </div>
  );
}

function Things({ items, selection }: { items: readonly Item[]; selection: string | null }) {
  const { playground } = useApp();
  const [search, setSearch] = useState('');
  const crowded = items.length > MAX_CHIPS;
  const matches =
    crowded && search ? items.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase())) : items;
  const highlight = (names: string[]) => Object.assign(playground.figure, { highlight: names });

  return (
    <>
      {crowded && (
        <input
          type="search"
          class="input"
          aria-label="Find by name"
          placeholder={`Find among ${count(items.length, 'thing')}`}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      <ul class="things" aria-label="Things in the scene" onPointerLeave={() => highlight([])}>
        {matches.slice(0, crowded ? MAX_CHIPS / 2 : undefined).map(({ kind, name }) => (
          <li key={name}>
            <button
              type="button"
              aria-pressed={name === selection}
              onClick={() => playground.select(name === selection ? null : name)}
              onPointerEnter={() => highlight([name])}
            >
              <Icon name={iconOfKind(kind)} />
              <span>{name || kind}</span>
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
