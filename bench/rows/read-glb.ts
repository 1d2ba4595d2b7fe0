import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { GLB_KINDS, makeGlb } from '../inputs/files.js';
import { readingRace } from '../reading.js';
import type { Row } from '../row.js';

const parse = async (file: ArrayBuffer) => (await new GLTFLoader().parseAsync(file, '')).scene;

export const row: Row = {
  id: 'read-glb',
  order: 86,
  work: 'Reading a 100 MB GLB',
  target: 0.8,
  isHeadline: true,
  *races(inputs) {
    for (const [subject, kind] of Object.entries(GLB_KINDS)) {
      if (inputs.wants(subject)) yield readingRace(subject, makeGlb(kind, inputs.settings.quick ? 20e6 : 100e6), parse);
    }
  },
};
