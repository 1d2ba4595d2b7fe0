import type { ComponentType } from 'preact';
import { WhyPanel } from '../tools/why/panel.js';
import type { IconName } from '../ui/icons.js';
import { LessonPanel } from './lesson.js';
import { ResultsPanel } from './results.js';
import { SceneTextPanel } from './scene-text.js';
import { SelectionPanel } from './selection.js';

export interface Panel {
  id: string;
  /** Short enough for a tab on a phone. */
  title: string;
  icon: IconName;
  /** Default: both in labs and with the reader's own scene. */
  onlyIn?: 'lab' | 'scene';
  /** Stays at the foot of the column while the others scroll. */
  docked?: boolean;
  /** On a wide screen it lies under the picture, and does its own folding. */
  underPicture?: boolean;
  /** Drawn only while the panel is open. It reaches the scene through `useApp`, and follows the signals that it reads. */
  Content: ComponentType;
}

/** Every panel, from the top. A row here is a fold on the right of a wide screen, and a sheet on a phone. */
export const PANELS: readonly Panel[] = [
  { id: 'lesson', title: 'Lesson', icon: 'lesson', onlyIn: 'lab', Content: LessonPanel },
  { id: 'results', title: 'Results', icon: 'results', Content: ResultsPanel },
  { id: 'why', title: 'Why', icon: 'help', onlyIn: 'scene', underPicture: true, Content: WhyPanel },
  { id: 'selection', title: 'Selection', icon: 'select', Content: SelectionPanel },
  { id: 'text', title: 'Scene text', icon: 'text', docked: true, Content: SceneTextPanel },
];
