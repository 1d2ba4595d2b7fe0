import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button, type ButtonProps } from './button.js';
import { Icon, type IconName } from './icons.js';

export interface MenuEntry {
  label: string;
  icon?: IconName;
  tip?: string;
  /** Makes it a switch, which leaves the menu open. */
  checked?: boolean;
  /** Draws a line above it. */
  startsGroup?: boolean;
  run(): void;
}

interface MenuProps extends Pick<ButtonProps, 'label' | 'icon' | 'iconOnly' | 'look'> {
  /** The side of the button that the list lines up with. */
  align?: 'start' | 'end';
  /** Called while the menu is open, so that switches show their present state. */
  entries(): readonly MenuEntry[];
}

/** A button that opens a list of commands, with the keys of the ARIA menu button pattern. */
export function Menu({ align = 'start', entries, ...button }: MenuProps) {
  const open = useSignal(false);
  /** Counts choices. The figure's switches are not signals, so this is what draws the list again. */
  const choices = useSignal(0);
  void choices.value;
  const root = useRef<HTMLDivElement>(null);
  const items = () => [...(root.current?.querySelectorAll<HTMLElement>('[role^=menuitem]') ?? [])];

  useLayoutEffect(() => {
    if (!open.value) return undefined;
    items()[0]?.focus();
    const closeIfOutside = ({ target }: Event) => {
      if (!root.current?.contains(target as Node)) open.value = false;
    };
    addEventListener('pointerdown', closeIfOutside, true);
    return () => removeEventListener('pointerdown', closeIfOutside, true);
  }, [open.value]);

  const close = () => {
    open.value = false;
    root.current?.querySelector('button')?.focus();
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const all = items();
    const at = all.indexOf(event.target as HTMLElement);
    const next = { ArrowDown: (at + 1) % all.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) all.at(next)?.focus();
    if (event.key === 'Escape' || event.key === 'Tab') close();
    if (next !== undefined || event.key === 'Escape') event.preventDefault();
  };

  const choose = ({ checked, run }: MenuEntry) => {
    if (checked === undefined) close();
    run();
    choices.value++;
  };

  return (
    <div class="menu" ref={root}>
      <Button
        {...button}
        expanded={open.value}
        onPress={() => {
          open.value = !open.value;
        }}
      />
      {open.value && (
        <div class={`menu-list ${align}`} role="menu" aria-label={button.label} onKeyDown={onKeyDown}>
          {entries().map((entry) => (
            <MenuItem key={entry.label} entry={entry} onChoose={() => choose(entry)} />
          ))}
        </div>
      )}
    </div>
  );
}

function MenuItem({ entry, onChoose }: { entry: MenuEntry; onChoose(): void }) {
  const { label, tip, checked, startsGroup } = entry;
  const icon = checked ? 'check' : entry.icon;
  const role =
    checked === undefined
      ? ({ role: 'menuitem' } as const)
      : ({ role: 'menuitemcheckbox', 'aria-checked': checked } as const);
  return (
    <>
      {startsGroup && <hr />}
      <button type="button" {...role} tabIndex={-1} title={tip} onClick={onChoose}>
        {icon ? <Icon name={icon} /> : <span class="icon" />}
        {label}
      </button>
    </>
  );
}
