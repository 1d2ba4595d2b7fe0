import { rotate, rotationAbout } from '../../math/rotation.js';
import { AXES, add } from '../../math/vector.js';
import { embedMeshes } from '../../scene/embed.js';
import { builtinMesh, parseScene, type Triangles } from '../../scene/index.js';

/** A generated mesh that is stretched, tipped forward a quarter turn if it is `upright`, and moved. */
export interface Part {
  of: Parameters<typeof builtinMesh>[0];
  size: readonly number[];
  at?: readonly number[];
  upright?: boolean;
}

const QUARTER_TURN = rotationAbout(AXES[0], Math.PI / 2);

/** One model from several parts. */
export function assemble(parts: readonly Part[]): Triangles {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const { of, size, at = [0, 0, 0], upright } of parts) {
    const mesh = builtinMesh(of, 3);
    const first = positions.length / 3;
    indices.push(...mesh.indices.map((index) => first + index));
    for (let start = 0; start < mesh.positions.length; start += 3) {
      const stretched = size.map((factor, axis) => factor * mesh.positions[start + axis]);
      positions.push(...add(upright ? rotate(QUARTER_TURN, stretched) : stretched, at));
    }
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

/** Scene text that carries the model which its `src` keys name, as it would carry an imported file. */
export function withModel(text: string, model: Triangles): string {
  return embedMeshes(parseScene(text), () => model).text;
}
