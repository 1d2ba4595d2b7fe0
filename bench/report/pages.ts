// Writes results into the manual and the README, so that no figure there is typed by hand.

import { readFileSync, writeFileSync } from 'node:fs';
import { cpus, type } from 'node:os';
import { say } from '../../scripts/lib/commands.js';
import { fromRoot } from '../../scripts/lib/paths.js';
import type { FrameFinding } from '../frames.js';
import type { InspectorFinding } from '../inspector.js';
import type { NativeResult } from '../native.js';
import { drawChart } from './chart.js';
import { type EngineResult, frameTable, headlines, inspectorTable, resultSections, withPart } from './markdown.js';

const PEER_PACKAGES = [
  'three',
  'three-mesh-bvh',
  '@dimforge/rapier3d-simd-compat',
  'jolt-physics',
  'robust-point-in-polygon',
];

const MACHINE = `Measured on ${cpus()[0].model.trim()}, under ${type()}`;

function withVersion(name: string): string {
  return `${name} ${JSON.parse(readFileSync(fromRoot('node_modules', name, 'package.json'), 'utf8')).version}`;
}

function rewrite(page: string, part: string, text: string): void {
  writeFileSync(fromRoot(page), withPart(readFileSync(fromRoot(page), 'utf8'), part, text));
  say(`wrote ${part} in ${page}`);
}

export function writeResults(engines: EngineResult[], native: NativeResult): void {
  const conditions = `${MACHINE}, against ${PEER_PACKAGES.map(withVersion).join(', ')}.`;
  rewrite('docs/performance.md', 'the results', resultSections(engines, native, conditions));
  writeFileSync(fromRoot('docs/performance.svg'), drawChart(engines));
  rewrite('README.md', 'the headlines', headlines(engines[0]));
}

export function writeFrames(findings: FrameFinding[]): void {
  const text = frameTable(findings, `${MACHINE}.`);
  console.log(`\n${text}\n`);
  rewrite('docs/performance.md', 'the frames', text);
}

export function writeInspector(findings: InspectorFinding[]): void {
  const text = inspectorTable(findings, `${MACHINE}.`);
  console.log(`\n${text}\n`);
  rewrite('docs/performance.md', 'the inspector', text);
}
