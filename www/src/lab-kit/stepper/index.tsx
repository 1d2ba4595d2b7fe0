/** A slider through the steps of a real query: the picture, the numbers and the Rust source move together. */

import { signal } from '@preact/signals';
import type { Step } from '../../core/index.js';
import type { Sketch } from '../../render/sketch.js';
import { type ExplainedQuery, explainQuery, isExplained } from '../../scene/explain.js';
import { type CastQuery, isCast, type LiveScene } from '../../scene/index.js';
import { FreshWorld } from '../fresh-world.js';
import type { Control, LabFrame } from '../lab.js';
import { mount } from '../mount.js';
import { drawStep } from './step-marks.js';
import { StepView } from './step-view.js';
import { STEP_CSS } from './styles.js';
import type { Trace } from './trace.js';

export { cornersOfBox, extentOfStep } from './step-marks.js';
export { drawStep, STEP_CSS, StepView, type Trace };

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
  return namedOrFirst(live.queries.filter(isCast), name);
}

/** The same, among all the queries that have steps. */
export function findExplained(live: LiveScene, name?: string | null): ExplainedQuery | undefined {
  return namedOrFirst(live.queries.filter(isExplained), name);
}

function namedOrFirst<Query extends ExplainedQuery>(queries: Query[], name?: string | null): Query | undefined {
  return queries.find((query) => query.name === name) ?? queries[0];
}

export function traceOf(
  live: LiveScene,
  query: ExplainedQuery,
  keep?: StepperOptions['keep'],
  explanation = explainQuery(live.world, query),
): Trace {
  return { live, query, explanation, steps: keep ? explanation.steps.filter(keep) : explanation.steps };
}

/** Gives a lab the slider among its controls, and the step's words and source under them. */
export function addStepper(frame: LabFrame, options: StepperOptions = {}): Stepper {
  const { live } = frame;
  const slider = frame.controls.steps({ id: 'steps', label: 'Step', count: 0, value: options.start });
  const shown = signal<Trace | null>(null);
  const View = () => !slider.hidden && <StepView trace={shown.value} index={slider.value} source={options.source} />;
  frame.addStyle(STEP_CSS);
  mount(frame, 'panel', <View />);
  frame.defaults.queries = false;

  // The steps must be the same for whoever opens a link, whatever their figure showed before.
  let world: FreshWorld | undefined;
  frame.signal.addEventListener('abort', () => world?.dispose());

  function follow(): Trace | null {
    const query = findCast(live, options.query ?? frame.selection);
    if (world?.bodies === live.bodies && query === shown.peek()?.query) return shown.peek();
    if (world?.bodies !== live.bodies) {
      world?.dispose();
      world = new FreshWorld(live, live.bodies);
    }
    const trace = query ? traceOf(live, query, options.keep, world.explain(query)) : null;
    shown.value = trace;
    slider.count = trace?.steps.length ?? 0;
    return trace;
  }
  follow();

  return {
    slider,
    get step() {
      return follow()?.steps[slider.value];
    },
    draw(sketch) {
      frame.defaults.queries = slider.hidden;
      const trace = slider.hidden ? null : follow();
      if (trace) drawStep(sketch, trace, slider.value);
    },
  };
}
