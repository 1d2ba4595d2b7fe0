import { Mesh } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { makeTextStl, STL_KINDS } from '../inputs/files.js';
import { bumpyRing } from '../inputs/meshes.js';
import { readingRace } from '../reading.js';
import type { Row } from '../row.js';

const parse = async (file: ArrayBuffer) => new Mesh(new STLLoader().parse(file));

export const row: Row = {
  id: 'read-stl',
  order: 87,
  work: 'Reading a text STL',
  target: 2,
  isHeadline: true,
  *races(inputs) {
    const ring = bumpyRing(inputs.settings.quick ? 20_000 : 100_000);
    for (const [subject, kind] of Object.entries(STL_KINDS)) {
      if (inputs.wants(subject)) yield readingRace(subject, makeTextStl(kind, ring), parse);
    }
  },
};
