import { KINDS } from '../../scene/index.js';
import { DIALOGS } from '../dialogs/index.js';
import logo from '../icon.svg';
import { labelOf } from '../panels/labels.js';
import { addCharacter } from '../state/character.js';
import { addableKinds, addThing } from '../state/commands.js';
import { BLANK_SCENE } from '../state/opening-scene.js';
import { keepTheme, toggleTheme } from '../state/theme.js';
import { Button } from './button.js';
import { isCompact, useApp } from './context.js';
import { Icon, iconOfKind } from './icons.js';
import { Menu, type MenuEntry } from './menu.js';

export function TopBar() {
  const { playground, documents, importer, inspector } = useApp();
  const { canUndo, canRedo } = playground.steps.value;
  const compact = isCompact.value;
  const guest = playground.guest.value;

  const kinds = addableKinds(playground.drawingLab.value);
  const things: MenuEntry[] = kinds.map((kind, index) => ({
    label: labelOf(kind),
    icon: iconOfKind(kind),
    tip: KINDS[kind].help,
    startsGroup: index > 0 && KINDS[kind].role !== KINDS[kinds[index - 1]].role,
    run: () => addThing(playground, kind),
  }));
  if (!inspector && !playground.drawingLab.value) {
    const afterBodies = kinds.findIndex((kind) => KINDS[kind].role !== 'body');
    things.splice(afterBodies, 0, {
      label: 'Character',
      icon: 'character',
      tip: 'A player who can walk through this scene',
      run: () => addCharacter(playground),
    });
  }
  const dialogs = (place: 'bar' | 'menu'): MenuEntry[] =>
    DIALOGS.filter((dialog) => dialog.place === place && !(inspector && dialog.needsOwnPage)).map(
      ({ id, title, icon }) => ({
        label: title,
        icon,
        run: () => playground.openDialog(id),
      }),
    );
  const inBar: MenuEntry[] = [
    { label: 'Open', icon: 'open', tip: 'Open a scene or a script (Ctrl+O)', run: importer.choose },
    {
      label: 'Save',
      icon: 'save',
      tip: 'Save what is showing as one file, with its meshes (Ctrl+S)',
      run: () => documents.saveToFile(),
    },
    ...dialogs('bar'),
  ];
  const switchTheme = () => {
    toggleTheme();
    if (!inspector) keepTheme();
  };
  const inMenu: MenuEntry[] = [
    { label: 'New scene', icon: 'file', startsGroup: compact, run: () => documents.start({ text: BLANK_SCENE }) },
    ...(guest ? [{ label: 'Copy to my scene', icon: 'duplicate' as const, run: () => documents.copyToOwn() }] : []),
    ...dialogs('menu'),
    { label: 'Switch light and dark', icon: 'theme', run: switchTheme },
  ];

  return (
    <header class="top-bar">
      <h1 class="brand">
        <img src={logo} alt="" width="22" height="22" />
        <span>hitlab{inspector && <small> inspector</small>}</span>
      </h1>
      {things.length > 0 && <Menu label="Add" icon="add" look="primary" entries={() => things} />}
      <Button
        label="Import"
        icon="import"
        iconOnly={compact}
        tip="Import an OBJ, STL, PLY or glTF mesh"
        onPress={importer.choose}
      />
      <span class="divider" />
      <Button
        label="Undo"
        icon="undo"
        iconOnly
        tip="Undo (Ctrl+Z)"
        disabled={!canUndo}
        onPress={() => playground.undo()}
      />
      <Button
        label="Redo"
        icon="redo"
        iconOnly
        tip="Redo (Ctrl+Shift+Z)"
        disabled={!canRedo}
        onPress={() => playground.redo()}
      />
      <span class="spacer" />
      {!inspector && <SaveStatus />}
      {inspector?.hasLeftTimeline.value && (
        <Button label="Back to the timeline" icon="clock" iconOnly={compact} onPress={() => inspector.showTimeline()} />
      )}
      {!compact && inBar.map(({ run, ...entry }) => <Button key={entry.label} {...entry} onPress={run} />)}
      <Menu label="More" icon="more" iconOnly align="end" entries={() => (compact ? [...inBar, ...inMenu] : inMenu)} />
      {inspector && (
        <Button
          label="Back to the game"
          icon="close"
          iconOnly={compact}
          look="outlined"
          tip="Close the inspector (Esc)"
          onPress={() => inspector.close()}
        />
      )}
    </header>
  );
}

function SaveStatus() {
  const { playground } = useApp();
  const { kind } = playground.workspace.session.store.state.value;
  if (kind === 'idle' || (playground.work.value.given && kind !== 'failed')) return null;
  return (
    <span class={`save-status ${kind}`}>
      <Icon name={kind === 'failed' ? 'warning' : 'check'} />
      <span>{{ saving: 'Saving…', saved: 'Kept in this browser', failed: 'Not saved' }[kind]}</span>
    </span>
  );
}
