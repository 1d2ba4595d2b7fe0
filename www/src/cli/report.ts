import { reasonOf } from '../print/files.js';
import { type Place, SceneError } from '../scene/index.js';

export const WARNING = 'warning: ';

/** A fault as compilers print theirs, so that editors and CI can link to it. */
export function describeFault(file: string, fault: Place & { reason: string }, prefix = ''): string {
  return `${file}:${fault.line}:${fault.column}: ${prefix}${fault.reason}`;
}

export function describeError(file: string, error: unknown, prefix = ''): string {
  return error instanceof SceneError ? describeFault(file, error, prefix) : `${file}: ${prefix}${reasonOf(error)}`;
}
