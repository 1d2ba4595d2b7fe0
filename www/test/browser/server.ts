// Builds the site and serves it for the whole run, on a port that the system assigns.

import { createServer } from 'node:http';
import sirv from 'sirv';
import { build } from 'vite';
import { run } from '../../../scripts/lib/commands.js';
import { fromRoot } from '../../../scripts/lib/paths.js';

const CORE = fromRoot('www/src/core/index.ts').replaceAll('\\', '/');

/** One module of www/ that the package does not export, bundled to run on the built library. */
async function bundle(path: string): Promise<string> {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [
      {
        name: 'built-core',
        enforce: 'pre',
        async resolveId(source, importer) {
          const found = await this.resolve(source, importer);
          return found?.id === CORE ? { id: '/dist/index.js', external: 'absolute' } : found;
        },
      },
    ],
    build: {
      write: false,
      lib: { entry: fromRoot('www', path), formats: ['es'] },
      rolldownOptions: { output: { codeSplitting: false } },
    },
  });
  return output[0].code;
}

export default async function serveSite() {
  run(process.execPath, [fromRoot('scripts/bootstrap.mjs'), 'build', '--bundles']);
  const site = sirv(fromRoot('site'), { maxAge: 3600 });
  const checkout = sirv(fromRoot(), { dev: true });
  const pages = sirv(fromRoot('www'), { dev: true });
  const bundles = new Map();

  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname;
    if (path.startsWith('/dist/')) return checkout(request, response);
    if (!path.endsWith('.ts')) return (path.startsWith('/test/') ? pages : site)(request, response);
    if (!bundles.has(path)) bundles.set(path, bundle(path));
    try {
      const code = await bundles.get(path);
      response.writeHead(200, { 'content-type': 'text/javascript' }).end(code);
    } catch (error) {
      console.error(error);
      response.writeHead(500).end();
    }
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  // The workers read the configuration again, and find this there.
  process.env.HITLAB_TEST_URL = `http://127.0.0.1:${server.address().port}/`;
  return () => {
    server.closeAllConnections();
    server.close();
  };
}
