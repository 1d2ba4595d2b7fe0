// manual/ under `npm start`. Each page is made when it is asked for, so a reload shows an edit.

import sirv from 'sirv';
import type { Plugin } from 'vite';
import { fromRoot } from '../lib/paths.js';

export function serveManual(): Plugin {
  return {
    name: 'hitlab-manual',
    configureServer(server) {
      const folder = fromRoot('.cache/manual');
      const serve = sirv(folder, { dev: true, extensions: [] });
      const write = async (wanted: string) => {
        // Loaded here, so that starting does not wait. The plugin comes from its source, since dist/ may not be built.
        const { writeManual } = await import('./index.js');
        const { default: figures } = await server.ssrLoadModule('/src/remark/index.ts');
        await writeManual(folder, figures, (path) => path === wanted);
      };
      server.middlewares.use('/manual', (request, response, next) => {
        const path = (request.url ?? '').slice(1).replace(/\?.*/, '');
        if (path === '') response.writeHead(302, { location: '/manual/index.html' }).end();
        else write(path).then(() => serve(request, response, next), next);
      });
    },
  };
}
