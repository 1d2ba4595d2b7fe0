import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { MoveStepView } from '../../../lab-kit/moves/move-view.js';
import { extentOfStep, StepView } from '../../../lab-kit/stepper/index.js';
import { boundsOf } from '../../../math/bounds.js';
import type { View } from '../../../render/display-list.js';
import { viewOfBounds } from '../../../render/framing.js';
import { Button } from '../../ui/button.js';
import { useApp } from '../../ui/context.js';
import { moveStepsOf, stepCountOf } from './move-steps.js';
import { Slider } from './slider.js';

export function StepsTab() {
  const { why } = useApp();
  void why.value;
  const { trace, step } = why;
  const count = stepCountOf(trace);
  const moveStep = moveStepsOf(trace).at(step);

  // A mesh's triangles are too small to see from where the whole query shows.
  const { figure } = why.playground;
  const wideView = useSignal<View | null>(null);
  const zooms = wideView.value !== null;
  const toggleZoom = () => {
    wideView.value = zooms ? null : figure.view;
  };
  useLayoutEffect(() => {
    const view = wideView.value;
    return () => {
      if (view) figure.view = view;
    };
  }, [wideView.value]);
  useLayoutEffect(() => {
    const points = zooms && trace?.steps[step] ? extentOfStep(trace, trace.steps[step]) : [];
    if (zooms && moveStep) points.push(moveStep.from, moveStep.goal, moveStep.contact?.point ?? moveStep.to);
    const size = { width: figure.clientWidth, height: figure.clientHeight };
    if (points.length > 0) figure.view = viewOfBounds(boundsOf(points), figure.view, size);
  }, [zooms, step]);

  return (
    <>
      <Slider
        noun="step"
        value={step}
        last={Math.max(count - 1, 0)}
        text={`${Math.min(step + 1, count)} of ${count}${trace?.explanation.truncated ? '+' : ''}`}
        disabled={count === 0}
        onChange={(chosen) => why.set({ step: chosen })}
      >
        <Button label="Zoom in on each step" icon="frame" iconOnly pressed={zooms} onPress={toggleZoom} />
      </Slider>
      {trace?.query.kind === 'move' ? (
        <MoveStepView step={moveStep} live={trace.live} />
      ) : (
        <StepView trace={trace} index={step} />
      )}
    </>
  );
}
