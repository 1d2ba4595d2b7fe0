import { useLayoutEffect, useRef } from 'preact/hooks';
import { hasResult, type RecordedCall } from '../../inspect/recording/calls.js';
import { counted } from '../words.js';
import { summaryOf, titleOf } from './call-words.js';
import type { TimelineState } from './state.js';

/** The list shows this many rows on each side of the open one. */
const REACH = 60;
/** More changes in a row than this are folded into one row. */
const MAX_UNFOLDED = 3;

/** One call, or a run of changes. */
interface Row {
  index: number;
  count: number;
}

/** A run opens up when one of its changes is open. Those with a landmark stay out of any run. */
function rowsOf(calls: readonly RecordedCall[], open: number, marked: ReadonlySet<number>): Row[] {
  const rows: Row[] = [];
  const folds = (index: number) => index < calls.length && !hasResult(calls[index]) && !marked.has(index);
  for (let index = 0; index < calls.length; ) {
    let end = index + 1;
    while (folds(index) && folds(end)) end++;
    if (end - index > MAX_UNFOLDED && (open < index || open >= end)) rows.push({ index, count: end - index });
    else for (let each = index; each < end; each++) rows.push({ index: each, count: 1 });
    index = end;
  }
  return rows;
}

/** The calls of the frame that shows. */
export function CallList({ state }: { state: TimelineState }) {
  const list = useRef<HTMLOListElement>(null);
  const calls = state.calls.value;
  const open = state.index.value;
  const kinds = new Map(state.landmarksOfFrame.value.map(({ index, kind }) => [index, kind]));
  const rows = rowsOf(calls, open, new Set(kinds.keys()));
  const middle = rows.findIndex(({ index }) => index === open);
  const shown = rows.slice(Math.max(middle - REACH, 0), middle + REACH);
  const before = rows[middle - REACH - 1];
  const after = rows[middle + REACH];

  // `scrollIntoView` would move the page too.
  useLayoutEffect(() => {
    const box = list.current;
    const row = box?.querySelector<HTMLElement>('[aria-current=true]');
    if (box && row)
      box.scrollTop = Math.min(
        row.offsetTop,
        Math.max(box.scrollTop, row.offsetTop + row.offsetHeight - box.clientHeight),
      );
  }, [calls, open]);

  const rowOf = (index: number, mark: string, title: string, text: string) => (
    <li key={index}>
      <button type="button" aria-current={index === open} onClick={() => state.goTo(state.frame.value, index)}>
        <i class={`landmark ${mark}`} /> <code>{title}</code> <span>{text}</span>
      </button>
    </li>
  );
  return (
    <ol class="calls" ref={list} aria-label="The calls of this frame">
      {before && rowOf(before.index, 'none', '…', `${counted(shown[0].index, 'call')} before`)}
      {shown.map(({ index, count }) => {
        if (count > 1) return rowOf(index, 'none', '…', counted(count, 'change'));
        const { text, found } = summaryOf(calls[index], state.playback);
        const mark = kinds.get(index) ?? (found === undefined ? 'none' : found ? 'found' : 'empty');
        return rowOf(index, mark, titleOf(calls[index]), text);
      })}
      {after && rowOf(after.index, 'none', '…', `${counted(calls.length - after.index, 'call')} after`)}
      {calls.length === 0 && <li class="quiet">Nothing happened in this frame.</li>}
    </ol>
  );
}
