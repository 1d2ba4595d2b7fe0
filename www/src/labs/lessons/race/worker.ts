// Runs one race, and is then ended. Builds inline it, so that it can start from a blob.

import { init } from '../../../core/index.js';
import { messageOf } from '../../../platform/message.js';
import type { Triangles } from '../../../shapes/kind.js';
import { laps } from './laps.js';
import type { FromRacer } from './results.js';

const send = (message: FromRacer) => self.postMessage(message);

self.onmessage = async ({ data }: MessageEvent<Triangles>) => {
  try {
    await init();
    for (const lap of laps(data)) if (lap) send({ type: 'lap', lap });
    send({ type: 'done' });
  } catch (error) {
    send({ type: 'failed', message: messageOf(error) });
  }
};
