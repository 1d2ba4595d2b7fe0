interface NameChoiceProps {
  label: string;
  things: readonly { name: string }[];
  /** The first is shown when this is none of them. */
  value: string | null;
  onChoose(name: string): void;
}

/** Chooses among the scene's things. With only one there is nothing to choose, and nothing shows. */
export function NameChoice({ label, things, value, onChoose }: NameChoiceProps) {
  if (things.length < 2) return null;
  return (
    <select
      class="input name-choice"
      aria-label={label}
      value={(things.find(({ name }) => name === value) ?? things[0]).name}
      onChange={(event) => onChoose(event.currentTarget.value)}
    >
      {things.map(({ name }) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}
