/** A stick at rest strays up to this far from its centre. */
const DEAD_ZONE = 0.18;

export type Stick = [x: number, y: number];

/** A round dead zone, with the rest stretched so that the stick still goes smoothly from 0 to 1. */
export function withDeadZone(x: number, y: number): Stick {
  const tilt = Math.hypot(x, y);
  if (!(tilt > DEAD_ZONE)) return [0, 0];
  const factor = Math.min((tilt - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / tilt;
  return [x * factor, y * factor];
}

/** All connected gamepads as one, with y up. */
export interface PadState {
  left: Stick;
  right: Stick;
  /** From 0 to 1, by the standard layout's numbers. */
  buttons: number[];
}

const DPAD = { up: 12, down: 13, left: 14, right: 15 };

/** On these the numbers of axes and buttons mean nothing. An axis may be a trigger or a pedal, which rests at −1 or 1. */
const OTHER_LAYOUTS: readonly string[] = ['', 'xr-standard'];
const FACE_BUTTONS = 4;

/** The pads of other layouts whose first two axes have been seen at rest in the middle, and so are a stick. */
const padsWithStick = new Set<string>();

function knownAxes({ id, index, axes: [x = 0, y = 0] }: Gamepad): number[] {
  const key = `${index} ${id}`;
  if (Math.hypot(x, y) <= DEAD_ZONE) padsWithStick.add(key);
  return padsWithStick.has(key) ? [x, y] : [];
}

export function readGamepads(): PadState {
  const state: PadState = { left: [0, 0], right: [0, 0], buttons: [] };
  for (const pad of connectedPads()) {
    const isStandard = !OTHER_LAYOUTS.includes(pad.mapping);
    const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = isStandard ? pad.axes : knownAxes(pad);
    const left = withDeadZone(leftX, -leftY);
    const right = withDeadZone(rightX, -rightY);
    if (left.some(Boolean)) state.left = left;
    if (right.some(Boolean)) state.right = right;
    pad.buttons.slice(0, isStandard ? undefined : FACE_BUTTONS).forEach(({ pressed, value }, index) => {
      state.buttons[index] = Math.max(state.buttons[index] ?? 0, value || Number(pressed));
    });
  }
  const held = (index: number) => state.buttons[index] ?? 0;
  state.left[0] += held(DPAD.right) - held(DPAD.left);
  state.left[1] += held(DPAD.up) - held(DPAD.down);
  return state;
}

function connectedPads(): Gamepad[] {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad !== null && pad !== undefined);
  } catch {
    // An insecure page has no such function, and a frame's permissions policy can forbid it.
    return [];
  }
}
