import { parseScene } from './scene.js';
import type { Scene } from './types.js';

/** Adds many lines in one parse, where each `add` would go through the whole scene. They end as its first line does. */
export function appendLines(scene: Scene, lines: readonly string[]): Scene {
  const { text } = scene;
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const ended = text === '' || /[\r\n]/.test(text.slice(-1)) ? text : text + lineEnd;
  return parseScene(ended + lines.map((line) => line + lineEnd).join(''));
}
