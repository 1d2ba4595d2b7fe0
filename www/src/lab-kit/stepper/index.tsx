/** A slider through the steps of a real query: the picture, the numbers and the Rust source move together. */

import type { Step } from '../../core/index.js';
import type { Sketch } from '../../render/sketch.js';
import { explainQuery } from '../../scene/explain.js';
import type { CastQuery, LiveScene } from '../../scene/index.js';
import type { Control, LabFrame } from '../lab.js';
import { drawStep } from './step-marks.js';
import { StepView } from './step-view.js';
import { STEP_CSS } from './styles.js';
import type { Walk } from './walk.js';

export { cornersOfBox, extentOfStep } from './step-marks.js';
export { drawStep, STEP_CSS, StepView, type Walk };

export interface StepperOptions {
  /** The name of the ray or sweep. Default: the selected one, or else the first. */
  query?: string;
  /** Which steps to show. Default: all. */
  keep?(step: Step): boolean;
  /** From 0; `Infinity` is the last. The figure's `step` attribute wins. */
  start?: number;
  /** Whether to show the Rust. Default true. */
  source?: boolean;
}

export interface Stepper {
  /** Call it from the lab's own `draw`. A stepper is also a whole controller. */
  draw(sketch: Sketch): void;
  /** While it is `hidden`, the stepper shows nothing and the figure draws its queries as usual. */
  readonly slider: Control<number>;
  /** The step that shows. */
  readonly step: Step | undefined;
}

/** The ray or sweep called `name`, or else the scene's first. */
export function findCast(live: LiveScene, name?: string | null): CastQuery | undefined {
  const casts = live.queries.filter((query): query is CastQuery => query.kind !== 'closest');
  return casts.find((query) => query.name === name) ?? casts[0];
}

export function walkOf(live: LiveScene, query: CastQuery, keep?: StepperOptions['keep']): Walk {
  const explanation = explainQuery(live.world, query);
  return { live, query, explanation, steps: keep ? explanation.steps.filter(keep) : explanation.steps };
}

/** Gives a lab the slider among its controls, and the step's words and source under them. */
export function addStepper(frame: LabFrame, options: StepperOptions = {}): Stepper {
  const { live } = frame;
  const slider = frame.controls.steps({ id: 'steps', label: 'Step', count: 0, value: options.start });
  const view = new StepView(options);
  frame.addStyle(STEP_CSS);
  frame.panel.append(view.element);
  frame.defaults.queries = false;

  let walk: Walk | null = null;
  let walkedBodies = live.bodies;
  const follow = () => {
    const query = findCast(live, options.query ?? frame.selection);
    if (query !== walk?.query || live.bodies !== walkedBodies) walk = query ? walkOf(live, query, options.keep) : null;
    walkedBodies = live.bodies;
    slider.count = walk?.steps.length ?? 0;
    return walk;
  };

  return {
    slider,
    get step() {
      return follow()?.steps[slider.value];
    },
    draw(sketch) {
      frame.defaults.queries = slider.hidden;
      if (slider.hidden) return view.element.remove();
      if (!view.element.parentNode) frame.panel.append(view.element);
      const now = follow();
      if (now) drawStep(sketch, now, slider.value);
      view.show(now, slider.value);
    },
  };
}
