import { didYouMean } from '../scene/index.js';
import type { Control, ControlOptions } from './lab.js';

type Setting = string | number | boolean;

const SWITCH = { on: true, off: false };

/** The `settings` attribute, such as `t=2.5 grown=off`: the values of a lab's controls that are not the usual ones. */
export class Settings {
  private readonly written: Map<string, string>;
  private readonly controls = new Map<string, { control: Control<Setting>; usual: Setting }>();
  private readonly problems: string[] = [];

  constructor(words: readonly string[]) {
    this.written = new Map(words.map((word) => [word.split('=')[0], word.split('=')[1] ?? 'on']));
  }

  addSlider(control: Control<number>, options: ControlOptions<number>, [min, max]: [number, number]): void {
    const read = (text: string) => (text && Number(text) >= min && Number(text) <= max ? Number(text) : undefined);
    this.add(control, options, read, `a number from ${min} to ${max}`);
  }

  addToggle(control: Control<boolean>, options: ControlOptions<boolean>): void {
    this.add(control, options, (text) => Object.entries(SWITCH).find(([word]) => word === text)?.[1], 'on or off');
  }

  addChoice<Value extends string>(control: Control<Value>, options: ControlOptions<Value>, values: Value[]): void {
    this.add(control, options, (text) => values.find((value) => value === text), `one of ${values.join(', ')}`);
  }

  /** What was written and could not be used, once the lab has made its controls. */
  get problem(): string | undefined {
    const ids = [...this.controls.keys()];
    const unknown = [...this.written.keys()].find((id) => !ids.includes(id));
    if (unknown === undefined) return this.problems[0];
    const advice = didYouMean(unknown, ids) || (ids.length > 0 ? `; use one of: ${ids.join(', ')}` : '.');
    return `This lab has no setting "${unknown}"${advice}`;
  }

  /** The attribute that would bring the controls back as they are now. */
  get text(): string | undefined {
    const changed = [...this.controls].filter(([, { control, usual }]) => control.value !== usual);
    const spell = (value: Setting) => (typeof value === 'boolean' ? (value ? 'on' : 'off') : value);
    return changed.map(([id, { control }]) => `${id}=${spell(control.value)}`).join(' ') || undefined;
  }

  private add<Value extends Setting>(
    control: Control<Value>,
    { id, value: usual, shared = true }: ControlOptions<Value>,
    read: (text: string) => Value | undefined,
    expected: string,
  ): void {
    if (!shared) return;
    this.controls.set(id, { control, usual });
    const text = this.written.get(id);
    if (text === undefined) return;
    const value = read(text);
    if (value === undefined) this.problems.push(`The setting "${id}" must be ${expected}, not "${text}".`);
    else control.value = value;
  }
}
