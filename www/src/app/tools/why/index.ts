import { styleSheet } from '../../../element/dom.js';
import { roleCss } from '../../../element/theme.js';
import { STEP_CSS } from '../../../lab-kit/stepper/index.js';
import type { Playground } from '../../state/playground.js';
import { WhyPicture } from './picture.js';
import { listenForPointing } from './pointing.js';
import { Why } from './why.js';

/** The picture's colours that legends and the code editor share. */
const SHARED_ROLES = ['query', 'hit', 'miss', 'normal', 'bounds', 'selection'] as const;

export interface WhyTools {
  why: Why;
  whyPicture: WhyPicture;
}

export function startWhy(playground: Playground): WhyTools {
  const roles = SHARED_ROLES.map((role) => `--${role}: ${roleCss(role)};`).join(' ');
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, styleSheet(`:root { ${roles} } ${STEP_CSS}`)];
  const why = new Why(playground);
  listenForPointing(why);
  return { why, whyPicture: new WhyPicture(why) };
}
