// The playground as `inspect` runs it, in a frame over a program's page. The address and the storage are the program's.

import '../../entries/element.js';
import { initWorld } from '../../core/index.js';
import { styleSheet } from '../../element/dom.js';
import type { PlaygroundWindow } from '../../inspect/handover.js';
import { keepNothing } from '../../storage/index.js';
import { startApp } from '../start.js';
import css from '../styles/index.css?inline';
import { mountApp } from '../ui/mount.js';
import inspectorCss from './inspector.css?inline';
import { ProgramInspector } from './program-inspector.js';

(window as PlaygroundWindow).startInspector = async (close) => {
  document.adoptedStyleSheets = [styleSheet(css + inspectorCss)];
  keepNothing();
  await initWorld();
  const app = await startApp();
  const inspector = new ProgramInspector(app, close);
  let isMounted = false;
  return async (handover) => {
    await inspector.take(handover);
    if (!isMounted) mountApp({ ...app, inspector });
    isMounted = true;
    await inspector.present();
  };
};
