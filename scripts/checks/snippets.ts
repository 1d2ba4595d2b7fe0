// Runs the snippets of the manual against dist/ and the crate. docs/contributing.md says how to write one.
// A page becomes one program for each language. Each snippet is a block inside the one before it, so it sees the
// earlier names and may declare them again.

import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import ts from 'typescript';
import { attempt, Failure, say } from '../lib/commands.js';
import { fromRoot, root } from '../lib/paths.js';
import { compileWithCrate } from '../lib/rust-program.js';
import { markdownFiles, nodesOf } from './links.js';

// Inside the package, where Node resolves 'hitlab' through its `exports`.
const folder = fromRoot('.cache/snippets');

const SCRIPTS = ['js', 'javascript', 'mjs', 'jsx', 'ts', 'typescript', 'tsx'];

/** Spaces and quotes do not count, and a comment may go on to explain after a colon. */
const EXPECT_PRINTED = `
import { format as formatPrinted } from 'node:util';
const expectPrinted = (comment) => (...values) => {
  const forms = [formatPrinted(...values), values.map(String).join(' '), values.map((value) => JSON.stringify(value)).join(' ')];
  const bare = (text) => text.replace(/[\\s'"]/g, '');
  const agrees = (form) => (bare(comment) + ':').startsWith(bare(form) + ':');
  if (!forms.some(agrees)) throw new Error(\`The comment says "\${comment}", but it prints "\${forms[0]}".\`);
};
`;

/** The code of a page's fences in these languages, with that of `<!-- given js: code -->` comments, in order. */
function snippetsOf(page: string, languages: string[]): string[] {
  const nodes = nodesOf(page);
  return nodes.flatMap((node, index) => {
    const given = node.type === 'html' && node.value.match(/^<!-- given (\w+):(.*?)-->/s);
    if (given) return languages.includes(given[1]) ? [given[2]] : [];
    const before = nodes[index - 1];
    if (node.type !== 'code' || (before.type === 'html' && before.value.startsWith('<!-- not run:'))) return [];
    return languages.includes(node.lang?.split(',')[0] ?? '') ? [node.value] : [];
  });
}

function nested(blocks: string[]): string {
  return blocks.map((block) => `{\n${block}\n`).join('') + '}'.repeat(blocks.length);
}

/** An import declaration as a statement that can stand in a block. */
function importInBlock(_: string, clause: string | undefined, module: string): string {
  const pattern = (clause ?? '{}')
    .replace(/^\* as /, '')
    .replaceAll(' as ', ': ')
    .replace(/^(\w+), \{/, '{ default: $1,');
  return `const ${/^\w+$/.test(clause ?? '') ? `{ default: ${clause} }` : pattern} = await import(${module});`;
}

function scriptInBlock(snippet: string): string {
  const checked = snippet.replace(
    /console\.log(\(.*\);) +\/\/ (.*)/g,
    (_, values, comment) => `expectPrinted(${JSON.stringify(comment)})${values}`,
  );
  const { outputText, diagnostics = [] } = ts.transpileModule(checked, {
    fileName: 'snippet.tsx',
    reportDiagnostics: true,
    compilerOptions: { target: ts.ScriptTarget.ES2022, verbatimModuleSyntax: true, jsx: ts.JsxEmit.React },
  });
  if (diagnostics.length > 0) throw new Failure(`This snippet has a syntax error:\n${snippet}`);
  return outputText
    .replace(/^import (?:(.+) from )?(['"].+['"]);/gm, importInBlock)
    .replace(/^export (\{.*|default )?/gm, (_, rest) => (rest === 'default ' ? 'void ' : ''));
}

function runScripts(name: string, snippets: string[]): boolean {
  const file = join(folder, `${name}.mjs`);
  writeFileSync(file, EXPECT_PRINTED + nested(snippets.map(scriptInBlock)));
  return attempt(process.execPath, [file], { cwd: folder });
}

function runRust(name: string, snippets: string[]): boolean {
  const callMain = 'assert_eq!(std::process::Termination::report(main()), std::process::ExitCode::SUCCESS);';
  const blocks = snippets.map((snippet) => (snippet.includes('fn main(') ? `${snippet}\n${callMain}` : snippet));
  const main = `#![allow(unused)]\nfn main() -> Result<(), Box<dyn std::error::Error>> {\n${nested(blocks)};\nOk(())\n}`;
  const file = join(folder, `${name}.rs`);
  writeFileSync(file, main);
  return attempt(compileWithCrate(file), [], { cwd: folder });
}

async function parseScenes(_: string, snippets: string[]): Promise<boolean> {
  const { parseScene } = await import('../../www/src/scene/scene.js');
  const { loadAllKinds } = await import('../../www/src/scene/loading.js');
  await loadAllKinds();
  try {
    for (const snippet of snippets) parseScene(snippet);
    return true;
  } catch (error) {
    say(String(error));
    return false;
  }
}

const RUNNERS = [
  { kind: 'script', languages: SCRIPTS, run: runScripts },
  { kind: 'Rust', languages: ['rust', 'rs'], run: runRust },
  { kind: 'scene', languages: ['hitlab'], run: parseScenes },
];

export async function checkSnippets(): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const pages = [fromRoot('README.md'), fromRoot('crate/README.md'), ...markdownFiles(fromRoot('docs'))];
  const failures: string[] = [];
  for (const page of pages.filter(existsSync)) {
    for (const { kind, languages, run } of RUNNERS) {
      const snippets = snippetsOf(page, languages);
      if (snippets.length === 0) continue;
      const what = `the ${kind} snippets of ${relative(root, page)}`;
      say(`running ${what} (${snippets.length})`);
      if (!(await run(basename(page, '.md').toLowerCase(), snippets))) failures.push(what);
    }
  }
  if (failures.length > 0) throw new Failure(`These failed, for the reasons above: ${failures.join('; ')}.`);
}
