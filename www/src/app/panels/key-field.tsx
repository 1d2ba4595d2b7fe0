import { useId } from 'preact/hooks';
import { type Item, type KeySpec, KINDS, parseNumber, readKey, type Value, type Values } from '../../scene/index.js';
import { type ShapeType, shapeKind } from '../../shapes/index.js';
import { useApp } from '../ui/context.js';
import { NumberInput, type Refusal, TextInput } from '../ui/inputs.js';
import { labelOf } from './labels.js';

/** What a key means when it has no value and no default. */
const WHEN_EMPTY: Record<string, string> = {
  range: 'no end',
  mask: 'all layers',
  exclude: 'nothing',
  between: 'two names',
  collider: 'as drawn',
  color: 'plain',
  show: 'nothing',
  hide: 'nothing',
};

/** Any other key is a length, whose step suits the view. */
const STEPS: Record<string, number> = {
  rotate: 5,
  fov: 5,
  detail: 1,
  scale: 0.1,
  quat: 0.05,
  restitution: 0.1,
  friction: 0.1,
  up: 0.1,
  opacity: 0.1,
  fill: 0.05,
  width: 0.5,
  size: 2,
  offset: 2,
};

/** A shape that refuses any uneven scale has it as one number. */
const isRound = (item: Item) => shapeKind((readKey(item, 'shape') ?? item.kind) as ShapeType).evenAxes?.length === 3;

/** A ring's further corners are left to the text. */
const MAX_CORNERS = 32;
const CORNER: KeySpec = { type: 'vector', help: 'A corner', size: 2, default: [0, 0] };

interface KeyFieldProps {
  item: Item;
  /** The key. */
  name: string;
  onSet(values: Values, runId?: string): Refusal;
}

/** A label, and the control that suits the key's type. */
export function KeyField({ item, name, onSet }: KeyFieldProps) {
  const spec = KINDS[item.kind].keys[name];
  const id = useId();
  const label = labelOf(name);
  const set = (value: Value | undefined, part?: string) =>
    onSet({ [name]: value }, part && `${item.name} ${name} ${part}`);
  const control = { id, label, spec, value: readKey(item, name), empty: WHEN_EMPTY[name] ?? 'auto', set };
  const source = spec.type !== 'label' && item.fields.find(({ key }) => key === name)?.expression?.source;
  const isLabelled = !source && ['flag', 'choice', 'color'].includes(spec.type);

  return (
    <div class="field" title={spec.help}>
      {isLabelled ? (
        <label class="field-label" for={id}>
          {label}
        </label>
      ) : (
        <span class="field-label">{label}</span>
      )}
      <div class="field-controls">
        {source ? (
          <TextInput label={label} value={source} onCommit={(typed) => set(valueOfTyped(typed))} />
        ) : name === 'matrix' ? (
          <MatrixRows {...control} />
        ) : spec.type === 'number' || spec.type === 'vector' ? (
          <Numbers
            {...control}
            step={name === 'size' && spec.type === 'vector' ? undefined : STEPS[name]}
            even={name === 'scale' && spec.type === 'vector' && isRound(item)}
          />
        ) : (
          <OtherControl {...control} />
        )}
      </div>
    </div>
  );
}

/** What was typed in place of an expression: a plain number, or another expression, with or without its braces. */
function valueOfTyped(typed: string): Value | undefined {
  const text = typed.trim();
  if (!text) return undefined;
  if (!Number.isNaN(parseNumber(text))) return parseNumber(text);
  return /^(\{.*\}|\([^()]*\))$/.test(text) ? text : `{${text}}`;
}

interface ControlProps {
  id: string;
  label: string;
  spec: KeySpec;
  value: Value | undefined;
  empty: string;
  /** Quick changes to one `part` make one undo step. */
  set(value: Value | undefined, part?: string): Refusal;
}

function Numbers({ label, spec, value, empty, set, step, even }: ControlProps & { step?: number; even: boolean }) {
  const { figure } = useApp().playground;
  const common = {
    step: step ?? 10 ** Math.round(Math.log10(figure.focusPoint.size / 10)),
    placeholder: spec.default === undefined && !spec.group ? empty : undefined,
  };
  if (spec.type === 'number' || even) {
    const [single] = [value].flat() as (number | undefined)[];
    return <NumberInput {...common} label={label} value={single} onSet={(number) => set(number, 'all')} />;
  }

  const numbers = value as number[] | undefined;
  // The only pair that is a size, and not a place in the xy plane, is a quad's or a height field's.
  const axes =
    spec.size === 2 && spec.uniform ? ['x', 'z'] : ['x', 'y', 'z', 'w'].slice(0, numbers?.length ?? spec.size ?? 3);
  const withAxis = (index: number, number?: number) =>
    number === undefined ? undefined : (numbers ?? axes.map(() => number)).with(index, number);
  return axes.map((axis, index) => (
    <NumberInput
      {...common}
      key={axis}
      label={`${label} ${axis}`}
      axis={axis}
      value={numbers?.[index]}
      onSet={(number) => set(withAxis(index, number), axis)}
    />
  ));
}

/** The top three rows, as they are written on paper. The last is always 0, 0, 0, 1. */
function MatrixRows({ value, set }: ControlProps) {
  const numbers = value as number[];
  return [0, 1, 2].map((row) => (
    <div key={row} class="field-controls corner">
      {[0, 1, 2, 3].map((column) => (
        <NumberInput
          key={column}
          label={`Matrix row ${row + 1}, column ${column + 1}`}
          step={0.1}
          value={numbers[4 * column + row]}
          onSet={(number = 0) => set(numbers.with(4 * column + row, number), `${row} ${column}`)}
        />
      ))}
    </div>
  ));
}

function OtherControl({ id, label, spec, value, empty, set }: ControlProps) {
  if (spec.type === 'flag') {
    return (
      <input id={id} type="checkbox" checked={value === true} onChange={(event) => set(event.currentTarget.checked)} />
    );
  }
  if (spec.type === 'ring' || spec.type === 'corners') {
    const corners = value as number[][];
    return corners.slice(0, MAX_CORNERS).map((corner, index) => (
      <div key={index} class="field-controls corner">
        <Numbers
          id={id}
          label={`Corner ${index + 1}`}
          spec={CORNER}
          value={corner}
          empty={empty}
          even={false}
          set={(moved, axis) => set(corners.with(index, moved as number[]), `${index} ${axis}`)}
        />
      </div>
    ));
  }
  if (spec.choices) {
    const choices = new Set([...spec.choices, ...(value ? [String(value)] : [])]);
    return (
      <select
        id={id}
        class="input"
        value={String(value ?? '')}
        onChange={(event) => set(event.currentTarget.value || undefined)}
      >
        {spec.default === undefined && <option value="">{empty}</option>}
        {[...choices].map((choice) => (
          <option key={choice} value={choice}>
            {choice}
          </option>
        ))}
      </select>
    );
  }
  if (spec.type === 'text' || spec.type === 'label') {
    const commit = (text: string) => set(spec.type === 'label' ? text || undefined : text);
    return <TextInput label={label} value={String(value ?? '')} onCommit={commit} />;
  }

  const readList = (text: string) => {
    const entries = text.split(spec.type === 'bits' ? /[\s,;()]+/ : /,/).map((entry) => entry.trim());
    const list = entries
      .filter(Boolean)
      .map((entry) => (spec.type === 'bits' && /^\d+$/.test(entry) ? Number(entry) : entry));
    return list.length > 0 ? list : undefined;
  };
  const text = Array.isArray(value) ? value.join(', ') : '';
  return (
    <TextInput
      label={label}
      value={text}
      placeholder={value ? 'none' : empty}
      onCommit={(typed) => set(readList(typed))}
    />
  );
}
