import type * as BeyondFigure from '../beyond-figure.js';
import { wholeBindings } from './instances.js';

let provided: typeof BeyondFigure;

export function provideBeyondFigure(module: typeof BeyondFigure): void {
  provided = module;
}

/** The code of the methods that a basic figure lacks. It comes with the whole 3D module. */
export function beyondFigure(): typeof BeyondFigure {
  wholeBindings('this method');
  return provided;
}
