/** Finds the function to check in pasted code, without running any of it. */

import { javascriptLanguage } from '@codemirror/lang-javascript';

export interface Entry {
  /** The code as a classic script, with its lines where they were. */
  script: string;
  /** What to call, once that has run. */
  name: string;
}

const NAMELESS = 'self.yourFunction';

/** The function with the usual name, or else the one that no other calls, and that takes the most parameters. */
export function findEntry(source: string, usualName: string): Entry {
  const script = source.replace(/^([ \t]*)export[ \t]+(default[ \t]+)?/gm, '$1');
  const textOf = ({ from, to }: { from: number; to: number }) => script.slice(from, to);
  const functions: { name: string; parameters: number; text: string }[] = [];
  let namelessAt: number | undefined;
  for (let node = javascriptLanguage.parser.parse(script).topNode.firstChild; node; node = node.nextSibling) {
    const isDeclared = node.name === 'FunctionDeclaration';
    const body = isDeclared ? node : (node.getChild('ArrowFunction') ?? node.getChild('FunctionExpression'));
    if (!body) continue;
    const name = node.getChild('VariableDefinition');
    const parameters = body.getChild('ParamList')?.getChildren(',').length ?? 0;
    if (name) functions.push({ name: textOf(name), parameters, text: textOf(node) });
    else namelessAt = node.from;
  }
  if (functions.some(({ name }) => name === usualName)) return { script, name: usualName };
  if (namelessAt !== undefined) {
    return { script: `${script.slice(0, namelessAt)};${NAMELESS} = ${script.slice(namelessAt)}`, name: NAMELESS };
  }
  const isHelper = (name: string) =>
    functions.some((other) => other.name !== name && other.text.split(/[^\w$]+/).includes(name));
  const chosen = functions.filter(({ name }) => !isHelper(name)).sort((a, b) => a.parameters - b.parameters);
  // `typeof` lets the sandbox say that there is no function, where the bare name would throw.
  return { script, name: chosen.at(-1)?.name ?? `typeof ${usualName} === 'function' && ${usualName}` };
}
