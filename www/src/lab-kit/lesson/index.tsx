/** What the lessons share: a picture of their own, the stepper behind a switch, and a button for each textbook fault. */

import { init } from '../../core/index.js';
import type { View } from '../../render/display-list.js';
import { parseScene } from '../../scene/index.js';
import type { Lab, LabController, LabFrame, LiveValue } from '../lab.js';
import { addStepper } from '../stepper/index.js';
import { type Fault, faultOf, type Part, sceneOf } from './fault.js';
import { FAULT_CSS, FaultPanel } from './fault-panel.js';

export interface Lesson extends Omit<Lab, 'start'> {
  /** The lesson's own marks, numbers and controls. */
  picture(frame: LabFrame): Part;
  /** Whether the reader can step through the real query. */
  hasSteps?: boolean;
  faults?: readonly Fault[];
}

type Values = Readonly<Record<string, LiveValue>>;

const GLASS_OPACITY = 0.4;

export function lesson({ picture, hasSteps = false, faults = [], ...lab }: Lesson): Lab {
  async function start(frame: LabFrame): Promise<LabController> {
    if (faults.length > 0) await init();
    const own = picture(frame);
    const trials = new Map(faults.map((fault) => [fault, fault.start(frame)]));
    const steps = hasSteps ? addSteps(frame, () => follow()) : null;
    const panel = faults.length > 0 ? new FaultPanel(frame, faults, choose) : null;
    if (panel) frame.addStyle(FAULT_CSS);

    let fault: Fault | undefined;
    /** The lesson as the reader left it for a fault. */
    let left: { text: string; view: View; values: Values } | undefined;
    /** For the prose, when the reader arrives at a fault without having seen the lesson. */
    const usualValues = faultOf(frame.live.scene, faults) ? valuesOn(lab.scene, own, frame) : (own.values?.() ?? {});
    const shown = (): Part => (fault && trials.get(fault)) ?? (steps?.toggle.value ? steps.part : own);

    function choose(chosen: Fault | undefined): void {
      if (!fault) left = { text: frame.live.scene.text, view: frame.view, values: own.values?.() ?? {} };
      frame.load(chosen ? sceneOf(chosen) : (left?.text ?? lab.scene));
      frame.view = (chosen ? undefined : left?.view) ?? frame.live.camera ?? frame.view;
    }

    // The scene's text says which fault is on show, so undo and shared links bring that back too.
    function follow(): void {
      fault = faultOf(frame.live.scene, faults);
      const now = shown();
      for (const part of [own, steps?.part, ...trials.values()]) {
        for (const control of part?.controls ?? []) control.hidden = part !== now;
        if (part?.panel) part.panel.hidden = part !== now;
        for (const name of part?.glassy ?? []) frame.look(name, null);
      }
      for (const name of now.glassy ?? []) frame.look(name, { opacity: GLASS_OPACITY });
      if (steps) steps.toggle.hidden = Boolean(fault);
      frame.defaults.queries = !now.drawsQueries;
      panel?.show(fault);
      now.sceneChanged?.();
    }
    follow();

    return {
      sceneChanged: follow,
      draw(sketch) {
        // While it is hidden, this only takes the stepper's words and source away.
        if (steps && shown() !== steps.part) steps.part.draw?.(sketch);
        frame.defaults.queries = !shown().drawsQueries;
        // Lessons paint in colours of their own, which the tint of a hit body would muddy.
        sketch.list.tints.clear();
        shown().draw?.(sketch);
      },
      inset: () => shown().inset?.() ?? null,
      handles: () => shown().handles?.() ?? [],
      readouts: () => (fault ? shown() : own).readouts?.() ?? [],
      values() {
        // A fault's scene may lack what the prose is about. The prose then keeps the numbers that it had.
        const now = own.values?.() ?? {};
        return fault && Object.keys(now).length === 0 ? (left?.values ?? usualValues) : now;
      },
    };
  }
  return { ...lab, start };
}

/** A part's values on another scene, which is gone again before anything is drawn. */
function valuesOn(text: string, part: Part, { live }: LabFrame): Values {
  const { scene } = live;
  live.update(parseScene(text));
  const values = part.values?.() ?? {};
  live.update(scene);
  return values;
}

function addSteps(frame: LabFrame, onChange: () => void) {
  const toggle = frame.controls.toggle({ id: 'code', label: 'Step through the code', value: false, onChange });
  const stepper = addStepper(frame, { keep: (step) => step.label !== 'body.filter' });
  // An author who names a later step wants to show it.
  toggle.value ||= stepper.step !== undefined && stepper.slider.value > 0;
  const part: Part = { draw: stepper.draw, controls: [stepper.slider], drawsQueries: true };
  return { toggle, part };
}
