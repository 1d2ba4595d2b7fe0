import { Random } from './random.js';

/** A ring whose radius wanders at every scale, as a coast's does. */
export function coast(corners: number): number[][][] {
  const waves = Array.from({ length: Math.floor(Math.log2(corners / 8)) }, (_, octave) => 3 * 2 ** octave);
  const corner = (index: number) => {
    const angle = (2 * Math.PI * index) / corners;
    const radius = waves.reduce((sum, count) => sum + (0.7 * Math.sin(count * angle + count)) / count, 1);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  };
  return [Array.from({ length: corners }, (_, index) => corner(index))];
}

/** Long thin spikes at every angle, so that the boxes of many edges hold any one point. */
export function spikyStar(corners: number): number[][][] {
  const corner = (index: number) => {
    const angle = (2 * Math.PI * index) / corners;
    const radius = index % 2 ? 1 : 0.5;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  };
  return [Array.from({ length: corners }, (_, index) => corner(index))];
}

export function pointsWithin({ min, max }: { min: number[]; max: number[] }, count: number): number[][] {
  const random = new Random(7);
  return Array.from({ length: count }, () => [random.between(min[0], max[0]), random.between(min[1], max[1])]);
}
