import { clamp } from '../../math/numbers.js';
import { lookOf } from '../../shapes/index.js';
import type { DisplayList, Palette, Size } from '../display-list.js';
import { axesOverlay } from '../picture/corner-axes.js';
import { groundPaths } from '../picture/ground.js';
import { markPaths } from '../picture/marks.js';
import type { Occluders } from '../picture/occluders.js';
import type { Viewport } from '../viewport.js';
import { drawWithWebGl, lacksGpu } from './gl-backend.js';
import { paintPaths } from './paths.js';
import { PictureCache, type Rectangle } from './picture-cache.js';
import type { SolidBackend, SolidScene } from './solid-scene.js';

/** Without WebGL2, a moving picture is drawn with at most this many pixels, and a still one with at most that many. */
const MOVING_PIXELS = 350_000;
const STILL_PIXELS = 4_000_000;
const STILL_AFTER_MS = 300;
/** Past this many, the rasteriser is several times quicker than WebGL with no GPU. */
const MAX_SOFTWARE_TRIANGLES = 150_000;

let rasterBackend: SolidBackend | undefined;

export interface Picture {
  list: DisplayList;
  viewport: Viewport;
  palette: Palette;
  /** In step with the list's solids. */
  occluders: Occluders;
}

/**
 * Paints display lists on a 2D canvas. The ground and the solids, which come from WebGL2 or else the rasteriser, are
 * kept from frame to frame, and only the patches that changed are drawn again.
 */
export class Painter {
  private readonly canvas = document.createElement('canvas');
  private drawn: PictureCache | null = null;
  private stillTimer: ReturnType<typeof setTimeout> | undefined;
  private still = true;

  /** `repaint` asks for another frame: the rasteriser has loaded, or there is now time to draw it finely. */
  constructor(
    private readonly repaint: () => void,
    private readonly fail: (error: unknown) => void,
  ) {}

  /** Paints in CSS pixels under the context's transform. False while the solids are still missing. */
  paint(context: CanvasRenderingContext2D, picture: Picture, ratio: number): boolean {
    const { list, viewport, palette, occluders } = picture;
    const wanted = new PictureCache(list, viewport, palette, ratio);
    const patches = this.drawn && wanted.patchesOver(this.drawn);
    this.drawn = null;
    if (patches?.length === 0 || this.paintPictureCache(picture, wanted, patches, ratio)) this.drawn = wanted;
    context.drawImage(this.canvas, 0, 0, viewport.size.width, viewport.size.height);
    paintPaths(context, markPaths(list.marks, viewport, palette, list.flat ? null : occluders));
    if (list.axes && !list.flat) paintPaths(context, axesOverlay(viewport, palette));
    return this.drawn !== null;
  }

  /** Gives the kept picture's memory back. */
  release(): void {
    clearTimeout(this.stillTimer);
    this.still = true;
    this.drawn = null;
    this.canvas.width = 0;
  }

  private paintPictureCache(
    { list, viewport, palette, occluders }: Picture,
    cache: PictureCache,
    patches: Rectangle[] | null,
    ratio: number,
  ): boolean {
    const { canvas } = this;
    const { width, height } = fitCanvas(canvas, viewport.size, ratio);
    const context = canvas.getContext('2d');
    if (!context) return false;
    const across = width / viewport.size.width;
    const down = height / viewport.size.height;
    context.save();
    try {
      const parts = patches?.map((patch) => wholePixelsOf(patch, across, down));
      if (parts) clipTo(context, parts);
      context.clearRect(0, 0, width, height);
      context.scale(across, down);
      paintPaths(context, groundPaths(list, viewport, palette, occluders.planes));
      context.resetTransform();
      const shown = patches ? cache.within(patches) : list;
      const scene = { list: shown, viewport, palette, shadows: cache.shadows, width, height };
      const part: Rectangle = parts ? around(parts, scene) : [0, 0, width, height];
      if (shown.solids.length + shown.extras.length === 0) return true;
      const suitsWebGl = triangleCountOf(list) <= MAX_SOFTWARE_TRIANGLES || !lacksGpu();
      return (suitsWebGl && drawWithWebGl(context, scene, part)) || this.rasterise(context, scene);
    } finally {
      context.restore();
    }
  }

  private rasterise(context: CanvasRenderingContext2D, scene: SolidScene): boolean {
    const { width, height } = scene;
    if (!rasterBackend) {
      import('./raster-backend.js').then((module) => {
        rasterBackend = module.drawWithRaster;
        this.repaint();
      }, this.fail);
      return false;
    }
    const detail = this.rasterDetail(width * height);
    return rasterBackend(context, { ...scene, width: Math.ceil(width * detail), height: Math.ceil(height * detail) });
  }

  /** Pixels drawn for each one shown, along a side. A still picture is drawn larger, which smooths its edges. */
  private rasterDetail(pixels: number): number {
    clearTimeout(this.stillTimer);
    if (this.still) {
      this.still = false;
      return Math.min(2, Math.sqrt(STILL_PIXELS / pixels));
    }
    this.stillTimer = setTimeout(() => {
      this.still = true;
      this.drawn = null;
      this.repaint();
    }, STILL_AFTER_MS);
    return Math.min(1, Math.sqrt(MOVING_PIXELS / pixels));
  }
}

function triangleCountOf({ solids }: DisplayList): number {
  return solids.reduce((sum, { shape }) => {
    const look = lookOf(shape);
    return look.type === 'faceted' ? sum + look.triangles.indices.length / 3 : sum;
  }, 0);
}

/** Gives a canvas so many pixels for each CSS pixel. Setting its size clears it, so that is done only on a change. */
export function fitCanvas(canvas: HTMLCanvasElement, size: Size, ratio: number): Size {
  const [width, height] = [size.width, size.height].map((pixels) => Math.max(Math.round(pixels * ratio), 1));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return { width, height };
}

/** A clip that cut through a pixel would leave a seam. */
function wholePixelsOf([left, top, right, bottom]: Rectangle, across: number, down: number): Rectangle {
  return [Math.ceil(left * across), Math.ceil(top * down), Math.floor(right * across), Math.floor(bottom * down)];
}

function clipTo(context: CanvasRenderingContext2D, parts: readonly Rectangle[]): void {
  context.beginPath();
  for (const [left, top, right, bottom] of parts) context.rect(left, top, right - left, bottom - top);
  context.clip();
}

/** The rectangle round all the parts, as far as the picture goes. */
function around(parts: readonly Rectangle[], { width, height }: Size): Rectangle {
  const [lefts, tops, rights, bottoms] = [width, height, width, height].map((most, side) =>
    parts.map((part) => clamp(part[side], 0, most)),
  );
  return [Math.min(...lefts), Math.min(...tops), Math.max(...rights), Math.max(...bottoms)];
}
