// How each kind of control looks. These are plain functions, which `ControlBar` calls at every frame.

import type { Control } from './lab.js';

type Change<Value> = (value: Value) => void;

interface Range {
  min: number;
  max: number;
  step: number;
  value: number;
  disabled: boolean;
  /** What a screen reader says for the value. */
  text: string;
  label?: string;
  accent?: string;
}

function rangeInput({ min, max, step, value, disabled, text, label, accent }: Range, change: Change<number>) {
  const filled = `${(100 * (value - min)) / (max - min || 1)}%`;
  return (
    <input
      type="range"
      min={min}
      max={max}
      step={step}
      value={value}
      disabled={disabled}
      aria-label={label}
      aria-valuetext={text}
      style={{ '--filled': filled, '--accent': accent }}
      onInput={(event) => change(event.currentTarget.valueAsNumber)}
    />
  );
}

export function sliderView(id: string, label: string, range: Range, change: Change<number>) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: `rangeInput` is the control.
    <label class="slider" data-control={id}>
      <span>{label}</span>
      {rangeInput(range, change)}
      <span class="amount" aria-hidden="true">
        {range.text}
      </span>
    </label>
  );
}

export function toggleView(id: string, { label, value, disabled }: Control<boolean>, change: Change<boolean>) {
  return (
    <label class="toggle" data-control={id}>
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => change(event.currentTarget.checked)}
      />
      <span>{label}</span>
    </label>
  );
}

/** `group` is a name that no other choice in the figure has. */
export function choiceView<Value extends string>(
  id: string,
  control: Control<Value>,
  { group, options }: { group: string; options: Readonly<Record<Value, string>> },
  change: Change<Value>,
) {
  return (
    <div class="choice" role="radiogroup" aria-labelledby={group} data-control={id}>
      <span id={group}>{control.label}</span>
      <span class="segments">
        {(Object.entries(options) as [Value, string][]).map(([value, label]) => (
          <label key={value}>
            <input
              type="radio"
              name={group}
              value={value}
              checked={value === control.value}
              disabled={control.disabled}
              onChange={() => change(value)}
            />
            {label}
          </label>
        ))}
      </span>
    </div>
  );
}

export function buttonView(id: string, { label, disabled }: Omit<Control<never>, 'value'>, press: () => void) {
  return (
    <button type="button" class="button" data-control={id} disabled={disabled} onClick={press}>
      {label}
    </button>
  );
}

export function stepsView(id: string, control: Control<number> & { count: number }, note: string, go: Change<number>) {
  const { label, value, count, disabled } = control;
  const text = `${Math.min(value + 1, count)} of ${count}`;
  return (
    <div class="steps" data-control={id}>
      <span>{label}</span>
      <button
        type="button"
        class="button"
        aria-label="Previous step"
        disabled={disabled}
        onClick={() => go(control.value - 1)}
      >
        ‹
      </button>
      {rangeInput({ min: 0, max: Math.max(count - 1, 0), step: 1, value, disabled, text, label }, go)}
      <button
        type="button"
        class="button"
        aria-label="Next step"
        disabled={disabled}
        onClick={() => go(control.value + 1)}
      >
        ›
      </button>
      <span class="amount">{text}</span>
      <p class="note" aria-live="polite">
        {note || null}
      </p>
    </div>
  );
}
