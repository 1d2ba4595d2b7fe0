// `import text from './main.ts?script'`: that module and all that it imports, as the text of one classic script.

import { build, type Plugin, type Rolldown } from 'vite';
import { fromRoot } from '../lib/paths.js';

const QUERY = '?script';

const NO_LAB = '\0no-lab';

/** The inspector has no list of labs, so it does without the lessons and the games, which are large. */
const withoutLessons: Plugin = {
  name: 'without-lessons',
  enforce: 'pre',
  resolveId(source, importer = '') {
    const isLesson = /labs[\\/]index\.ts$/.test(importer) && /^\.\/(lessons|picking|games)\//.test(source);
    return isLesson ? NO_LAB : undefined;
  },
  load: (id) =>
    id === NO_LAB ? "throw new Error('The inspector has no such lab. Open this file in the playground.');" : undefined,
};

async function scriptOf(entry: string): Promise<string> {
  const [{ output }] = (await build({
    configFile: fromRoot('vite.config.ts'),
    logLevel: 'warn',
    publicDir: false,
    plugins: [withoutLessons],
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
