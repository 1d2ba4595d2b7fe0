import type { Question, Why } from './why.js';

/** A press that moves farther than this is a drag, and asks nothing. */
const TAP_PIXELS = 8;

/** Pointing at a body asks about it, and a click or a tap keeps the question. */
export function listenForPointing(why: Why): void {
  const { figure } = why.playground;
  let press: { x: number; y: number; question: Question } | null = null;

  const questionAt = ({ clientX, clientY }: PointerEvent): Question | null => {
    const hit = why.isAsking ? figure.pick(clientX, clientY) : null;
    return hit && { body: hit.body, triangle: hit.triangle };
  };
  const point = (pointed: Question | null) => {
    const before = why.value.pointed;
    if (pointed?.body !== before?.body || pointed?.triangle !== before?.triangle) why.set({ pointed });
  };

  figure.addEventListener('pointermove', (event) => point(event.buttons === 0 ? questionAt(event) : null));
  figure.addEventListener('pointerleave', () => point(null));

  // The press is seen first, because the figure selects the body, and then the query is no longer selected.
  const onPress = (event: PointerEvent) => {
    const question = event.button === 0 ? questionAt(event) : null;
    press = question && { x: event.clientX, y: event.clientY, question };
  };
  figure.addEventListener('pointerdown', onPress, { capture: true });
  figure.addEventListener('pointerup', ({ clientX, clientY }) => {
    const isTap = press && Math.hypot(clientX - press.x, clientY - press.y) <= TAP_PIXELS;
    // A handle in front of the body takes the press for itself.
    if (isTap && press?.question.body === figure.selection) why.set({ pinned: press.question });
    press = null;
  });
}
