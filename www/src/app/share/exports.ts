import { wholeText } from '../../element/share.js';
import type { SharedScene } from '../../scene/shared-scene.js';
import type { Playground } from '../state/playground.js';
import { offlinePage } from './offline.js';

/** A kind of file that the Share dialog can write. */
export interface Export {
  label: string;
  tip: string;
  extension: string;
  write(playground: Playground, shared: SharedScene): Promise<Blob | string>;
}

export const EXPORTS: readonly Export[] = [
  {
    label: 'HTML',
    tip: 'One page that works offline, with the meshes in it',
    extension: 'html',
    async write({ figure: { live, scene } }, shared) {
      if (!live) throw new Error('the figure has not loaded');
      if (live.missing.length > 0) throw new Error(`the scene lacks ${live.missing.join(', ')}`);
      return offlinePage({ ...shared, text: shared.text && wholeText(live) }, scene);
    },
  },
  { label: 'PNG', tip: 'The picture, at twice its size', extension: 'png', write: ({ figure }) => figure.toPng() },
  {
    label: 'SVG',
    tip: 'The picture as shapes and text, for print',
    extension: 'svg',
    async write({ figure }, { caption }) {
      const { renderSvg } = await import('../../render/backends/svg.js');
      return renderSvg({ ...figure.snapshot(), title: caption });
    },
  },
];
