import { CAST_WORDS } from '../../lab-kit/verdicts/outcome-words.js';

const WORDS: Record<string, string | undefined> = {
  ...CAST_WORDS,
  masked: 'Layers',
  'too-near': 'Too near',
  'stale-matrix': 'Stale matrix',
  'stale-bounds': 'Stale bounds',
  'not-in-scene': 'Not in scene',
  'stale-level': 'Not in sync',
  'true-ray': 'True ray',
  'canvas-offset': 'Canvas offset',
  'canvas-size': 'Canvas size',
  'page-scroll': 'Page scroll',
  'y-not-flipped': 'y not flipped',
  'ndc-range': 'Wrong range',
  'pixel-ratio': 'Pixel ratio',
  'pointer-lock': 'Pointer lock',
  'stale-camera': 'Stale camera',
  'off-pointer': 'Off the pointer',
  note: 'Note',
  error: 'Error',
};

export const causeWord = (kind: string): string => WORDS[kind] ?? kind;
