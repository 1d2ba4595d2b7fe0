// The buttons of a figure.

import { readAttribute } from './attribute-table.js';
import { allows } from './dom.js';
import { type FigureParts, ownsGestures } from './host.js';
import type { Tool } from './overlay.js';
import { playgroundAddress } from './playground-address.js';

export function toolsOf(figure: FigureParts): Tool[] {
  const { element, rig } = figure.host;
  const chosen = readAttribute(element, 'controls');
  const hoverOnly = !chosen;
  const tools: Tool[] = [];
  const cast = figure.live.queries.find((query) => 'direction' in query && !figure.live.shown(query, 'hidden'));
  // A page that gives the figure its whole space has buttons of its own for these.
  const isGuest = chosen || !ownsGestures(element);
  if (figure.defaults.camera && isGuest && cast && !rig.flat) {
    tools.push({ id: 'look-along', label: 'Look along the ray', hoverOnly, press: () => element.lookAlong(cast.name) });
  }
  if (figure.defaults.camera && (isGuest || figure.lab) && rig.moved) {
    tools.push({ id: 'reset', label: 'Reset view', press: () => element.resetView() });
  }
  if (chosen) {
    const press = () => element.toggleAttribute('collide');
    tools.push({ id: 'collide', label: 'Collide', pressed: element.collide, press });
  }
  const playground =
    !ownsGestures(element) && allows(chosen, 'playground') && playgroundAddress(element, figure.redraw);
  if (playground) {
    const press = () =>
      import('./share.js').then((share) => share.openInPlayground(figure, playground)).catch(figure.fail);
    tools.push({ id: 'playground', label: 'Open in the playground', hoverOnly, press });
  }
  return [...tools.filter(({ id }) => allows(chosen, id)), ...(figure.lab?.tools() ?? [])];
}

/** Whether Collide is on, or the reader has a button for it. */
export function mayCollide(element: Element): boolean {
  const chosen = readAttribute(element, 'controls');
  return readAttribute(element, 'collide') || (chosen !== null && allows(chosen, 'collide'));
}
