/** Shows the screen that the address names, and opens scene files. */
import { gallery } from '../scenes/gallery/index.ts';
import { marbles } from '../scenes/gallery/marbles.ts';
import { sandbox } from '../scenes/gallery/structures.ts';
import { SCRIPTS } from './flat/scripts.ts';
import { readAddress } from './page/address.ts';
import { find } from './page/dom.ts';
import { clearError, showError } from './page/notice.ts';
import { fileScreen, listenForFiles, viewScreen } from './screens/file.ts';
import { galleryScreen } from './screens/gallery.ts';
import { integratorsScreen } from './screens/integrators.ts';
import { exhibitScreen } from './screens/scene.ts';
import { timingScreen } from './screens/timing.ts';

/** The signal is aborted when the screen is left. */
type Screen = (signal: AbortSignal) => HTMLElement | Promise<HTMLElement>;

const screens = new Map<string, Screen>([
  ['marbles', (signal) => exhibitScreen(marbles, { charts: true, paused: true, grab: false }, signal)],
  ['sandbox', (signal) => exhibitScreen(sandbox, { tools: true }, signal)],
  ['gallery', galleryScreen],
  ['integrators', integratorsScreen],
  ['timing', timingScreen],
  ['file', fileScreen],
  ['view', viewScreen],
]);

for (const [name, exhibit] of Object.entries(gallery)) {
  const script = SCRIPTS[name];
  screens.set(`gallery/${name}`, (signal) => exhibitScreen(exhibit, { script, charts: !script?.pad }, signal));
}

let visit = new AbortController();

async function show(): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { path } = readAddress();
  const main = find('main');
  main.replaceChildren();
  clearError();
  for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a')) {
    link.ariaCurrent = link.hash === `#${path.split('/')[0]}` ? 'page' : null;
  }
  if (!screens.has(path)) showError(`There is no screen named "${path}". Here is the gallery.`);
  try {
    const screen = await (screens.get(path) ?? galleryScreen)(signal);
    if (!signal.aborted) main.replaceChildren(screen);
  } catch (error) {
    if (!signal.aborted) showError(error);
  }
}

find('#notice button').onclick = clearError;
addEventListener('hashchange', show);
listenForFiles(() => {
  history.pushState(null, '', '#file');
  void show();
});
void show();
