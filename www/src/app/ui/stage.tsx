import { useComputed, useSignal } from '@preact/signals';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { GizmoMode, Overlays } from '../../element/api.js';
import { playScene } from '../state/character.js';
import { frameSelection, keepView } from '../state/commands.js';
import { VerdictCard } from '../tools/why/verdicts.js';
import { Button } from './button.js';
import { isCompact, useApp } from './context.js';
import { Menu, type MenuEntry } from './menu.js';
import { NoticeList } from './notice-list.js';

const GIZMOS: Record<GizmoMode, string> = { move: 'Move', rotate: 'Rotate', scale: 'Scale' };

const OVERLAYS: Record<keyof Overlays, string> = {
  grid: 'Grid',
  axes: 'Axes',
  labels: 'Numbers',
  names: 'Names',
  normals: 'Normals',
  gaps: 'Gaps of misses',
  contacts: 'Contacts',
  bounds: 'Bounds',
};

/** These lines put controls along the bottom of the picture. */
const CONTROL_KINDS = ['slider', 'clock', 'stage'];

const cameByKey = () => document.querySelector(':focus-visible') !== null;

/** The picture, and what floats over it. */
export function Stage() {
  const { playground, inspector } = useApp();
  const lab = playground.lab.value;
  const is3d = !playground.drawingLab.value;
  const hasControls = useComputed(() => playground.scene.value.items.some(({ kind }) => CONTROL_KINDS.includes(kind)));
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(playground.figure), [playground]);
  // A game's keys go to the picture, and so should a reader who has come by keyboard.
  useLayoutEffect(() => {
    if (lab) playground.figure.focus({ preventScroll: true, focusVisible: cameByKey() });
  }, [playground, lab]);
  return (
    <main class={`stage ${hasControls.value ? 'has-controls' : ''}`}>
      <div class="picture" ref={holder} />
      {is3d && <DragTools />}
      {is3d && <ViewTools />}
      {is3d && !inspector && <Hint />}
      {is3d && <VerdictCard />}
      <NoticeList />
    </main>
  );
}

function DragTools() {
  const { playground } = useApp();
  const { gizmoMode, snap, collide } = playground.tools.value;
  const compact = isCompact.value;
  return (
    <fieldset class="floating drag-tools" aria-label="Dragging">
      {(Object.keys(GIZMOS) as GizmoMode[]).map((mode, index) => (
        <Button
          key={mode}
          label={GIZMOS[mode]}
          icon={mode === 'move' ? 'translate' : mode}
          iconOnly
          tip={`${GIZMOS[mode]} the selection (${index + 1})`}
          pressed={gizmoMode === mode}
          onPress={() => playground.setTools({ gizmoMode: mode })}
        />
      ))}
      <span class="divider" />
      <Button
        label="Snap"
        icon="snap"
        iconOnly={compact}
        tip="Drag by round steps. Holding Ctrl does the opposite."
        pressed={snap}
        onPress={() => playground.setTools({ snap: !snap })}
      />
      <Button
        label="Collision"
        icon="collide"
        iconOnly={compact}
        tip="Drag with collision: a body slides along the others"
        pressed={collide}
        onPress={() => playground.setTools({ collide: !collide })}
      />
    </fieldset>
  );
}

function ViewTools() {
  const { playground, inspector } = useApp();
  const { figure } = playground;
  const entries = (): MenuEntry[] => [
    { label: "Go to the scene's camera", icon: 'camera', run: () => figure.resetView() },
    { label: 'Keep this view in the scene', icon: 'save', run: () => keepView(playground) },
    {
      label: 'Orthographic',
      startsGroup: true,
      checked: figure.orthographic,
      run: () => Object.assign(figure, { orthographic: !figure.orthographic }),
    },
    ...(Object.keys(OVERLAYS) as (keyof Overlays)[]).map((overlay, index) => ({
      label: OVERLAYS[overlay],
      startsGroup: index === 0,
      checked: figure.overlays[overlay],
      run: () => Object.assign(figure, { overlays: { [overlay]: !figure.overlays[overlay] } }),
    })),
  ];
  return (
    <div class="floating view-tools">
      {!inspector && (
        <Button
          label="Play"
          icon="play"
          iconOnly
          tip="Play this scene: walk its character, or roll a marble if it has none"
          onPress={() => playScene(playground)}
        />
      )}
      <Button
        label="Frame"
        icon="frame"
        iconOnly
        tip="Frame the selection, or everything (F)"
        onPress={() => frameSelection(playground)}
      />
      <Menu label="View" icon="eye" iconOnly align="end" entries={entries} />
    </div>
  );
}

/** One line, until the reader has changed something. */
function Hint() {
  const { playground } = useApp();
  const compact = isCompact.value;
  const needed = useSignal(!playground.steps.value.canUndo);
  useEffect(() => {
    const first = playground.own.value;
    return playground.own.subscribe((now) => {
      if (now !== first) needed.value = false;
    });
  }, [playground]);
  if (!needed.value) return null;
  return (
    <p class="hint">
      Drag a <span class="hint-dot">dot</span> or a shape{compact ? '' : ', or drop a mesh file here'}.
    </p>
  );
}
