import { options, render } from 'preact';
import { listenForShortcuts } from '../shortcuts.js';
import { theme } from '../state/theme.js';
import { type App, AppContext } from './context.js';
import { Shell } from './shell.js';

/** Draws the playground in the page's `#app`, and gives it the keys. */
export function mountApp(app: App): void {
  theme.subscribe((chosen) => {
    document.documentElement.dataset.theme = chosen;
    app.playground.figure.theme = chosen;
  });
  listenForShortcuts(app);
  // During a drag the panels are drawn just after the figure, in the same frame. Drawn before it, they would have to
  // be laid out as soon as the figure measured itself.
  options.debounceRendering = (draw) =>
    app.playground.dragging.value ? requestAnimationFrame(draw) : queueMicrotask(draw);

  const page = (
    <AppContext.Provider value={app}>
      <Shell />
    </AppContext.Provider>
  );
  render(page, document.querySelector('#app') as HTMLElement);
}
