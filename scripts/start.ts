// `npm start`: builds the wasm and serves the playground and the manual.
// `npm start -- --port 8080 --host 0.0.0.0 --open`.

import { parseArgs } from 'node:util';
import sirv from 'sirv';
import { createServer, type Plugin, type ServerOptions } from 'vite';
import { buildReferences, linkReferences } from './build/references.js';
import { fromRoot } from './lib/paths.js';
import { buildWasm, soonestProfile } from './lib/wasm.js';
import { serveManual } from './manual/serve.js';

const { values } = parseArgs({
  options: {
    port: { type: 'string', default: process.env.PORT },
    host: { type: 'string', default: '127.0.0.1' },
    open: { type: 'boolean', default: false },
    strictPort: { type: 'boolean', default: false },
  },
});
const options: ServerOptions = { ...values, port: values.port ? Number(values.port) : undefined };

/** Builds the API references when they are first asked for, so that starting does not wait for them. */
const referencesOnDemand: Plugin = {
  name: 'references-on-demand',
  configureServer({ middlewares }) {
    const folder = fromRoot('.cache/api');
    const serve = sirv(folder, { dev: true });
    let built: Promise<void> | undefined;
    middlewares.use('/api', (request, response, next) => {
      built ??= buildReferences(folder);
      built.then(() => serve(request, response, next), next);
    });
  },
};

await buildWasm(soonestProfile());
linkReferences();
const server = await createServer({
  configFile: fromRoot('vite.config.ts'),
  server: options,
  plugins: [referencesOnDemand, serveManual()],
});
await server.listen();
server.printUrls();
