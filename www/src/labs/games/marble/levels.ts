export interface Level {
  id: string;
  title: string;
  tip: string;
  /** The seconds to beat for a star. */
  par: number;
  scene: string;
}

/** From the easiest to the hardest. After changing one, run `npx tsx scripts/record-marble-runs.ts`. */
export const LEVELS: readonly Level[] = [
  {
    id: 'garden',
    title: 'The garden',
    tip: 'Roll to the golden ring.',
    par: 12,
    scene: `camera at (22, 34, 14) target (0, 10, -22) fov 45
marble player at (0, 12.5, 0)
box lawn at (0, 11.7, -7) halfExtents (4, 0.3, 10) color "#b4d6ab"
box back at (0, 12.35, 3.2) halfExtents (4.4, 0.35, 0.2) restitution 0.4 color "#5fa877"
box left at (-4.2, 12.35, -7) halfExtents (0.2, 0.35, 10) restitution 0.4 color "#5fa877"
box right at (4.2, 12.35, -7) halfExtents (0.2, 0.35, 10) restitution 0.4 color "#5fa877"
box hedge1 at (-1.75, 12.35, -6) halfExtents (2.25, 0.35, 0.3) restitution 0.4 color "#5fa877"
box hedge2 at (1.75, 12.35, -12) halfExtents (2.25, 0.35, 0.3) restitution 0.4 color "#5fa877"
box slope at (0, 10.459, -21.927) halfExtents (2.5, 0.3, 5.154) rotate (-14.036, 0, 0) color "#96c594"
box court at (0, 9.2, -33) halfExtents (6, 0.3, 6) color "#b4d6ab"
checkpoint first at (0, 9.5, -29)
box courtLeft at (-6.2, 9.85, -33) halfExtents (0.2, 0.35, 6) restitution 0.4 color "#5fa877"
box courtEnd at (0, 9.85, -39.2) halfExtents (6.4, 0.35, 0.2) restitution 0.4 color "#5fa877"
capsule bumper1 at (-2, 10, -33) radius 0.55 halfHeight 0.35 restitution 1.3 color pink
capsule bumper2 at (2.6, 10, -32) radius 0.55 halfHeight 0.35 restitution 1.3 color pink
capsule bumper3 at (-1, 10, -37) radius 0.55 halfHeight 0.35 restitution 1.3 color pink
box walk at (12, 9.2, -36) halfExtents (6, 0.3, 2) color "#96c594"
box walkRail at (12.4, 9.85, -38.2) halfExtents (6, 0.35, 0.2) restitution 0.4 color "#5fa877"
box home at (21, 9.2, -36) halfExtents (3, 0.3, 3) color "#b4d6ab"
box homeEnd at (24.2, 9.85, -36) halfExtents (0.2, 0.35, 3) restitution 0.4 color "#5fa877"
goal finish at (21, 9.5, -36)
`,
  },
  {
    id: 'bridges',
    title: 'Bridges',
    tip: 'Brake before the corners, and trust the rails.',
    par: 17,
    scene: `camera at (22, 32, 14) target (0, 8, -22) fov 45
marble player at (0, 10.5, 0)
box dock at (0, 9.7, -1) halfExtents (3, 0.3, 4) color "#e6c995"
box back at (0, 10.35, 3.2) halfExtents (3, 0.35, 0.2) restitution 0.4 color "#c98d4b"
box bridge1 at (0, 9.7, -10) halfExtents (1.1, 0.3, 5) color "#dbb171"
box turn1 at (0, 9.7, -17) halfExtents (2, 0.3, 2) color "#e6c995"
box stop1 at (0, 10.35, -19.2) halfExtents (2, 0.35, 0.2) restitution 0.4 color "#c98d4b"
box bridge2 at (-7, 9.7, -17) halfExtents (5, 0.3, 0.8) color "#dbb171"
box turn2 at (-14, 9.7, -17) halfExtents (2, 0.3, 2) color "#e6c995"
box stop2 at (-16.2, 10.35, -17) halfExtents (0.2, 0.35, 2) restitution 0.4 color "#c98d4b"
checkpoint first at (-14, 10, -17)
box climb at (-14, 10.959, -24.073) halfExtents (0.8, 0.3, 5.154) rotate (14.036, 0, 0) color "#dbb171"
box top at (-14, 12.2, -31) halfExtents (2, 0.3, 2) color "#e6c995"
checkpoint second at (-14, 12.5, -31)
capsule railLeft at (-14.38, 11.02, -39.8) radius 0.12 halfHeight 7.16 rotate (77.905, 0, 0) color grey
capsule railRight at (-13.62, 11.02, -39.8) radius 0.12 halfHeight 7.16 rotate (77.905, 0, 0) color grey
box landing at (-14, 9, -49) halfExtents (2.5, 0.3, 3) color "#e6c995"
box stop3 at (-14, 9.65, -52.2) halfExtents (2.5, 0.35, 0.2) restitution 0.4 color "#c98d4b"
checkpoint third at (-14, 9.3, -49)
box bridge3 at (-6.5, 9, -49) halfExtents (5, 0.3, 0.5) color "#dbb171"
box home at (1, 9, -49) halfExtents (2.5, 0.3, 2.5) color "#e6c995"
goal finish at (1, 9.3, -49)
`,
  },
  {
    id: 'leaps',
    title: 'Leaps',
    tip: 'Speed carries you over. Watch your shadow.',
    par: 12,
    scene: `camera at (22, 42, 14) target (0, 18, -22) fov 45
marble player at (0, 20.5, 0)
box tower at (0, 19.7, -1) halfExtents (3, 0.3, 4) color "#aec8ea"
box back at (0, 20.35, 3.2) halfExtents (3, 0.35, 0.2) restitution 0.4 color "#5d8bd0"
box run1 at (0, 18.213, -9.914) halfExtents (2, 0.3, 5.22) rotate (-16.699, 0, 0) color "#8db0e2"
box dip1 at (0, 16.7, -16.5) halfExtents (2, 0.3, 1.5) color "#8db0e2"
box kick1 at (0, 17.058, -19.568) halfExtents (2, 0.3, 1.54) rotate (13.134, 0, 0) color orange
box island1 at (0, 15.7, -31) halfExtents (3.5, 0.3, 7) color "#aec8ea"
checkpoint first at (0, 16, -29)
box kick2 at (0, 16.058, -39.568) halfExtents (1.5, 0.3, 1.54) rotate (13.134, 0, 0) color orange
box island2 at (0, 14.2, -50) halfExtents (3.5, 0.3, 5.5) color "#aec8ea"
box stop at (0, 15.2, -55.7) halfExtents (3.5, 0.7, 0.2) restitution 0.4 color "#5d8bd0"
checkpoint second at (0, 14.5, -52)
box runway at (7.5, 14.2, -52) halfExtents (4, 0.3, 1.5) color "#8db0e2"
box step1 at (16, 13, -52) halfExtents (2.5, 0.3, 1.5) color "#aec8ea"
box step2 at (23.5, 11.8, -52) halfExtents (2.5, 0.3, 1.5) color "#8db0e2"
box home at (33, 10.6, -52) halfExtents (4.5, 0.3, 3) color "#aec8ea"
box homeEnd at (37.7, 11.6, -52) halfExtents (0.2, 0.7, 3) restitution 0.4 color "#5d8bd0"
goal finish at (34, 10.9, -52)
`,
  },
  {
    id: 'springs',
    title: 'Springs',
    tip: 'Pink gives back more than it gets. You can steer in the air.',
    par: 16,
    scene: `camera at (22, 36, 14) target (0, 12, -22) fov 45
marble player at (0, 14.5, 0)
box board at (0, 13.7, -2) halfExtents (2.5, 0.3, 5) color "#c7b9e6"
box back at (0, 14.35, 3.2) halfExtents (2.5, 0.35, 0.2) restitution 0.4 color "#8d72cf"
box spring1 at (0, 10.7, -11.5) halfExtents (3.5, 0.3, 3.5) restitution 1.3 friction 0 color pink
box shelf1 at (0, 13.7, -21) halfExtents (3.5, 0.3, 4) color "#c7b9e6"
box stop1 at (0, 14.7, -25.2) halfExtents (3.5, 0.7, 0.2) restitution 0.4 color "#8d72cf"
checkpoint first at (0, 14, -21)
box spring2 at (7.5, 10.7, -21) halfExtents (3, 0.3, 3) restitution 1.2 friction 0 color pink
box spring3 at (15.5, 11.7, -21) halfExtents (3, 0.3, 3) restitution 1.35 friction 0 color pink
box shelf2 at (25, 15.7, -21) halfExtents (4, 0.3, 3.5) color "#c7b9e6"
box stop2 at (29.2, 16.7, -21) halfExtents (0.2, 0.7, 3.5) restitution 0.4 color "#8d72cf"
checkpoint second at (25, 16, -21)
box spring4 at (25, 11.7, -29) halfExtents (2, 0.3, 2) restitution 1.1 friction 0 color pink
box spring5 at (22, 12.7, -37) halfExtents (2, 0.3, 2) restitution 1.1 friction 0 color pink
box spring6 at (25, 13.7, -45) halfExtents (2, 0.3, 2) restitution 1.2 friction 0 color pink
box home at (25, 16.7, -54) halfExtents (4, 0.3, 4) color "#c7b9e6"
box homeEnd at (25, 17.7, -58.2) halfExtents (4, 0.7, 0.2) restitution 0.4 color "#8d72cf"
goal finish at (25, 17, -54)
`,
  },
  {
    id: 'clockwork',
    title: 'Clockwork',
    tip: 'Yellow carries you. Red does not.',
    par: 29,
    scene: `camera at (22, 32, 14) target (0, 8, -22) fov 45
marble player at (0, 10.5, 0)
box quay at (0, 9.7, -1) halfExtents (3, 0.3, 4) color "#a6d3ce"
box back at (0, 10.35, 3.2) halfExtents (3, 0.35, 0.2) restitution 0.4 color "#3f9f97"
box ferry at (0, 9.7, -7.1) halfExtents (2, 0.3, 2) color yellow
motion crossing bodies (ferry) by (0, 0, -7.8) period 9 phase 0.83
box yard at (0, 9.7, -23) halfExtents (4.5, 0.3, 6) color "#a6d3ce"
checkpoint first at (0, 10, -18.5)
box sweeper at (0, 10.45, -24) halfExtents (3.6, 0.35, 0.25) restitution 0.6 color red
motion sweep bodies (sweeper) spin (0, 70, 0)
box lift at (0, 9.7, -31.1) halfExtents (2, 0.3, 2) color yellow
motion hoist bodies (lift) by (0, 4, 0) period 6
box cliff at (0, 11.4, -33.5) halfExtents (2.5, 2, 0.3) color "#3f9f97"
box loft at (0, 13.7, -36.2) halfExtents (2.5, 0.3, 3) color "#a6d3ce"
checkpoint second at (0, 14, -36)
box gallery at (0, 13.7, -46.2) halfExtents (1.5, 0.3, 7) color "#84c4bd"
box piston1 at (-3.2, 14.55, -42.5) halfExtents (1.5, 0.5, 0.7) color red
motion stroke1 bodies (piston1) by (2.8, 0, 0) period 3 phase 0
box piston2 at (-3.2, 14.55, -46.5) halfExtents (1.5, 0.5, 0.7) color red
motion stroke2 bodies (piston2) by (2.8, 0, 0) period 3 phase 0.25
box piston3 at (-3.2, 14.55, -50.5) halfExtents (1.5, 0.5, 0.7) color red
motion stroke3 bodies (piston3) by (2.8, 0, 0) period 3 phase 0.5
box home at (0, 13.7, -56.2) halfExtents (3, 0.3, 3) color "#a6d3ce"
goal finish at (0, 14, -56.2)
`,
  },
  {
    id: 'bowl',
    title: 'The bowl',
    tip: 'Keep your speed through the bowl, or swing to win it back.',
    par: 22,
    scene: `camera at (22, 44, 14) target (0, 20, -22) fov 45
marble player at (0, 22.5, 0)
box perch at (0, 21.7, -1) halfExtents (2.5, 0.3, 4) color "#e6b9ae"
box back at (0, 22.35, 3.2) halfExtents (2.5, 0.35, 0.2) restitution 0.4 color "#d0705f"
box chute at (0, 20.213, -9.914) halfExtents (1.2, 0.3, 5.22) rotate (-16.699, 0, 0) color "#dda091"
mesh bowl builtin bowl detail 5 at (0, 16.6, -23) rotate (-12, 0, 0) scale (9, 2.6, 9) friction 0.9 color "#f3c9a0"
sphere pearl at (0, 14.2, -23) radius 1.2 restitution 1.2 color pink
box ledge at (0, 13.9, -35.9) halfExtents (3.5, 0.3, 4) color "#e6b9ae"
box stop at (0, 14.9, -40.1) halfExtents (3.5, 0.7, 0.2) restitution 0.4 color "#d0705f"
checkpoint first at (0, 14.2, -36)
box plank at (7.5, 13.9, -36) halfExtents (4, 0.3, 0.6) color "#dda091"
mesh carousel builtin cylinder at (15.6, 13.9, -36) scale (4, 0.3, 4) color yellow
box paddle at (15.6, 14.6, -36) halfExtents (2.6, 0.4, 0.25) restitution 0.5 color red
motion whirl bodies (carousel, paddle) spin (0, -50, 0)
box rest at (15.6, 13.9, -42.6) halfExtents (2, 0.3, 2.5) color "#e6b9ae"
checkpoint second at (15.6, 14.2, -42.6)
mesh moor builtin hills detail 4 at (15.6, 12.8, -53) scale (5, 5, 8) color "#a9d3a6"
box spring at (15.6, 8.7, -65) halfExtents (2.5, 0.3, 2.5) restitution 1.2 friction 0 color pink
box home at (15.6, 11.2, -74) halfExtents (3.5, 0.3, 4) color "#e6b9ae"
box homeEnd at (15.6, 12.2, -78.2) halfExtents (3.5, 0.7, 0.2) restitution 0.4 color "#d0705f"
goal finish at (15.6, 11.5, -74)
`,
  },
];

/** Where a level of the reader's own begins. */
export const BLANK_LEVEL = `marble player at (0, 6.5, 0)
box deck at (0, 5.7, -8) halfExtents (3, 0.3, 11)
goal finish at (0, 6, -16)
`;
