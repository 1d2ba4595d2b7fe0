/** The built-in level. A terrace 1.5 high has four ways up it, and behind it are the things that move. */

import { toRadians } from '../../../math/angles.js';

const PAVING = '"#cfdcc6"';
const WAY = '"#9cc897"';
const BARRIER = '"#eba394"';
const STONE = '"#ddd0b6"';
const MACHINE = '"#f0c35f"';

const short = (value: number) => Number(value.toFixed(4));

/** Steps that rise to the terrace. The lowest has the sign. */
function flight(name: string, sign: string, x: number, rise: number, tread: number, color: string): string {
  const count = 1.5 / rise;
  const step = (index: number) => {
    const half = short((rise * (index + 1)) / 2);
    const z = short(-3 + tread * (count - index - 0.5));
    const title = index === 0 ? `"${sign}"` : `${name}${index + 1}`;
    return `box ${title} at (${x}, ${half}, ${z}) halfExtents (1.2, ${half}, ${tread / 2}) color ${color}`;
  };
  return Array.from({ length: count }, (_, index) => step(index)).join('\n');
}

/** A wedge that rises to the terrace. */
function ramp(degrees: number, x: number, color: string): string {
  const run = short(1.5 / Math.tan(toRadians(degrees)));
  const corners = [-1.2, 1.2].map((side) => `(${side}, 0, 0), (${side}, 1.5, 0), (${side}, 0, ${run})`);
  return `hull "${degrees}° ramp" at (${x}, 0, -3) points (${corners.join(', ')}) color ${color}`;
}

export const COURSE = `# The character starts as the body named player. A name with a space in it shows as a sign.
camera at (14, 13, 17) target (0, 1, -5) fov 45
capsule player at (0, 0.9, 3.5) radius 0.3 halfHeight 0.6
plane ground at (0, -0.2, 0)
box yard at (0, -0.1, 3) halfExtents (10, 0.1, 6) color ${PAVING}
box terrace at (0, 0.65, -5) halfExtents (6, 0.85, 2) color ${STONE}

# Four ways up
${flight('stair', '0.25 steps', -1.6, 0.25, 0.5, WAY)}
${flight('ledge', '0.5 steps', 1.6, 0.5, 0.8, BARRIER)}
${ramp(25, -4.8, WAY)}
${ramp(55, 4.8, BARRIER)}

# Doors
box post1 at (7.5, 1.25, -1.6) halfExtents (0.15, 1.25, 0.4) color ${STONE}
box "tall door" at (7.5, 2.3, -0.6) halfExtents (0.15, 0.2, 0.6) color ${WAY}
box post2 at (7.5, 1.25, 0.4) halfExtents (0.15, 1.25, 0.4) color ${STONE}
box "low door" at (7.5, 2, 1.4) halfExtents (0.15, 0.5, 0.6) color ${BARRIER}
box post3 at (7.5, 1.25, 2.4) halfExtents (0.15, 1.25, 0.4) color ${STONE}
box "door with a sill" at (7.5, 2.25, 3.4) halfExtents (0.15, 0.25, 0.6) color ${BARRIER}
box sill at (7.5, 0.15, 3.4) halfExtents (0.15, 0.15, 0.6) color ${BARRIER}
box post4 at (7.5, 1.25, 4.4) halfExtents (0.15, 1.25, 0.4) color ${STONE}

# Things that move
box "moving wall" at (-8.5, 0.7, 2.5) halfExtents (0.2, 0.7, 1.4) color ${MACHINE}
motion shove bodies ("moving wall") by (3, 0, 0) period 7
box "the ferry" at (-1.6, 1.35, -8.25) halfExtents (1.2, 0.15, 1.2) color ${MACHINE}
motion crossing bodies ("the ferry") by (0, 0, -4.5) period 8
box island at (0, 0.65, -17) halfExtents (6, 0.85, 3) color ${STONE}
box "the turntable" at (-2.5, 1.6, -17) halfExtents (1.8, 0.1, 1.8) color ${MACHINE}
motion turning bodies ("the turntable") spin (0, 35, 0)
box "the lift" at (1.95, 1.6, -17) halfExtents (1, 0.1, 1) color ${MACHINE}
motion rising bodies ("the lift") by (0, 3.3, 0) period 8
box tower at (4.5, 3.25, -17) halfExtents (1.5, 1.75, 1.5) color ${WAY}
`;
