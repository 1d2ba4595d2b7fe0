import type { NativeRace } from '../native.js';
import { fastest, type RaceResult, type Timing } from '../race.js';
import type { RowResult } from '../row.js';

/** How many times faster than the peer hitlab was. */
export function ratioOf(race: RaceResult): number {
  return race.peer.millisecondsEach / race.hitlab.millisecondsEach;
}

function geometricMean(ratios: number[]): number {
  return Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
}

/** The races that count towards a mean. */
export function inMean<Result extends RaceResult>(races: Result[]): Result[] {
  return races.filter(({ isApart }) => !isApart);
}

/** The geometric mean of a row's ratios. */
export function meanRatio({ races }: Pick<RowResult, 'races'>): number {
  return geometricMean(inMean(races).map(ratioOf));
}

/** How many times as long as the native build the wasm took. */
export function wasmCost(race: NativeRace): number {
  return race.wasm.millisecondsEach / race.hitlab.millisecondsEach;
}

export function meanWasmCost(races: NativeRace[]): number {
  return geometricMean(inMean(races).map(wasmCost));
}

export function worstRace({ races }: RowResult): RaceResult {
  return races.reduce((worst, race) => (ratioOf(race) < ratioOf(worst) ? race : worst));
}

export function meetsTarget(row: RowResult): boolean {
  const { target = 0 } = row;
  return meanRatio(row) >= target && ratioOf(worstRace(row)) >= target / 2;
}

/** The libraries that were the fastest peer in some race, the most frequent first. */
export function fastestPeers(races: RaceResult[]): string {
  const names = races.map(({ peer }) => peer.name);
  const wins = (name: string) => names.filter((other) => other === name).length;
  return [...new Set(names)].sort((a, b) => wins(b) - wins(a)).join(' or ');
}

/** The mean ratio to each library by itself, with the closest rival first. */
export function meanByPeer({ races }: RowResult): [name: string, ratio: number][] {
  const peersOf = (race: RaceResult) => [race.peer, ...race.slowerPeers];
  const against = (name: string) =>
    races.map((race) => ({ ...race, peer: fastest(peersOf(race).filter((peer) => peer.name === name)) }));
  return [...new Set(peersOf(races[0]).map(({ name }) => name))]
    .map((name): [string, number] => [name, meanRatio({ races: against(name) })])
    .sort(([, a], [, b]) => a - b);
}

export function peerName({ name, setting }: Timing): string {
  return setting ? `${name}, ${setting}` : name;
}

export function caseName({ subject, variant }: RaceResult): string {
  return variant ? `${subject}, ${variant}` : subject;
}

/** Rounds down, so that a ratio just short of its target never reads as the target. */
export function formatRatio(ratio: number): string {
  const decimals = ratio < 1 ? 2 : 1;
  return `${(Math.floor(ratio * 10 ** decimals) / 10 ** decimals).toFixed(decimals)}×`;
}

export function listRatios(ratios: [name: string, ratio: number][]): string {
  return ratios.map(([name, ratio]) => `${formatRatio(ratio)} ${name}`).join(', ');
}

/** The median, and then what 9 in 10 stay under. */
export function formatSpread(milliseconds: number[]): string {
  const sorted = [...milliseconds].sort((a, b) => a - b);
  return [0.5, 0.9].map((share) => `${sorted[Math.floor(sorted.length * share)].toFixed(1)} ms`).join(', ');
}

export function formatTime(milliseconds: number): string {
  const rounded = (value: number) => Number(value.toPrecision(3));
  if (milliseconds >= 1000) return `${rounded(milliseconds / 1000)} s`;
  if (milliseconds >= 1) return `${rounded(milliseconds)} ms`;
  if (milliseconds >= 0.001) return `${rounded(milliseconds * 1000)} µs`;
  return `${rounded(milliseconds * 1e6)} ns`;
}

export function formatShare(share: number): string {
  return `${Math.floor(share * 10_000) / 100}%`;
}

export function formatBytes(bytes: number): string {
  return `${bytes.toLocaleString('en', { maximumFractionDigits: 1 })} bytes`;
}
