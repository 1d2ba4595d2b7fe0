// `import text from './main.ts?script'`: that module and all that it imports, as the text of one classic script.

import { build, type Plugin, type Rolldown } from 'vite';
import { fromRoot } from '../lib/paths.js';

const QUERY = '?script';

/** Labs have addresses of their own, which a frame cannot have, and they are most of the playground's bytes. */
const withoutLabs: Plugin = {
  name: 'without-labs',
  enforce: 'pre',
  load: (id) => (/src[\\/]labs[\\/]index\.ts$/.test(id) ? 'export const LABS = [];' : undefined),
};

async function scriptOf(entry: string): Promise<string> {
  const [{ output }] = (await build({
    configFile: fromRoot('vite.config.ts'),
    logLevel: 'warn',
    publicDir: false,
    plugins: [withoutLabs],
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      write: false,
      reportCompressedSize: false,
      lib: { entry, formats: ['iife'], name: 'script' },
      rolldownOptions: { output: { minify: true } },
    },
  })) as Rolldown.RolldownOutput[];
  if (output.length > 1) throw new Error(`${entry} needs ${output[1].fileName}, which one script cannot hold.`);
  return output[0].code;
}

export function scriptText(): Plugin {
  return {
    name: 'script-text',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(QUERY)) return undefined;
      return `export default ${JSON.stringify(await scriptOf(id.slice(0, -QUERY.length)))};`;
    },
  };
}
