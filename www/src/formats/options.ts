import { HitlabError } from '../core/errors.js';
import { checkKeys } from '../core/keys.js';
import { checkFileBytes } from './bytes.js';
import type { FileBytes, LoadOptions } from './types.js';

/** Throws `invalid-argument`, naming the argument, for what the types rule out but JavaScript lets through. */
export function checkArguments(contents: FileBytes, options: LoadOptions): void {
  checkFileBytes(contents, 'bytes');
  demand(typeof options === 'object' && options !== null, 'options must be an object');
  checkKeys(options, 'options', ['name', 'files', 'onProgress', 'signal']);
  const { name, files, onProgress, signal } = options;
  demand(name == null || typeof name === 'string', 'options.name must be a string');
  demand(onProgress == null || typeof onProgress === 'function', 'options.onProgress must be a function');
  demand(signal == null || typeof signal.addEventListener === 'function', 'options.signal must be an AbortSignal');
  demand(
    files == null || (typeof files === 'object' && !Array.isArray(files)),
    'options.files must map names to bytes',
  );
  for (const [path, companion] of companionsOf(options)) {
    demand(typeof path === 'string', 'options.files must have names as its keys');
    checkFileBytes(companion, `options.files[${JSON.stringify(path)}]`);
  }
}

/** The companion files as a map, however they were given. */
export function companionsOf({ files }: LoadOptions): ReadonlyMap<string, FileBytes> {
  return files instanceof Map ? files : new Map(Object.entries(files ?? {}));
}

function demand(holds: boolean, message: string): void {
  if (!holds) throw new HitlabError('invalid-argument', message);
}
