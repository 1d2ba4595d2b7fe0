// Every kind and key of scene text has a phrase of help. Only the playground and the manual show those, so the library,
// and with it every figure, goes without.

import { type Plugin, parseSync, Visitor } from 'vite';

const MODULES = /src[\\/](scene|shapes)[\\/].*\.ts$/;

/** Empties each `help: '…'`, and the first argument of each function that makes a key, such as `flagKey('…')`. */
export function dropHelp(): Plugin {
  return {
    name: 'drop-help',
    transform: {
      filter: { id: MODULES },
      handler(code, id) {
        const phrases: { start: number; end: number }[] = [];
        new Visitor({
          Property({ key, value }) {
            if (key.type === 'Identifier' && key.name === 'help' && value.type === 'Literal') phrases.push(value);
          },
          CallExpression({ callee, arguments: [first] }) {
            const makesKey = callee.type === 'Identifier' && /[a-z]Key$/.test(callee.name);
            // Help is a phrase with a capital, unlike the name of a key that is being read.
            if (makesKey && first?.type === 'Literal' && /^[A-Z]/.test(String(first.value))) phrases.push(first);
          },
        }).visit(parseSync(id, code).program);
        return phrases
          .sort((a, b) => b.start - a.start)
          .reduce((text, { start, end }) => `${text.slice(0, start)}''${text.slice(end)}`, code);
      },
    },
  };
}
