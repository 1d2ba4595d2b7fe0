import type { LabFrame } from '../../../lab-kit/lab.js';
import { clamp } from '../../../math/numbers.js';
import type { DriverInput } from '../../../scripting/arena/protocol.js';

const BUTTONS = {
  brake: { label: 'Brake', keys: ['Space'], gamepad: [0] },
  go: { label: 'Go', gamepad: [7] },
  back: { gamepad: [6] },
  horn: { keys: ['KeyH'], gamepad: [2] },
  restart: { gamepad: [9] },
};

/** The throttle, steering and buttons, from keys, gamepad or touch. Call the result once a frame. */
export async function openDriverInput(
  frame: LabFrame,
): Promise<() => Omit<DriverInput, 'scriptDrives'> & { restart: boolean }> {
  const input = await frame.input({ buttons: BUTTONS });
  return () => {
    // The stick's range is a circle. Stretched to a square, two keys give full throttle and full lock together.
    const [x, y] = input.move;
    const stretch = Math.hypot(x, y) / (Math.max(Math.abs(x), Math.abs(y)) || 1);
    const pedals = input.amount('go') - input.amount('back');
    return {
      throttle: pedals || clamp(y * stretch, -1, 1),
      steering: clamp(-x * stretch, -1, 1) + 0,
      brake: input.amount('brake'),
      horn: input.pressed('horn'),
      restart: input.pressed('restart'),
    };
  };
}
