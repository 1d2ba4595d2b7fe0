/** Draws and tells what each stage of `selectTarget` did. */

import type { Candidate, Ray, Targeting, TargetOptions } from '../../../core/index.js';
import type { LabFrame } from '../../../lab-kit/lab.js';
import { nameOf, tint } from '../../../lab-kit/room/bodies.js';
import type { LedgerRow } from '../../../lab-kit/room/hud.js';
import { addScaled } from '../../../math/vector.js';
import type { Role } from '../../../render/display-list.js';
import type { Sketch } from '../../../render/sketch.js';

export const STAGES = [
  'Sweep a sphere along the view, and take all that it touches.',
  'Keep those that have a title right now.',
  'Drop what is hidden. One clear line, to the centre or a corner, is enough.',
  'Of the rest, take the nearest to the middle of the screen.',
];

/** One run of `selectTarget`, shown as far as a stage from 1 to 4. */
export class StagePicture {
  constructor(
    private readonly frame: LabFrame,
    private readonly run: Targeting & { ray: Ray; options: TargetOptions },
    private readonly stage: number,
  ) {}

  ledger(): LedgerRow[] {
    return this.run.candidates.map((candidate) => ({
      name: nameOf(this.frame, candidate.body) ?? '',
      note: this.noteOn(candidate),
      role: this.roleOf(candidate),
    }));
  }

  /** Through the player's eyes, where the sweep is a circle and a line of sight is a point. */
  drawInside(sketch: Sketch): void {
    const { ray, options, candidates } = this.run;
    const sweep = { color: 'query', hidden: 'show' } as const;
    const end = addScaled(ray.origin, ray.direction, options.range);
    sketch.circle(end, options.radius, { ...sweep, width: 1, dashed: true }, ray.direction);

    for (const candidate of candidates) {
      const color = this.roleOf(candidate);
      const bounds = this.frame.live.world.bounds(candidate.body);
      if (this.stage === 1) {
        const center = addScaled(ray.origin, ray.direction, candidate.distance);
        sketch.sweptSphere(center, center, options.radius, { ...sweep, fill: 0.04, width: 1 });
        sketch.dot(candidate.point, sweep);
      }
      if (bounds)
        sketch.bounds(bounds, { color, width: 1, opacity: 0.75, dashed: this.isOut(candidate), hidden: 'show' });
      if (color === 'hit') tint(sketch, nameOf(this.frame, candidate.body), color, 0.4);
      for (const { to, blocker } of this.stage >= 3 ? candidate.lines : []) {
        sketch.dot(to, { color, radius: 3, marker: blocker ? 'cross' : 'disc', hidden: 'show' });
      }
      if (this.stage === 4 && candidate.score !== null) this.drawScore(sketch, candidate);
    }
  }

  drawOutside(sketch: Sketch): void {
    const { ray, options, candidates } = this.run;
    const end = addScaled(ray.origin, ray.direction, options.range);
    sketch.sweptSphere(ray.origin, end, options.radius, { color: 'query', fill: 0.12, hidden: 'show' });
    for (const candidate of candidates) {
      const style = { color: this.roleOf(candidate), width: 1, hidden: 'show' } as const;
      for (const line of this.stage >= 3 ? candidate.lines : []) sketch.line([ray.origin, line.end], style);
      sketch.dot(candidate.center, { ...style, marker: this.isOut(candidate) ? 'cross' : 'disc' });
    }
  }

  /** The path on the screen whose length is the score. */
  private drawScore(sketch: Sketch, candidate: Candidate): void {
    const { viewport } = sketch;
    const [x, y] = viewport.project(candidate.center);
    const middleX = viewport.size.width / 2;
    const middleY = viewport.size.height / 2;
    const onScreen = (across: number, down: number) => viewport.unproject([across, down], 1);
    const corner = this.run.options.metric === 'euclidean' ? [] : [onScreen(x, middleY)];
    const color = this.roleOf(candidate);
    const style = { color, width: color === 'hit' ? 2.5 : 1.5, hidden: 'show' } as const;
    sketch.line([onScreen(middleX, middleY), ...corner, onScreen(x, y)], style);
  }

  private isOut({ dropped, stage }: Candidate): boolean {
    return dropped !== null && stage <= this.stage;
  }

  private roleOf(candidate: Candidate): Role {
    if (this.isOut(candidate)) return candidate.dropped === 'not-interactable' ? 'muted' : 'miss';
    return this.stage === 4 && candidate.body === this.run.body ? 'hit' : 'query';
  }

  private noteOn(candidate: Candidate): string {
    const { body, dropped, lines, score, distance } = candidate;
    if (this.isOut(candidate)) {
      if (dropped === 'hidden') return `hidden by the ${nameOf(this.frame, lines[0].blocker)}`;
      return dropped === 'behind' ? 'behind you' : 'has no title';
    }
    if (this.stage === 1) return `touched at ${distance.toFixed(1)} m`;
    if (this.stage === 2) return 'has a title';
    if (this.stage === 3 || score === null) return lines.length === 1 ? 'centre in sight' : 'a corner in sight';

    const pixels = `${Math.round((score * this.frame.size.height) / 2)} px`;
    if (body !== this.run.body) return pixels;
    const isBeaten = this.run.candidates.some((other) => other.score !== null && other.score < score);
    return `${pixels}, ${isBeaten ? 'sticks' : 'wins'}`;
  }
}
