import { parseScene, type Scene } from '../../scene/index.js';

/** What a first visit shows. The space round the origin is clear, so that a small imported mesh can stay there. */
export const OPENING_SCENE = `hitlab 1
# Edit this text, or drag in the picture.
camera at (1.5, 4.8, 8) target (0, 1.7, -3)

mesh knot builtin knot at (0, 2.4, -3) scale 2
sphere ball at (2.3, 0.6, -1.4) radius 0.6
triangle sail a (-3.4, 0, -1) b (-1.6, 0, -2) c (-2.7, 1.8, -2)

ray look from (-3.3, 4.2, -1.8) to (3.5, 1, -6)
`;

/** A scene that began as the opening one, without the things that it came with. */
export function withoutSamples(scene: Scene): Scene {
  const samples = parseScene(OPENING_SCENE).items.filter(({ kind, name }) => kind !== 'camera' && scene.get(name));
  return samples.reduce((rest, { name }) => rest.remove(name), scene);
}

/** What "New scene" starts from. */
export const BLANK_SCENE = `hitlab 1
camera at (2, 4, 11) target (0, 1, 0)

sphere ball at (0, 1, 0) radius 1
ray look from (-3, 1.4, 1.5) to (3, 1.4, -0.5)
`;
