import type { Control, LabFrame } from '../../../lab-kit/lab.js';
import { FIRST_LEVEL, LEVEL_TITLES, type Level } from '../../../storage/script-text.js';

export interface ArenaControls {
  /** `''` while the script is none of the reader's levels. */
  level: Control<Level | ''>;
  scriptDrives: Control<boolean>;
  /** How many times the speed is doubled. */
  pace: Control<number>;
}

export function addControls({ controls }: LabFrame, on: { level?(level: Level): void; step?(): void }): ArenaControls {
  const format = (doublings: number) => (doublings < 0 ? `1/${2 ** -doublings}×` : `${2 ** doublings}×`);
  const level = controls.choice<Level>({
    id: 'level',
    label: 'Level',
    options: LEVEL_TITLES,
    value: FIRST_LEVEL,
    shared: false,
    onChange: on.level,
  });
  const scriptDrives = controls.toggle({ id: 'script-drives', label: 'Script drives', value: true, shared: false });
  const pace = controls.slider({ id: 'speed', label: 'Speed', min: -3, max: 3, step: 1, value: 0, format });
  controls.button({ id: 'step', label: 'Step', onPress: () => on.step?.() });
  return { level, scriptDrives, pace };
}
