import { signal } from '@preact/signals';
import type { Lab } from '../../../lab-kit/lab.js';
import { mount } from '../../../lab-kit/mount.js';
import { offerOwnMesh } from '../../../lab-kit/own-mesh.js';
import { Painter } from './painter.js';

const SCENE = `camera at (1.6, 4, 10.4) target (0, 1.9, 0)
mesh knot builtin knot detail 3 at (0, 2.3, 0) scale 2.5
box crate at (-3.5, 0.5, 0.6) halfExtents 0.5 rotate (0, 25, 0)
sphere ball at (3.4, 0.55, 0.8) radius 0.55
`;

export default {
  scene: SCENE,
  hint: 'Drag over a surface to paint it.',
  overlays: { contacts: false },
  keys: [
    ['← → ↑ ↓', 'Move the brush or the lasso, farther with Shift'],
    ['Space', 'Start a stroke, or end it'],
    ['Esc', 'Take back the stroke'],
  ],
  prose: [
    'A ray finds one triangle. To paint, sculpt or select, you need all the triangles in a *region*.',
    'The {query:brush} is a ball, put where the ray from the pointer meets the surface. `overlaps` says which bodies it touches, and `trianglesIn` says which triangles of each. The mesh’s tree of boxes skips all that is far away, so the cost follows the size of the brush.',
    'The {query:lasso} is an outline on the screen, and may bend any way. It stands for everything behind it, so it takes the far side of the {ink@knot:knot} too.',
    'A triangle counts if any part of it is in the region, even when all three of its corners are outside. Ask for *only what is wholly inside*, and the {hit:patch} that you pick stays within the line. A body that is not a mesh is picked whole.',
    'With the keyboard, the arrows move the tool, and Space starts and ends a stroke. Choose **Move** to turn the view or drag a body.',
  ],
  tryThis:
    'Lasso one loop of the knot, and then look at it from behind. Or drop a mesh file of your own on the picture, and paint that.',
  start(frame) {
    const painter = new Painter(frame);
    const note = signal('');
    offerOwnMesh(frame, 'A mesh to paint', {
      reading(name) {
        note.value = `Reading ${name}…`;
      },
      taken() {
        note.value = '';
      },
      refused(message) {
        note.value = message;
      },
    });
    const Note = () => (note.value ? <p role="status">{note.value}</p> : null);
    mount(frame, 'panel', <Note />);
    return painter;
  },
} satisfies Lab;
