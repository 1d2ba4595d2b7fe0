import { useSignal } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { asSentence } from '../../lab-kit/words.js';
import { toDigits } from '../../math/numbers.js';
import { parseNumber } from '../../scene/index.js';

/** Why a value was refused, or nothing if it was taken. */
export type Refusal = string | undefined;

interface TextInputProps {
  label: string;
  value: string;
  placeholder?: string;
  onCommit(text: string): Refusal;
}

/** Takes its text on Enter or on leaving. Refused text stays, with the reason under it. */
export function TextInput({ label, value, placeholder, onCommit }: TextInputProps) {
  const typed = useSignal<{ text: string; over: string; refusal?: Refusal }>();
  const pending = typed.value?.over === value ? typed.value : undefined;

  const commit = (text: string) => {
    const refusal = text === value ? undefined : onCommit(text);
    typed.value = refusal ? { text, over: value, refusal } : undefined;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'Escape') typed.value = undefined;
    // Undo belongs to the field until its text has gone into the scene.
    if (pending && event.key.toLowerCase() === 'z') event.stopPropagation();
  };
  return (
    <>
      <input
        type="text"
        class="input"
        aria-label={label}
        aria-invalid={Boolean(pending?.refusal)}
        placeholder={placeholder}
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        value={pending?.text ?? value}
        onInput={(event) => {
          typed.value = { text: event.currentTarget.value, over: value };
        }}
        onChange={(event) => commit(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <Problem text={pending?.refusal} />
    </>
  );
}

function Problem({ text }: { text: Refusal }) {
  if (!text) return null;
  return (
    <p class="problem" role="alert">
      {asSentence(text)}
    </p>
  );
}

interface NumberInputProps {
  label: string;
  /** A letter inside the field. */
  axis?: string;
  value: number | undefined;
  /** What an arrow key adds. */
  step: number;
  /** Says what an empty field means. Without it, the field may not be empty. */
  placeholder?: string;
  onSet(value: number | undefined): Refusal;
}

/** A number that takes effect as it is typed. If the typing ends badly, or with Escape, the old number comes back. */
export function NumberInput({ label, axis, value, step, placeholder, onSet }: NumberInputProps) {
  const typed = useSignal<{ text: string; shows: number | undefined }>();
  const refusal = useSignal<Refusal>();
  const typing = useRef<{ before: number | undefined; refusal: Refusal } | undefined>(undefined);

  const type = (text: string) => {
    const isEmpty = text.trim() === '' && placeholder !== undefined;
    const number = isEmpty ? undefined : parseNumber(text.trim());
    const before = typing.current ? typing.current.before : value;
    const refused = isEmpty || Number.isFinite(number) ? onSet(number) : `"${text}" is not a number`;
    typing.current = { before, refusal: refused };
    typed.value = { text, shows: refused ? value : number };
    refusal.value = undefined;
  };
  const finish = (keep: boolean) => {
    const ended = typing.current;
    typing.current = undefined;
    if (ended && (ended.refusal || !keep)) onSet(ended.before);
    typed.value = undefined;
    refusal.value = keep ? ended?.refusal : undefined;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === 'Enter' || event.key === 'Escape') finish(event.key === 'Enter');
    if (!sign) return;
    event.preventDefault();
    finish(true);
    const stepped = (value ?? 0) + sign * step * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1);
    refusal.value = onSet(toDigits(stepped, 14));
  };

  return (
    <>
      <span class="number-input" data-axis={axis}>
        <input
          type="text"
          role="spinbutton"
          class="input"
          aria-label={label}
          aria-valuenow={value}
          aria-invalid={Boolean(refusal.value)}
          placeholder={placeholder}
          autocomplete="off"
          spellcheck={false}
          value={typed.value && typed.value.shows === value ? typed.value.text : String(value ?? '')}
          onInput={(event) => type(event.currentTarget.value)}
          onFocus={(event) => event.currentTarget.select()}
          onBlur={() => finish(true)}
          onKeyDown={onKeyDown}
        />
      </span>
      <Problem text={refusal.value} />
    </>
  );
}
