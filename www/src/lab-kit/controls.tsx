import { type ComponentChild, Fragment } from 'preact';
import { allows } from '../element/dom.js';
import { clamp } from '../math/numbers.js';
import type { Palette } from '../render/display-list.js';
import { formatNumber } from '../render/numbers.js';
import { toHex } from '../render/palette.js';
import { buttonView, choiceView, sliderView, stepsView, toggleView } from './control-views.js';
import type {
  ChoiceOptions,
  Control,
  ControlOptions,
  Controls,
  LiveValue,
  SliderOptions,
  StepsOptions,
} from './lab.js';
import { observed } from './observed.js';
import type { Settings } from './settings.js';

interface Row {
  id: string;
  control: Omit<Control<never>, 'value'> & { value?: LiveValue };
  view(palette: Palette): ComponentChild;
}

/** A lab's controls. Each is an object of signals, which the page follows at the next frame. */
export class ControlBar implements Controls {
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
  ) {}

  slider(options: SliderOptions) {
    const { id, label, value, min, max, step = (max - min) / 100, color = 'query' } = options;
    const format = options.format ?? ((now: number) => formatNumber(now, Number.isInteger(step) ? 0 : undefined));
    const control = this.control({ label, value, min, max });
    this.settings.addSlider(control, options, [min, max]);
    return this.add(id, control, (palette) => {
      const { label: name, ...state } = control;
      const range = { ...state, step, text: format(control.value), accent: toHex(color, palette) };
      return sliderView(id, name, range, (now) => this.change(control, options, now));
    });
  }

  toggle(options: ControlOptions<boolean>) {
    const { id, label, value } = options;
    const control = this.control({ label, value });
    this.settings.addToggle(control, options);
    return this.add(id, control, () => toggleView(id, control, (now) => this.change(control, options, now)));
  }

  choice<Value extends string>(options: ChoiceOptions<Value>) {
    const { id, label } = options;
    const control = this.control({ label, value: options.value as Value });
    this.settings.addChoice(control, options, Object.keys(options.options) as Value[]);
    const choices = { group: `choice${this.rows.length}`, options: options.options };
    return this.add(id, control, () => choiceView(id, control, choices, (now) => this.change(control, options, now)));
  }

  button({ id, label, onPress }: Parameters<Controls['button']>[0]) {
    const control = this.control({ label });
    const press = () => {
      this.host.guarded(onPress);
      this.host.redraw();
    };
    return this.add(id, control, () => buttonView(id, control, press));
  }

  steps(options: StepsOptions) {
    const { id, label, count } = options;
    // The step that was asked for is remembered, so it comes back when the count grows again.
    const wanted = observed({ step: this.host.startingStep() ?? options.value ?? 0 }, this.host.redraw);
    const control = this.control({ label, count }) as Control<number> & { count: number };
    const within = (step: number) => clamp(step, 0, Math.max(control.count - 1, 0));
    Object.defineProperty(control, 'value', {
      enumerable: true,
      get: () => within(wanted.step),
      set(step: number) {
        wanted.step = step;
      },
    });
    this.stepControls.push(control);
    return this.add(id, control, () => {
      const note = (control.count > 0 && options.describe?.(control.value)) || '';
      return stepsView(id, control, note, (step) => this.change(control, options, within(step)));
    });
  }

  valueFor(id: string): LiveValue {
    return this.rows.find((row) => row.id === id)?.control.value;
  }

  /** From 0, if a slider over steps is in use. One that the lab has put away has no step to share. */
  get step(): number | undefined {
    return this.stepControls.find(({ hidden }) => !hidden)?.value;
  }

  goToStep(step: number): void {
    for (const control of this.stepControls) control.value = step;
  }

  /** The controls that show. `chosen` are the ids that the author allows. */
  views(chosen: readonly string[] | null, palette: Palette): ComponentChild[] {
    return this.rows
      .filter(({ id, control }) => !control.hidden && allows(chosen, id))
      .map((row) => <Fragment key={this.rows.indexOf(row)}>{row.view(palette)}</Fragment>);
  }

  private control<Members extends object>(members: Members) {
    return observed({ ...members, hidden: false, disabled: false }, this.host.redraw);
  }

  private add<Kind extends Row['control']>(id: string, control: Kind, view: Row['view']): Kind {
    this.rows.push({ id, control, view });
    this.host.redraw();
    return control;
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
