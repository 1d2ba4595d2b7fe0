import type { ComponentChildren } from 'preact';
import { Button } from '../../ui/button.js';

interface SliderProps {
  /** What is counted, in lower case. */
  noun: string;
  /** From 0 to `last`. */
  value: number;
  last: number;
  text: string;
  disabled?: boolean;
  onChange(value: number): void;
  /** More buttons, at the end. */
  children?: ComponentChildren;
}

/** A slider over whole numbers, with a button for each way. */
export function Slider({ noun, value, last, text, disabled, onChange, children }: SliderProps) {
  const label = noun[0].toUpperCase() + noun.slice(1);
  const go = (by: number) => onChange(Math.min(Math.max(value + by, 0), last));
  return (
    <div class="why-slider">
      <Button
        label={`Previous ${noun}`}
        icon="chevron"
        iconOnly
        look="outlined"
        disabled={disabled}
        onPress={() => go(-1)}
      />
      <Button
        label={`Next ${noun}`}
        icon="chevron"
        iconOnly
        look="outlined"
        disabled={disabled}
        onPress={() => go(1)}
      />
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        min={0}
        max={last}
        value={value}
        disabled={disabled}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <span class="number" aria-hidden="true">
        {label} {text}
      </span>
      {children}
    </div>
  );
}
