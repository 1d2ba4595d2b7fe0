export { type Inspection, inspect } from './inspect.js';
export type * from './options.js';
export type { CaseQuery } from './queries.js';
export type { RecordedCall, RecordedFrames } from './recording/calls.js';
export type { Incident } from './recording/incidents.js';
export type { RecordOptions } from './recording/recorder.js';
export { Recording, record } from './recording/recording.js';
export type { Difference, Replay } from './recording/replay.js';
export { sceneText } from './scene-text.js';
