import type { Playground } from '../state/playground.js';

const WIDTH = 224;
const HEIGHT = 140;
/** Long enough for the camera to have come to rest. */
const PAUSE_MS = 900;

/** The middle of the figure's picture, made small. */
function thumbnailOf(figure: HTMLElement): string | undefined {
  const source = figure.shadowRoot?.querySelector('canvas');
  if (!source?.width || !source.height) return undefined;
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const scale = Math.max(WIDTH / source.width, HEIGHT / source.height);
  const width = source.width * scale;
  const height = source.height * scale;
  context.imageSmoothingQuality = 'high';
  context.drawImage(source, (WIDTH - width) / 2, (HEIGHT - height) / 2, width, height);
  return canvas.toDataURL('image/webp');
}

/** Keeps a picture of the reader's work beside it, for the list of saved scenes. */
export function keepThumbnails({ figure, work, workspace }: Playground): void {
  const { store } = workspace.session;
  let timer: number | undefined;
  const take = async () => {
    const { current } = workspace;
    await figure.ready;
    await new Promise(requestAnimationFrame);
    const picture = workspace.current === current && thumbnailOf(figure);
    if (picture) store.label(current.work.id, { picture });
  };
  work.subscribe(({ id, given }) => {
    clearTimeout(timer);
    if (given) return;
    // The reader may leave before the pause is over.
    if (!store.get(id)?.picture) void take();
    timer = window.setTimeout(take, PAUSE_MS);
  });
}
