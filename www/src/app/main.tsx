import '../entries/element.js';
import './styles/index.css';
import { options, render } from 'preact';
import { listenForShortcuts } from './shortcuts.js';
import { startApp } from './start.js';
import { theme } from './state/theme.js';
import { AppContext } from './ui/context.js';
import { Shell } from './ui/shell.js';

startApp().then((app) => {
  const applyTheme = () => {
    document.documentElement.dataset.theme = theme.value;
    app.playground.figure.theme = theme.value;
  };
  theme.subscribe(applyTheme);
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
});
