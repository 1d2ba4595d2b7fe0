import type { Controls } from '../../../element/lab-contract.js';
import type { Settings } from './run.js';

const metres = (value: number) => `${value.toFixed(2)} m`;
const speed = (value: number) => `${value.toFixed(1)} m/s`;

/** Adds a slider for each setting, and gives a function that reads them. The first three start at the defaults. */
export function addSliders(controls: Controls): () => Settings {
  const length = { value: 0.36, min: 0, max: 1, step: 0.01, format: metres };
  const degrees = { value: 45, min: 0, max: 85, step: 1, format: (value: number) => `${value}°` };
  const maxSlope = controls.slider({ id: 'max-slope', label: 'maxSlope', ...degrees });
  const stepHeight = controls.slider({ id: 'step-height', label: 'stepHeight', ...length });
  const snapDistance = controls.slider({ id: 'snap-distance', label: 'snapDistance', ...length });
  const walk = controls.slider({
    id: 'speed',
    label: 'Walking',
    value: 4,
    min: 0.2,
    max: 12,
    step: 0.1,
    format: speed,
  });
  const jump = controls.slider({ id: 'jump', label: 'Jumping', value: 7, min: 1, max: 14, step: 0.1, format: speed });
  return () => ({
    maxSlope: maxSlope.value,
    stepHeight: stepHeight.value,
    snapDistance: snapDistance.value,
    speed: walk.value,
    jump: jump.value,
  });
}
