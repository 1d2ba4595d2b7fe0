import { allows, make, setHidden, setText } from '../element/dom.js';
import { clamp } from '../math/vector.js';
import type { Palette } from '../render/display-list.js';
import { formatNumber } from '../render/numbers.js';
import { toHex } from '../render/palette.js';
import type {
  ChoiceOptions,
  Control,
  ControlOptions,
  Controls,
  LiveValue,
  SliderOptions,
  StepsOptions,
} from './lab.js';
import type { Settings } from './settings.js';

interface Row {
  id: string;
  element: HTMLElement;
  control: Omit<Control<never>, 'value'> & { value?: LiveValue };
  /** Makes the page agree with the control. */
  show(palette: Palette): void;
}

let groupCount = 0;

/** A lab's controls. Each is a plain object, which the page follows at the next frame. */
export class ControlBar implements Controls {
  readonly element = make('div', { class: 'controls', part: 'controls', hidden: '' });
  private readonly rows: Row[] = [];
  private readonly stepControls: Control<number>[] = [];

  constructor(
    private readonly host: {
      redraw(): void;
      /** Runs a lab's own code. */
      guarded(work: () => void): void;
      /** From 0, if the author chose one. */
      startingStep(): number | undefined;
    },
    private readonly settings: Settings,
  ) {
    // Some hosts turn the page on an arrow, which here belongs to a slider.
    this.element.addEventListener(
      'keydown',
      (event) => /^(Arrow|Page|Home|End)/.test(event.key) && event.stopPropagation(),
    );
  }

  slider(options: SliderOptions) {
    const { label, value, min, max, step = (max - min) / 100, color = 'query' } = options;
    const format = options.format ?? ((now: number) => formatNumber(now, Number.isInteger(step) ? 0 : undefined));
    const control = this.watched({ label, value, min, max, hidden: false, disabled: false });
    this.settings.addSlider(control, options, [min, max]);
    const [name, input, output] = [
      make('span'),
      make('input', { type: 'range', step: String(step) }),
      make('span', { class: 'amount', 'aria-hidden': 'true' }),
    ];
    input.oninput = () => this.change(control, options, input.valueAsNumber);
    return this.add(options.id, control, make('label', { class: 'slider' }, name, input, output), (palette) => {
      setText(name, control.label);
      setText(output, format(control.value));
      showRange(input, control, format(control.value));
      input.style.setProperty('--accent', toHex(color, palette));
    });
  }

  toggle(options: ControlOptions<boolean>) {
    const control = this.watched({ label: options.label, value: options.value, hidden: false, disabled: false });
    this.settings.addToggle(control, options);
    const [name, input] = [make('span'), make('input', { type: 'checkbox' })];
    input.onchange = () => this.change(control, options, input.checked);
    return this.add(options.id, control, make('label', { class: 'toggle' }, input, name), () => {
      setText(name, control.label);
      Object.assign(input, { checked: control.value, disabled: control.disabled });
    });
  }

  choice<Value extends string>(options: ChoiceOptions<Value>) {
    const control = this.watched({
      label: options.label,
      value: options.value as Value,
      hidden: false,
      disabled: false,
    });
    this.settings.addChoice(control, options, Object.keys(options.options) as Value[]);
    const group = `choice${groupCount++}`;
    const name = make('span', { id: group });
    const segments = make('span', { class: 'segments' });
    const inputs = (Object.entries(options.options) as [Value, string][]).map(([value, label]) => {
      const input = make('input', { type: 'radio', name: group, value });
      input.onchange = () => this.change(control, options, value);
      segments.append(make('label', {}, input, label));
      return input;
    });
    const element = make('div', { class: 'choice', role: 'radiogroup', 'aria-labelledby': group }, name, segments);
    return this.add(options.id, control, element, () => {
      setText(name, control.label);
      for (const input of inputs)
        Object.assign(input, { checked: input.value === control.value, disabled: control.disabled });
    });
  }

  button({ id, label, onPress }: Parameters<Controls['button']>[0]) {
    const control = this.watched({ label, hidden: false, disabled: false });
    const button = make('button', { type: 'button', class: 'button' });
    button.onclick = () => {
      this.host.guarded(onPress);
      this.host.redraw();
    };
    return this.add(id, control, button, () => {
      setText(button, control.label);
      button.disabled = control.disabled;
    });
  }

  steps(options: StepsOptions) {
    const { label, count } = options;
    let wanted = this.host.startingStep() ?? options.value ?? 0;
    const control = this.watched({
      label,
      count,
      hidden: false,
      disabled: false,
      // The step that was asked for is remembered, so it comes back when the count grows again.
      get value() {
        return clamp(wanted, 0, Math.max(this.count - 1, 0));
      },
      set value(step) {
        wanted = step;
      },
    });
    const go = (step: number) => this.change(control, options, clamp(step, 0, control.count - 1));
    const [name, amount, note] = [
      make('span'),
      make('span', { class: 'amount' }),
      make('p', { class: 'note', 'aria-live': 'polite' }),
    ];
    const input = make('input', { type: 'range', step: '1', 'aria-label': label });
    const back = make('button', { type: 'button', class: 'button', 'aria-label': 'Previous step' }, '‹');
    const next = make('button', { type: 'button', class: 'button', 'aria-label': 'Next step' }, '›');
    input.oninput = () => go(input.valueAsNumber);
    back.onclick = () => go(control.value - 1);
    next.onclick = () => go(control.value + 1);
    this.stepControls.push(control);
    return this.add(options.id, control, make('div', { class: 'steps' }, name, back, input, next, amount, note), () => {
      const place = `${Math.min(control.value + 1, control.count)} of ${control.count}`;
      setText(name, control.label);
      setText(amount, place);
      setText(note, (control.count > 0 && options.describe?.(control.value)) || '');
      showRange(input, { ...control, min: 0, max: Math.max(control.count - 1, 0) }, place);
      for (const button of [back, next]) button.disabled = control.disabled;
    });
  }

  valueFor(id: string): LiveValue {
    return this.rows.find((row) => row.id === id)?.control.value;
  }

  /** From 0, if there is a slider over steps. */
  get step(): number | undefined {
    return this.stepControls[0]?.value;
  }

  goToStep(step: number): void {
    for (const control of this.stepControls) control.value = step;
  }

  /** `chosen` are the ids that the author allows. */
  show(chosen: readonly string[] | null, palette: Palette): void {
    for (const { id, element, control, show } of this.rows) {
      setHidden(element, control.hidden || !allows(chosen, id));
      if (!element.hidden) show(palette);
    }
    setHidden(
      this.element,
      this.rows.every(({ element }) => element.hidden),
    );
  }

  private add<Kind extends Row['control']>(id: string, control: Kind, element: HTMLElement, show: Row['show']): Kind {
    element.dataset.control = id;
    this.rows.push({ id, control, element, show });
    this.element.append(element);
    this.host.redraw();
    return control;
  }

  private watched<Kind extends object>(control: Kind): Kind {
    return watched(control, this.host.redraw);
  }

  private change<Value>(
    control: { value: Value },
    options: Pick<ControlOptions<Value>, 'onChange'>,
    value: Value,
  ): void {
    control.value = value;
    this.host.guarded(() => options.onChange?.(value));
  }
}

/** The same object, but `changed` is called when a member gets a different value. */
export function watched<Kind extends object>(object: Kind, changed: () => void): Kind {
  return new Proxy(object, {
    set(target, key, value) {
      if (!Object.is(Reflect.get(target, key), value)) changed();
      return Reflect.set(target, key, value);
    },
  });
}

function showRange(
  input: HTMLInputElement,
  { min, max, value, disabled }: { min: number; max: number; value: number; disabled: boolean },
  text: string,
): void {
  const state = JSON.stringify([min, max, value, disabled, text]);
  if (input.dataset.state === state) return;
  input.dataset.state = state;
  Object.assign(input, { min, max, value, disabled, ariaValueText: text });
  input.style.setProperty('--filled', `${(100 * (value - min)) / (max - min || 1)}%`);
}
