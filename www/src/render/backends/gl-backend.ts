import { scale, subtract } from '../../math/vector.js';
import type { Triangles } from '../../shapes/kind.js';
import { toRgb } from '../palette.js';
import type { Viewport } from '../viewport.js';
import { type Batch, batchSolids, FLOATS_PER_INSTANCE, writeInstances } from './gl-batches.js';
import { GlProgram } from './gl-program.js';
import { FACETED_SHADER, ROUND_SHADER, VERTEX_SHADER } from './gl-shaders.js';
import type { Rectangle } from './picture-cache.js';
import { lampDirection, MAX_SHADOWS } from './shading.js';
import type { SolidScene } from './solid-scene.js';

/** Browsers allow about 16 contexts, so all figures draw with this one and copy the result. */
let shared: Renderer | null | undefined;

/** Whether WebGL2 has no GPU behind it, or is missing. */
export function lacksGpu(): boolean {
  if (shared === undefined) shared = Renderer.create();
  return shared?.isSoftware ?? true;
}

/**
 * Draws `part` of a picture, in device pixels, with the page's one WebGL2 context, and makes another if that was lost.
 * False if it could not.
 */
export function drawWithWebGl(context: CanvasRenderingContext2D, scene: SolidScene, part: Rectangle): boolean {
  const [left, top, right, bottom] = part;
  const width = right - left;
  const height = bottom - top;
  if (width <= 0 || height <= 0) return true;
  for (let attempt = 0; attempt < 2; attempt++) {
    if (shared === undefined || shared?.lost) shared = Renderer.create();
    if (!shared) return false;
    const canvas = shared.draw(scene, part);
    if (shared.lost) continue;
    context.drawImage(canvas, 0, canvas.height - height, width, height, left, top, width, height);
    return true;
  }
  return false;
}

class Renderer {
  static create(): Renderer | null {
    const canvas = document.createElement('canvas');
    const gl = canvas.getContext('webgl2', { antialias: true, powerPreference: 'low-power' });
    const faceted = gl && GlProgram.link(gl, VERTEX_SHADER, FACETED_SHADER);
    const round = gl && GlProgram.link(gl, VERTEX_SHADER, ROUND_SHADER);
    return gl && faceted && round ? new Renderer(canvas, gl, { faceted, round }) : null;
  }

  /** By their positions. When a mesh is collected, its buffers go with it. */
  private readonly vertexArrays = new WeakMap<Float32Array, WebGLVertexArrayObject>();
  private readonly instanceBuffer: WebGLBuffer;
  private instances = new Float32Array(0);

  private constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly gl: WebGL2RenderingContext,
    private readonly programs: { faceted: GlProgram; round: GlProgram },
  ) {
    this.instanceBuffer = gl.createBuffer();
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.SCISSOR_TEST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  get lost(): boolean {
    return this.gl.isContextLost();
  }

  get isSoftware(): boolean {
    const name = this.gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL;
    return /SwiftShader|llvmpipe|Basic Render/.test(this.gl.getParameter(name ?? this.gl.RENDERER));
  }

  /** Leaves a part of the picture at the canvas's bottom left. The canvas only grows, since resizing is slow. */
  draw(scene: SolidScene, [left, top, right, bottom]: Rectangle): HTMLCanvasElement {
    const { canvas, gl } = this;
    if (canvas.width < scene.width) canvas.width = scene.width;
    if (canvas.height < scene.height) canvas.height = scene.height;
    gl.viewport(-left, bottom - scene.height, scene.width, scene.height);
    gl.scissor(0, 0, right - left, bottom - top);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);

    const uniforms = uniformsOf(scene);
    for (const program of Object.values(this.programs)) program.setUniforms(uniforms);
    const batches = batchSolids(scene);
    this.upload(batches, scene);
    let first = 0;
    for (const batch of batches) {
      this.drawBatch(batch, first);
      first += batch.solids.length;
    }
    return canvas;
  }

  private upload(batches: readonly Batch[], scene: SolidScene): void {
    const { gl } = this;
    const floats = batches.reduce((sum, batch) => sum + batch.solids.length, 0) * FLOATS_PER_INSTANCE;
    if (this.instances.length < floats) this.instances = new Float32Array(floats * 2);
    writeInstances(batches, scene, this.instances);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.instanceBuffer);
    gl.bufferData(gl.ARRAY_BUFFER, this.instances.subarray(0, floats), gl.DYNAMIC_DRAW);
  }

  private drawBatch({ triangles, round, opaque, solids }: Batch, first: number): void {
    const { gl } = this;
    this.programs[round ? 'round' : 'faceted'].activate();
    gl.bindVertexArray(this.vertexArrayOf(triangles));
    gl.bindBuffer(gl.ARRAY_BUFFER, this.instanceBuffer);
    const stride = FLOATS_PER_INSTANCE * 4;
    for (let slot = 0; slot < FLOATS_PER_INSTANCE / 4; slot++) {
      gl.vertexAttribPointer(slot + 1, 4, gl.FLOAT, false, stride, first * stride + slot * 16);
    }
    gl.depthMask(opaque);
    gl[round || !opaque ? 'enable' : 'disable'](gl.BLEND);
    // A round shape is traced from the far side of its box, which still shows when the eye is in the box.
    gl[round ? 'enable' : 'disable'](gl.CULL_FACE);
    gl.cullFace(gl.FRONT);
    gl.drawElementsInstanced(gl.TRIANGLES, triangles.indices.length, gl.UNSIGNED_INT, 0, solids.length);
  }

  private vertexArrayOf({ positions, indices }: Triangles): WebGLVertexArrayObject {
    const known = this.vertexArrays.get(positions);
    if (known) return known;
    const { gl } = this;
    const vertexArray = gl.createVertexArray();
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, positions, gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    for (let slot = 0; slot <= FLOATS_PER_INSTANCE / 4; slot++) {
      gl.enableVertexAttribArray(slot);
      gl.vertexAttribDivisor(slot, slot === 0 ? 0 : 1);
    }
    this.vertexArrays.set(positions, vertexArray);
    return vertexArray;
  }
}

function uniformsOf({ viewport, palette, shadows, height }: SolidScene): Record<string, number[] | Float32Array> {
  const eye = viewport.view.position;
  const shadowPlaces = new Float32Array(MAX_SHADOWS * 4);
  const shadowRadii = new Float32Array(MAX_SHADOWS * 2);
  shadows.forEach(({ center, bottom, radii }, index) => {
    shadowPlaces.set([...subtract(center, eye), bottom - eye[1]], index * 4);
    shadowRadii.set(radii, index * 2);
  });
  return {
    toClip: clipMatrix(viewport),
    forward: viewport.forward,
    orthographic: [Number(viewport.orthographic)],
    focal: [(viewport.focal * height) / viewport.size.height],
    lamp: lampDirection(viewport),
    backColor: toRgb('miss', palette),
    shadowCount: [shadows.length],
    shadowPlaces,
    shadowRadii,
  };
}

/** Column by column. In perspective it has no far plane. */
function clipMatrix({ right, up, forward, focal, size, near, orthographic }: Viewport): number[] {
  const rows = [
    [...scale(right, (2 * focal) / size.width), 0],
    [...scale(up, (2 * focal) / size.height), 0],
    orthographic ? [...scale(forward, -0.2 / near), -0.8] : [...scale(forward, 1 - 1e-6), -2 * near],
    orthographic ? [0, 0, 0, 1] : [...forward, 0],
  ];
  return [0, 1, 2, 3].flatMap((column) => rows.map((row) => row[column]));
}
