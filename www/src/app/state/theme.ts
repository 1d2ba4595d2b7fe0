import { signal } from '@preact/signals';
import type { Theme } from '../../element/api.js';

const KEY = 'hitlab-theme';

function storedTheme(): Theme {
  try {
    const stored = localStorage.getItem(KEY);
    return stored === 'light' || stored === 'dark' ? stored : 'auto';
  } catch {
    return 'auto';
  }
}

const systemIsDark = () => matchMedia('(prefers-color-scheme: dark)').matches;

/** The reader's choice of light or dark. Until there is one, the system's holds. */
export const theme = signal<Theme>(storedTheme());

export function toggleTheme(): void {
  const dark = theme.value === 'auto' ? !systemIsDark() : theme.value === 'light';
  const chosen = dark ? 'dark' : 'light';
  theme.value = dark === systemIsDark() ? 'auto' : chosen;
}

/** Has later visits start with the present choice. */
export function keepTheme(): void {
  try {
    localStorage.setItem(KEY, theme.value);
  } catch {
    // Storage is blocked, so the choice lasts until the page is closed.
  }
}
