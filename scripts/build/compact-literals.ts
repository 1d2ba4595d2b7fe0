// A minifier leaves strings alone, and a figure's style sheet and shaders are strings.

import { type Plugin, parseSync, Visitor } from 'vite';

/** The modules in which every template literal is CSS or GLSL. */
const MODULES = /src[\\/](element[\\/]styles|render[\\/]backends[\\/]gl-shaders)\.ts$/;

/** CSS needs the spaces before a colon or a bracket, and round `+` and `-`. */
function compactCss(text: string): string {
  return text
    .replace(/\/\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([{};,]) ?/g, '$1')
    .replaceAll(': ', ':')
    .replaceAll(';}', '}');
}

/** A directive needs its line, and two signs in a row would become another operator. */
function compactGlsl(text: string): string {
  return text
    .replace(/\/\/.*/g, '')
    .replace(/(#.*\n)\s*|\s+/g, (_, directive?: string) => directive ?? ' ')
    .replace(/ ?([{}()=;,*/<>?:&|]) ?/g, '$1')
    .replace(/(?<![+-]) ([+-]) (?![+-])/g, '$1');
}

/** Takes the comments and spare spaces out of them. */
export function compactLiterals(): Plugin {
  return {
    name: 'compact-literals',
    transform: {
      filter: { id: MODULES },
      handler(code, id) {
        const compact = id.includes('shaders') ? compactGlsl : compactCss;
        const pieces: { start: number; raw: string }[] = [];
        new Visitor({
          TemplateElement: ({ start, value: { raw } }) => void pieces.push({ start: code.indexOf(raw, start), raw }),
        }).visit(parseSync(id, code).program);
        return pieces
          .sort((a, b) => b.start - a.start)
          .reduce((text, { start, raw }) => text.slice(0, start) + compact(raw) + text.slice(start + raw.length), code);
      },
    },
  };
}
