// embed.html: the figure of a link and nothing else, for an iframe. It never touches the reader's saved scenes.

import { messageOf } from '../platform/message.js';
import '../entries/element.js';
import './styles/embed.css';
import { make } from '../element/dom.js';
import { attributesOf, isSceneLink, readSceneLink, type SharedScene } from '../scene/shared-scene.js';

function askAboutOrigin(url: URL): Promise<boolean> {
  const yes = make('button', {}, 'Fetch it');
  const no = make('button', {}, 'No');
  const question = make('p', { role: 'alert' }, `This scene asks for a mesh from another site: ${url}`, yes, no);
  document.body.prepend(question);
  return new Promise<boolean>((resolve) => {
    yes.onclick = () => resolve(true);
    no.onclick = () => resolve(false);
  }).finally(() => question.remove());
}

async function sharedInAddress(): Promise<SharedScene> {
  if (isSceneLink(location.hash)) return readSceneLink(location.hash);
  const lab = new URLSearchParams(location.hash.slice(1)).get('lab');
  if (!lab) throw new Error('This address holds no scene. Use Share in the playground to make one.');
  return { lab };
}

async function show(): Promise<void> {
  try {
    const figure = make('hit-lab', { ...Object.fromEntries(attributesOf(await sharedInAddress())), playground: './' });
    figure.allowOrigin = askAboutOrigin;
    document.body.replaceChildren(figure);
  } catch (error) {
    document.body.replaceChildren(make('p', { role: 'alert' }, messageOf(error)));
  }
}

addEventListener('hashchange', show);
void show();
