// The grammars that colour the manual's code.

import { common, type LanguageFn } from 'lowlight';

/** Not `hitlab`, because the figure's script would turn a block in that language into another figure. */
export const SCENE_LANGUAGE = 'scene';

const scene: LanguageFn = () => ({
  contains: [
    { scope: 'comment', match: /#.*/ },
    { match: [/^[a-z]\w*/, / /, /(?<!camera )\w+|/], scope: { 1: 'keyword', 3: 'title' } },
    { scope: 'string', match: /"[^"\n]*"/ },
    { scope: 'template-variable', match: /\{[^}\n]*\}/ },
    { scope: 'number', match: /-?\b\d+(\.\d+)?/ },
  ],
});

export const LANGUAGES = { ...common, [SCENE_LANGUAGE]: scene };
