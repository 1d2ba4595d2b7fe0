/** The steps of the open query. It loads on demand, with the stepper's words and the crate's source. */

import { signal } from '@preact/signals';
import type { World } from '../../core/index.js';
import type { CaseQuery } from '../../inspect/queries.js';
import { sceneText } from '../../inspect/scene-text.js';
import type { Sketch } from '../../render/sketch.js';
import { createLiveScene, parseScene } from '../../scene/index.js';
import { stepsView } from '../control-views.js';
import { drawStep, findExplained, STEP_CSS, StepView, type Trace, traceOf } from '../stepper/index.js';

export { STEP_CSS };

/** The stepper needs a scene, so the recorded query is made into one. */
export class QuerySteps {
  private readonly live = createLiveScene();
  private readonly trace = signal<Trace | null>(null);
  private readonly step = signal(0);

  show(world: World, query: CaseQuery): void {
    this.live.update(parseScene(sceneText(world, { query })));
    const line = findExplained(this.live, 'query');
    const keep = ({ label, outcome }: Trace['steps'][number]) => label !== 'body.filter' || outcome === 'reject';
    this.trace.value = line ? traceOf(this.live, line, keep) : null;
    this.step.value = 0;
  }

  draw(sketch: Sketch): void {
    const trace = this.trace.value;
    if (trace) drawStep(sketch, trace, this.step.value);
  }

  readonly View = ({ onChange }: { onChange(): void }) => {
    const count = this.trace.value?.steps.length ?? 0;
    const control = { label: 'Step', value: this.step.value, count, hidden: false, disabled: count === 0 };
    const go = (step: number) => {
      if (step >= 0 && step < count) this.step.value = step;
      onChange();
    };
    return (
      <>
        <div class="controls">{stepsView('query-step', control, '', go)}</div>
        <StepView trace={this.trace.value} index={this.step.value} source={false} />
      </>
    );
  };

  dispose(): void {
    this.live.dispose();
  }
}
