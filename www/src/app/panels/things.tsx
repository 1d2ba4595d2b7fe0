import { useSignal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { counted } from '../../lab-kit/words.js';
import { type Item, KINDS } from '../../scene/index.js';
import { groupNameOf } from '../../scene/kinds.js';
import { useApp } from '../ui/context.js';
import { Icon, iconOfKind } from '../ui/icons.js';

/** In a scene with more things than this, they are listed in rows and found by name. */
const MAX_CHIPS = 24;
/** In pixels. Only the rows that are in view are drawn. */
const ROW_HEIGHT = 28;
const ROWS_IN_VIEW = 4.5;
const SPARE_ROWS = 12;

const heightOf = (rows: number) => `${rows * ROW_HEIGHT}px`;

interface ListProps {
  items: readonly Item[];
  selection: string | null;
}

/** What is in the scene, to choose from. A group's bodies show while it or one of them is selected. */
export function Things({ items, selection }: ListProps) {
  const { playground } = useApp();
  const search = useSignal('');
  const sizes = useMemo(() => sizesOfGroups(items), [items]);
  const isSearchable = items.length > MAX_CHIPS || sizes.size > 0;
  const words = isSearchable ? folded(search.value).split(/\s+/).filter(Boolean) : [];

  const loose = items.filter((item) => groupNameOf(item) === undefined);
  const isCrowded = loose.length > MAX_CHIPS;
  const selected = items.find(({ name }) => name === selection);
  const openGroup = selected?.kind === 'group' ? selected.name : selected && groupNameOf(selected);
  // Among many bodies, the few other lines stay at hand.
  const isAtHand = ({ kind }: Item) => KINDS[kind].role !== 'body' && kind !== 'meshdata';
  const chips = isCrowded ? loose.filter(isAtHand).slice(0, MAX_CHIPS / 2) : loose;
  const isListed = (item: Item) => {
    if (words.length > 0) return words.every((word) => folded(item.name || item.kind).includes(word));
    return groupNameOf(item) === openGroup && !chips.includes(item);
  };
  const rows = items.filter(isListed);

  return (
    <div class="thing-lists" onPointerLeave={() => Object.assign(playground.figure, { highlight: [] })}>
      {isSearchable && (
        <input
          type="search"
          class="input"
          aria-label="Find by name"
          placeholder={`Find among ${counted(items.length, 'thing')}`}
          value={search.value}
          onInput={(event) => {
            search.value = event.currentTarget.value;
          }}
          onKeyDown={(event) => event.key === 'Enter' && rows[0] && playground.select(rows[0].name)}
        />
      )}
      {words.length === 0 && chips.length > 0 && (
        <ul class="things" aria-label="Things in the scene">
          {chips.map((item) => (
            <li key={item.name}>
              <Thing item={item} selection={selection} note={sizes.get(item.name)?.toLocaleString('en')} />
            </li>
          ))}
        </ul>
      )}
      {rows.length > 0 && (
        <Rows key={`${search.value}\n${words.length === 0 && openGroup}`} items={rows} selection={selection} />
      )}
      {words.length > 0 && (
        <p class="muted found" role="status">
          {rows.length === 0 ? 'No name has that in it.' : `Found ${counted(rows.length, 'thing')}.`}
        </p>
      )}
    </div>
  );
}

function Rows({ items, selection }: ListProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const scrolled = useSignal(0);
  const selectedRow = items.findIndex(({ name }) => name === selection);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || selectedRow < 0) return;
    const above = selectedRow * ROW_HEIGHT - element.scrollTop;
    if (above >= 0 && above + ROW_HEIGHT <= element.clientHeight) return;
    element.scrollTop = (selectedRow - 2) * ROW_HEIGHT;
    scrolled.value = element.scrollTop;
  }, [selectedRow]);

  const first = Math.max(0, Math.floor(scrolled.value / ROW_HEIGHT) - SPARE_ROWS);
  const shown = items.slice(first, first + ROWS_IN_VIEW + 2 * SPARE_ROWS);
  return (
    <div
      ref={scroller}
      class="thing-rows"
      style={{ maxHeight: heightOf(ROWS_IN_VIEW) }}
      onScroll={(event) => {
        scrolled.value = event.currentTarget.scrollTop;
      }}
    >
      <ul class="things" aria-label="Things in the scene" style={{ height: heightOf(items.length) }}>
        {shown.map((item, at) => (
          <li
            key={item.name}
            aria-posinset={first + at + 1}
            aria-setsize={items.length}
            style={{ top: heightOf(first + at), height: heightOf(1) }}
          >
            <Thing item={item} selection={selection} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function Thing({ item: { kind, name }, selection, note }: { item: Item; selection: string | null; note?: string }) {
  const { playground } = useApp();
  return (
    <button
      type="button"
      aria-pressed={name === selection}
      onClick={() => playground.select(name === selection ? null : name)}
      onPointerEnter={() => Object.assign(playground.figure, { highlight: [name] })}
    >
      <Icon name={iconOfKind(kind)} />
      <span>{name || kind}</span>
      {note && <small aria-hidden="true">{note}</small>}
    </button>
  );
}

function sizesOfGroups(items: readonly Item[]): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const group of items.map(groupNameOf)) if (group !== undefined) sizes.set(group, (sizes.get(group) ?? 0) + 1);
  return sizes;
}

/** Without case or accents. */
function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}
