// A lab makes its controls and handles as it starts. To learn of them in Node, it is started with nothing to draw on.

import { Camera } from '../core/index.js';
import type { Controls, Lab, LabFrame } from '../lab-kit/lab.js';
import { Settings } from '../lab-kit/settings.js';
import { flatView, homeView } from '../render/framing.js';
import { DEFAULT_OVERLAYS } from '../render/overlays.js';
import { LIGHT_PALETTE } from '../render/palette.js';
import { type LiveScene, parseScene, type Scene } from '../scene/index.js';
import { USUAL_SIZE } from './picture.js';

export interface DryRun {
  /** What is wrong with the `settings`, in the figure's own words. */
  problem: string | undefined;
  handleIds: string[];
}

function unseenControls(settings: Settings): Controls {
  const controlOf = <Options extends object>(options: Options) => ({ hidden: false, disabled: false, ...options });
  return {
    slider(options) {
      const control = controlOf(options);
      settings.addSlider(control, options, [options.min, options.max]);
      return control;
    },
    toggle(options) {
      const control = controlOf(options);
      settings.addToggle(control, options);
      return control;
    },
    choice(options) {
      const control = controlOf(options);
      settings.addChoice(control, options, Object.keys(options.options) as (typeof options.value)[]);
      return control;
    },
    button: controlOf,
    steps: (options) => controlOf({ value: 0, ...options }),
  };
}

export async function dryRunLab(lab: Lab, live: LiveScene, settingWords: readonly string[]): Promise<DryRun> {
  const settings = new Settings(settingWords);
  const life = new AbortController();
  const camera = new Camera();
  const { scene } = live;
  const edit = (next: Scene | string) => live.update(typeof next === 'string' ? parseScene(next) : next);
  const ignore = () => undefined;
  const frame: Omit<LabFrame, 'hud' | 'panel'> = {
    live,
    camera,
    edit,
    load: edit,
    controls: unseenControls(settings),
    signal: life.signal,
    view: lab.flat ? flatView(lab.flat.center, lab.flat.height) : homeView(live, USUAL_SIZE),
    size: USUAL_SIZE,
    palette: LIGHT_PALETTE,
    defaults: { camera: true, dragging: true, queries: true },
    selection: null,
    highlight: [],
    overlays: DEFAULT_OVERLAYS,
    cursor: null,
    playing: false,
    animating: false,
    open: () => false,
    bodyAt: () => null,
    input: async () => ({}) as never,
    look: ignore,
    move: ignore,
    addStyle: ignore,
    focus: ignore,
    announce: ignore,
    fail: ignore,
    redraw: ignore,
  };
  try {
    const controller = await lab.start?.(frame as LabFrame);
    const handleIds = controller?.handles?.().map(({ id }) => id) ?? [];
    controller?.dispose?.();
    return { problem: settings.problem, handleIds };
  } finally {
    life.abort();
    camera.dispose();
    live.update(scene);
  }
}
