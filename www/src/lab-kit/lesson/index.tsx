/** What the lessons share: a picture of their own, the stepper behind a switch, and a button for each textbook fault. */

import { computed, signal } from '@preact/signals';
import { init } from '../../core/index.js';
import type { View } from '../../render/display-list.js';
import { writtenKey } from '../../scene/index.js';
import type { Lab, LabController, LabFrame } from '../lab.js';
import { mount } from '../mount.js';
import { addStepper, type Stepper } from '../stepper/index.js';
import { type Fault, faultOf, type Part, sceneOf } from './fault.js';
import { FAULT_CSS, FaultPanel } from './fault-panel.js';

interface Steps {
  label: string;
  add(frame: LabFrame): Pick<Stepper, 'draw' | 'slider'>;
}

const CODE_STEPS: Steps = {
  label: 'Step through the code',
  add: (frame) => addStepper(frame, { keep: (step) => step.label !== 'body.filter' }),
};

export interface Lesson extends Omit<Lab, 'start'> {
  /** The lesson's own marks, numbers and controls. */
  picture(frame: LabFrame): Part | Promise<Part>;
  /** Whether the reader can step through the real query. */
  hasSteps?: boolean;
  /** For a lesson whose query is no cast: its own stepper, and the label of its switch. */
  ownSteps?: Steps;
  faults?: readonly Fault[];
}

const GLASS_OPACITY = 0.4;

export function lesson({ picture, hasSteps = false, ownSteps, faults = [], ...lab }: Lesson): Lab {
  async function start(frame: LabFrame): Promise<LabController> {
    if (faults.length > 0) await init();
    const own = await picture(frame);
    const trials = new Map(faults.map((fault) => [fault, fault.start(frame)]));
    const steps = hasSteps || ownSteps ? addSteps(frame, ownSteps ?? CODE_STEPS, () => follow()) : null;

    const fault = signal<Fault | undefined>(undefined);
    const shown = computed(() => (fault.value && trials.get(fault.value)) ?? (steps?.toggle.value ? steps.part : own));
    /** The lesson as the reader left it for a fault. */
    let left: { text: string; view: View } | undefined;

    function choose(chosen: Fault | undefined): void {
      if (!fault.value) left = { text: frame.live.scene.text, view: frame.view };
      frame.load(chosen ? sceneOf(chosen) : (left?.text ?? lab.scene));
      frame.view = (chosen ? undefined : left?.view) ?? frame.live.camera ?? frame.view;
    }

    // The scene's text says which fault is on show, so undo and shared links bring that back too.
    function follow(): void {
      fault.value = faultOf(frame.live.scene, faults);
      const now = shown.value;
      for (const part of [own, steps?.part, ...trials.values()]) {
        for (const control of part?.controls ?? []) control.hidden = part !== now;
        for (const name of part?.glassy ?? []) frame.look(name, null);
      }
      for (const name of now.glassy ?? []) {
        const item = frame.live.scene.get(name);
        if (item && writtenKey(item, 'opacity') === undefined) frame.look(name, { opacity: GLASS_OPACITY });
      }
      if (steps) steps.toggle.hidden = Boolean(fault.value);
      frame.defaults.queries = !now.drawsQueries;
      frame.defaults.marks = now !== steps?.part;
      // Beside the stepper, the prose and the readouts are still the lesson's own.
      (fault.value ? now : own).sceneChanged?.();
    }
    follow();

    const Panel = () => (
      <>
        {shown.value.panel}
        {faults.length > 0 && (
          <FaultPanel faults={faults} shown={fault.value} palette={frame.palette} choose={choose} />
        )}
      </>
    );
    if (faults.length > 0) frame.addStyle(FAULT_CSS);
    mount(frame, 'panel', <Panel />);

    return {
      sceneChanged: follow,
      draw(sketch) {
        // Lessons paint in colours of their own, which the tint of a hit body would muddy.
        sketch.list.tints.clear();
        shown.value.draw?.(sketch);
      },
      inset: () => shown.value.inset?.() ?? null,
      handles: () => shown.value.handles?.() ?? [],
      readouts: () => (fault.value ? shown.value : own).readouts?.() ?? [],
      // A fault's scene may lack what the prose is about. The prose then goes without numbers.
      values: () => own.values?.() ?? {},
    };
  }
  return { ...lab, start };
}

function addSteps(frame: LabFrame, { label, add }: Steps, onChange: () => void) {
  const toggle = frame.controls.toggle({ id: 'code', label, value: false, onChange });
  const stepper = add(frame);
  // An author who names a later step wants to show it.
  toggle.value ||= stepper.slider.value > 0;
  const part: Part = { draw: stepper.draw, controls: [stepper.slider], drawsQueries: true };
  return { toggle, part };
}
