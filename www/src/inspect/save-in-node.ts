import type { HandedFile } from './handover.js';

/** Whether this is Node or the like, where a DOM can only be a test's stand-in. An Electron page is not. */
export function hasFiles(): boolean {
  const { process } = globalThis;
  return typeof process?.getBuiltinModule === 'function' && Reflect.get(process, 'type') !== 'renderer';
}

/** Writes a new file in the working folder, with a number in its name if that is taken, and gives its path. */
export function saveInNode({ name, content }: HandedFile): string {
  // An import of these would stop a bundler that builds for a browser.
  const { writeFileSync } = globalThis.process.getBuiltinModule('node:fs');
  const { resolve } = globalThis.process.getBuiltinModule('node:path');
  for (let number = 1; ; number++) {
    const path = resolve(number === 1 ? name : name.replace(/\.\w+$/, `-${number}$&`));
    try {
      writeFileSync(path, content, { flag: 'wx' });
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}
