import type { LabFrame } from '../../lab-kit/lab.js';

/** Scenes to try, each with its label. */
export type Cases = Readonly<Record<string, readonly [label: string, scene: string]>>;

/** Adds a choice among scenes. Call the result when the scene changes: once it is edited, no case is chosen. */
export function chooseAmong(frame: LabFrame, cases: Cases): () => void {
  const current = () => Object.keys(cases).find((id) => cases[id][1] === frame.live.scene.text) ?? '';
  const choice = frame.controls.choice({
    id: 'case',
    label: 'Case',
    options: Object.fromEntries(Object.entries(cases).map(([id, [label]]) => [id, label])),
    value: current(),
    shared: false,
    onChange: (id) => frame.load(cases[id][1]),
  });
  return () => {
    choice.value = current();
  };
}
