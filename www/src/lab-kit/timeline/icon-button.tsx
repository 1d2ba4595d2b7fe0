const PATHS = {
  play: 'M5 3.5v9l7.5-4.5z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  back: 'M10 4 6 8l4 4',
  forward: 'm6 4 4 4-4 4',
  earlier: 'M4.5 4v8M11.5 4l-4 4 4 4',
  later: 'M11.5 4v8M4.5 4l4 4-4 4',
};

interface IconButtonProps {
  label: string;
  icon: keyof typeof PATHS;
  disabled?: boolean;
  onPress(): void;
}

export function IconButton({ label, icon, disabled, onPress }: IconButtonProps) {
  return (
    <button type="button" class="button icon" aria-label={label} title={label} disabled={disabled} onClick={onPress}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={PATHS[icon]} fill={icon === 'play' ? 'currentColor' : 'none'} />
      </svg>
    </button>
  );
}
