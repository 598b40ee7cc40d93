/** Shows the screen that the address names, and opens scene files. */
import { gallery } from '../scenes/gallery/index.ts';
import { marbles } from '../scenes/gallery/marbles.ts';
import { sandbox } from '../scenes/gallery/structures.ts';
import { furnish } from './flat/furnish.ts';
import { SCRIPTS } from './flat/scripts.ts';
import { readAddress } from './page/address.ts';
import { find } from './page/dom.ts';
import { followFocus } from './page/keys.ts';
import { clearError, showError } from './page/notice.ts';
import { SOLID_PADS } from './page/pad.ts';
import { fileScreen, listenForFiles, viewScreen } from './screens/file.ts';
import { galleryScreen } from './screens/gallery.ts';
import { integratorsScreen } from './screens/integrators.ts';
import { exhibitScreen } from './screens/scene.ts';
import { timingScreen } from './screens/timing.ts';
import { Work } from './work.ts';

/** The signal is aborted when the screen is left. */
type Screen = (signal: AbortSignal) => HTMLElement | Promise<HTMLElement>;

const work = new Work('sandbox', true);

const screens = new Map<string, Screen>([
  ['marbles', (signal) => exhibitScreen(marbles, { charts: true, paused: true, grab: false }, signal)],
  [
    'sandbox',
    (signal) =>
      exhibitScreen(sandbox, { work, adjust: (world, { furnished }) => furnish(world, furnished === true) }, signal),
  ],
  ['gallery', galleryScreen],
  ['integrators', integratorsScreen],
  ['timing', timingScreen],
  ['file', fileScreen],
  ['view', viewScreen],
]);

for (const [name, exhibit] of Object.entries(gallery)) {
  const script = SCRIPTS[name];
  screens.set(`gallery/${name}`, (signal) =>
    exhibitScreen(exhibit, { script, play: name, charts: !(script?.pad ?? SOLID_PADS[name]) }, signal),
  );
}

let visit = new AbortController();
/** The gallery is come back to where it was left. Any other screen starts at its top. */
let galleryScroll = 0;

async function show(): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { path } = readAddress();
  const main = find('main');
  if (main.querySelector('.cards')) galleryScroll = main.scrollTop;
  main.replaceChildren();
  clearError();
  for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a')) {
    link.ariaCurrent = link.hash === `#${path.split('/')[0]}` ? 'page' : null;
  }
  if (!screens.has(path)) showError(`There is no screen named "${path}". Here is the gallery.`);
  main.ariaBusy = 'true';
  try {
    const screen = await (screens.get(path) ?? galleryScreen)(signal);
    if (signal.aborted) return;
    main.replaceChildren(screen);
    main.scrollTop = path === 'gallery' ? galleryScroll : 0;
  } catch (error) {
    if (!signal.aborted) showError(error);
  } finally {
    if (!signal.aborted) main.ariaBusy = null;
  }
}

find('#notice button').onclick = clearError;
followFocus();
addEventListener('hashchange', show);
listenForFiles(() => {
  history.pushState(null, '', '#file');
  void show();
});
void show();
