import type { Vec3 } from '../../core/index.js';
import { clamp } from '../../math/numbers.js';
import { rotate } from '../../math/rotation.js';
import type { Point } from '../../math/vector.js';
import { AXES, addScaled, dot, mix, subtract } from '../../math/vector.js';
import { lookOf } from '../../shapes/index.js';
import type { FacetedLook } from '../../shapes/kind.js';
import type { Solid } from '../display-list.js';
import { mixRgb, type Rgb, toRgb } from '../palette.js';
import { planeAsQuad } from '../picture/ground.js';
import { isGround, isMirrored, isOpaque, roundOf, seesPlaneFromOutside, writeMatrix } from '../shapes.js';
import { packColor, Raster } from './raster.js';
import { BACK_TINT, CHECKER_SHADE, lampDirection, lightOn, type Shadow, shadeChannel } from './shading.js';
import { type SolidBackend, type SolidScene, solidColors } from './solid-scene.js';

/** Draws solids with a depth buffer of its own, where there is no WebGL2. A million triangles take one pass. */
export const drawWithRaster: SolidBackend = (context, scene) => {
  const painter = new RasterPainter(scene);
  const { list, viewport } = scene;
  const solids = [...list.solids, ...list.extras];
  const clear = solids.filter((solid) => !isOpaque(solid) && !isGround(solid));
  clear.sort((a, b) => viewport.depth(b.position) - viewport.depth(a.position));
  for (const solid of solids.filter(isOpaque)) painter.paint(solid);
  for (const shadow of scene.shadows) if (shadow.solid.shadow) painter.darkenUnder(shadow);
  for (const solid of clear) painter.paint(solid);

  const canvas = Object.assign(document.createElement('canvas'), { width: scene.width, height: scene.height });
  canvas.getContext('2d')?.putImageData(painter.raster.image, 0, 0);
  context.imageSmoothingQuality = 'high';
  context.drawImage(canvas, 0, 0, context.canvas.width, context.canvas.height);
  return true;
};

/** Works in the eye's space: x to the right, y up and z ahead. */
class RasterPainter {
  readonly raster: Raster;
  private readonly colorOf: (solid: Solid) => Rgb;
  private readonly backColor: Rgb;
  private readonly lamp: Vec3;
  private readonly matrix = new Float64Array(12);
  private seen = new Float64Array(0);
  private screen = new Float64Array(0);

  constructor(private readonly scene: SolidScene) {
    this.raster = new Raster(scene.width, scene.height, scene.viewport);
    this.colorOf = solidColors(scene.list, scene.palette);
    this.backColor = toRgb('miss', scene.palette);
    this.lamp = lampDirection(scene.viewport);
  }

  paint(solid: Solid, cutOut = false): void {
    const { viewport } = this.scene;
    const look = lookOf(solid.shape);
    if (look.type === 'round') this.paintRound(solid);
    else if (look.type === 'faceted') this.paintTriangles(solid, look, cutOut);
    else if (seesPlaneFromOutside(viewport, solid)) this.paint(planeAsQuad(solid, viewport), true);
  }

  darkenUnder({ center, bottom, radii }: Shadow): void {
    const { width, height, nearness, image, viewport, focal } = this.raster;
    const [x, y, z] = AXES.map((axis) => this.turn(axis));
    const foot = subtract([center[0], bottom, center[2]], viewport.view.position);
    const size = Math.max(...radii);
    for (let index = 0; index < width * height; index++) {
      if (nearness[index] === -Infinity) continue;
      const ahead = viewport.orthographic ? -nearness[index] : 1 / nearness[index];
      const units = (viewport.orthographic ? 1 : ahead) / focal;
      const right = ((index % width) + 0.5 - width / 2) * units;
      const up = (height / 2 - Math.floor(index / width) - 0.5) * units;
      const offX = (x[0] * right + x[1] * up + x[2] * ahead - foot[0]) / radii[0];
      const offZ = (z[0] * right + z[1] * up + z[2] * ahead - foot[2]) / radii[1];
      const lift = (foot[1] - y[0] * right - y[1] * up - y[2] * ahead) / size;
      const cover = 1.3 - offX * offX - offZ * offZ;
      if (cover <= 0 || lift < -0.05) continue;
      const lit = 1 - (0.36 * Math.min(cover, 1)) / (1 + 0.12 * Math.max(lift, 0));
      for (let channel = 0; channel < 3; channel++) image.data[index * 4 + channel] *= lit;
    }
  }

  /** A direction of the world, in the eye's space. */
  private turn(direction: Point): Vec3 {
    const { right, up, forward } = this.scene.viewport;
    return [dot(direction, right), dot(direction, up), dot(direction, forward)];
  }

  /** The colour of a surface whose normal, of any length, is given in the eye's space. */
  private shade(color: Rgb, x: number, y: number, z: number, dimming = 1): number {
    const { right, up, forward } = this.scene.viewport;
    const unit = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
    const light = lightOn(
      (right[0] * x + up[0] * y + forward[0] * z) * unit,
      (right[1] * x + up[1] * y + forward[1] * z) * unit,
      (right[2] * x + up[2] * y + forward[2] * z) * unit,
      this.lamp,
    );
    return packColor(
      shadeChannel(color[0] * dimming, 0, light),
      shadeChannel(color[1] * dimming, 1, light),
      shadeChannel(color[2] * dimming, 2, light),
    );
  }

  /** Fills `seen` and `screen` with a solid's vertices. */
  private place(solid: Solid, look: FacetedLook): void {
    const { positions } = look.triangles;
    const { matrix, raster } = this;
    if (this.seen.length < positions.length) {
      this.seen = new Float64Array(positions.length);
      this.screen = new Float64Array(positions.length);
    }
    const { seen, screen } = this;
    writeMatrix(solid, look, raster.viewport.view.position, matrix, 0);
    const [x, y, z, origin] = [0, 1, 2, 3].map((at) => this.turn([matrix[at], matrix[at + 4], matrix[at + 8]]));
    for (let at = 0; at < positions.length; at += 3) {
      for (let axis = 0; axis < 3; axis++) {
        seen[at + axis] =
          origin[axis] + x[axis] * positions[at] + y[axis] * positions[at + 1] + z[axis] * positions[at + 2];
      }
      raster.project(seen[at], seen[at + 1], seen[at + 2], screen, at);
    }
  }

  /** With `cutOut`, the pixels are left transparent: a plane's face is painted with the ground. */
  private paintTriangles(solid: Solid, look: FacetedLook, cutOut: boolean): void {
    this.place(solid, look);
    const { indices } = look.triangles;
    const { seen, screen, raster } = this;
    const { near, orthographic } = raster.viewport;
    const front = this.colorOf(solid);
    const back = isOpaque(solid) ? mixRgb(front, this.backColor, BACK_TINT) : front;
    const opacity = solid.opacity ?? 1;
    // Where the present triangle's corners start in `seen`.
    let a = 0;
    let b = 0;
    let c = 0;

    const colorOf = () => {
      if (cutOut) return 0;
      const ux = seen[b] - seen[a];
      const uy = seen[b + 1] - seen[a + 1];
      const uz = seen[b + 2] - seen[a + 2];
      const vx = seen[c] - seen[a];
      const vy = seen[c + 1] - seen[a + 1];
      const vz = seen[c + 2] - seen[a + 2];
      // The eye's space is left-handed, so this is the front's normal.
      const x = uz * vy - uy * vz;
      const y = ux * vz - uz * vx;
      const z = uy * vx - ux * vy;
      const away = (orthographic ? z : x * seen[a] + y * seen[a + 1] + z * seen[a + 2]) > 0;
      const color = away === isMirrored(solid) ? front : back;
      return away ? this.shade(color, -x, -y, -z) : this.shade(color, x, y, z);
    };

    for (let at = 0; at < indices.length; at += 3) {
      a = indices[at] * 3;
      b = indices[at + 1] * 3;
      c = indices[at + 2] * 3;
      if (Math.min(seen[a + 2], seen[b + 2], seen[c + 2]) >= near) raster.fill(screen, a, b, c, colorOf, opacity);
      else if (Math.max(seen[a + 2], seen[b + 2], seen[c + 2]) > near) this.fillClipped([a, b, c], colorOf, opacity);
    }
  }

  private fillClipped(starts: number[], colorOf: () => number, opacity: number): void {
    const { raster } = this;
    const corners = starts.map((start) => [...this.seen.subarray(start, start + 3)]);
    const kept = corners.flatMap((corner, index) => {
      const next = corners[(index + 1) % 3];
      const here = corner[2] - raster.viewport.near;
      const there = next[2] - raster.viewport.near;
      return [
        ...(here >= 0 ? [corner] : []),
        ...(here < 0 !== there < 0 ? [mix(corner, next, here / (here - there))] : []),
      ];
    });
    const screen = new Float64Array(12);
    for (const [index, [x, y, z]] of kept.entries()) raster.project(x, y, z, screen, index * 3);
    for (let last = 2; last < kept.length; last++) raster.fill(screen, 0, last * 3 - 3, last * 3, colorOf, opacity);
  }

  /** The pixels that a round shape can cover: left, top, right and bottom. */
  private pixelBounds(ends: Vec3[], radius: number): number[] {
    const { raster } = this;
    const { width, height, viewport } = raster;
    if (ends.every((end) => end[2] + radius < viewport.near)) return [0, 0, 0, 0];
    if (ends.some((end) => end[2] - radius < viewport.near)) return [0, 0, width, height];
    const bounds = [width, height, 0, 0];
    const pixel = new Float64Array(3);
    for (const [x, y, z] of ends) {
      for (let corner = 0; corner < 4; corner++) {
        const aside = corner & 1 ? radius : -radius;
        raster.project(x + aside, y + aside, z + (corner & 2 ? radius : -radius), pixel, 0);
        for (let axis = 0; axis < 2; axis++) {
          bounds[axis] = Math.min(bounds[axis], Math.max(Math.floor(pixel[axis]), 0));
          bounds[axis + 2] = Math.max(bounds[axis + 2], Math.min(Math.ceil(pixel[axis]), axis ? height : width));
        }
      }
    }
    return bounds;
  }

  private paintRound(solid: Solid): void {
    const { raster } = this;
    const { width, height, focal, viewport } = raster;
    const round = roundOf(solid.shape, solid);
    if (!round) return;
    const [from, to] = [round.from, round.to].map((end) => this.turn(subtract(end, viewport.view.position)));
    const [left, top, right, bottom] = this.pixelBounds([from, to], round.radius);
    const color = this.colorOf(solid);
    const ownAxes = solid.checker ? AXES.map((axis) => this.turn(rotate(solid.rotation, axis))) : [];
    const eye: Vec3 = [0, 0, 0];
    const sight: Vec3 = [0, 0, 1];
    const normal: Vec3 = [0, 0, 0];
    const varying = viewport.orthographic ? eye : sight;
    const segment = subtract(to, from);

    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        varying[0] = (column + 0.5 - width / 2) / focal;
        varying[1] = (height / 2 - row - 0.5) / focal;
        const depth = seeRound(eye, sight, from, segment, round.radius, normal);
        if (!(depth >= viewport.near)) continue;
        let side = 1;
        for (const axis of ownAxes) side *= dot(axis, normal);
        const shaded = this.shade(
          color,
          normal[0],
          normal[1],
          normal[2],
          solid.checker && side > 0 ? CHECKER_SHADE : 1,
        );
        raster.plot(row * width + column, raster.nearnessAt(depth), shaded, solid.opacity ?? 1);
      }
    }
  }
}

/** The depth at which a line of sight enters a capsule, or NaN, and the normal there. `sight` has a z of 1. */
function seeRound(eye: Vec3, sight: Vec3, from: Vec3, segment: Vec3, radius: number, normal: Vec3): number {
  const enterBall = (offset: Point, direction: Point) => {
    const speed = dot(direction, direction);
    const nearest = -dot(offset, direction) / speed;
    const gap = addScaled(offset, direction, nearest);
    return nearest - Math.sqrt((radius * radius - dot(gap, gap)) / speed);
  };
  let offset = subtract(eye, from);
  const span = dot(segment, segment);
  if (span > 0) {
    const flatten = (vector: Point) => addScaled(vector, segment, -dot(vector, segment) / span);
    const onTube = addScaled(offset, sight, enterBall(flatten(offset), flatten(sight)));
    offset = addScaled(offset, segment, -clamp(dot(onTube, segment) / span, 0, 1));
  }
  const depth = enterBall(offset, sight);
  for (let axis = 0; axis < 3; axis++) normal[axis] = offset[axis] + sight[axis] * depth;
  return depth;
}
