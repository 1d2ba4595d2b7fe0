import { deleteSelection, duplicateSelection, frameSelection } from './state/commands.js';
import type { App } from './ui/context.js';

/** A key that works anywhere on the page. */
export interface Shortcut {
  /** `Ctrl` stands for ⌘ too. The first is the one that is shown. */
  keys: readonly string[];
  does: string;
  /** Whether it also works in the scene text and the fields. */
  whileTyping?: boolean;
  /** It works only while the focus is on the picture or on what chooses the selection, and not on any other control. */
  destructive?: boolean;
  run(app: App): void;
}

const gizmo = (key: string, mode: 'move' | 'rotate' | 'scale'): Shortcut => ({
  keys: [key],
  does: `Show the ${mode} gizmo`,
  run: ({ playground }) => playground.setTools({ gizmoMode: mode }),
});

export const SHORTCUTS: readonly Shortcut[] = [
  { keys: ['Ctrl+Z'], does: 'Undo', whileTyping: true, run: ({ playground }) => playground.undo() },
  { keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], does: 'Redo', whileTyping: true, run: ({ playground }) => playground.redo() },
  {
    keys: ['Ctrl+O'],
    does: 'Open a scene or import a mesh',
    whileTyping: true,
    run: ({ importer }) => importer.choose(),
  },
  { keys: ['Ctrl+S'], does: 'Save to a file', whileTyping: true, run: ({ documents }) => documents.saveToFile() },
  { keys: ['Ctrl+D'], does: 'Duplicate the selection', run: ({ playground }) => duplicateSelection(playground) },
  {
    keys: ['Delete', 'Backspace'],
    does: 'Delete the selection',
    destructive: true,
    run: ({ playground }) => deleteSelection(playground),
  },
  { keys: ['Escape'], does: 'Cancel a drag, or select nothing', run: ({ playground }) => playground.select(null) },
  { keys: ['F'], does: 'Frame the selection, or everything', run: ({ playground }) => frameSelection(playground) },
  gizmo('1', 'move'),
  gizmo('2', 'rotate'),
  gizmo('3', 'scale'),
  { keys: ['?'], does: 'List the keys', run: ({ playground }) => playground.openDialog('keys') },
];

/** The picture and its handles, the list of things, and the menus and tools that make and move them. */
const ABOUT_SELECTION =
  'body, [role=application], [data-handle], .things button, [aria-haspopup], :is(.drag-tools, .properties-head) button';

function nameOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  if (!ctrlKey && !metaKey) return key.length === 1 ? key.toUpperCase() : key;
  // On a keyboard with no Latin letters, the key's place stands for the letter.
  const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace('Key', '');
  return `Ctrl+${shiftKey ? 'Shift+' : ''}${letter}`;
}

export function listenForShortcuts(app: App): void {
  const { dialog, dragging } = app.playground;
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.altKey || dialog.value || dragging.value) return;
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(nameOf(event)));
    const [target] = event.composedPath();
    const isTyping =
      target instanceof HTMLElement &&
      (target.isContentEditable ||
        target.matches('input[type=text], input[type=search], input[type=number], textarea, select'));
    if (!shortcut || (isTyping && !shortcut.whileTyping)) return;
    if (shortcut.destructive && target instanceof Element && !target.matches(ABOUT_SELECTION)) return;
    event.preventDefault();
    shortcut.run(app);
  });
}
