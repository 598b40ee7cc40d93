/** Scene files: chosen, dropped on the page, or served by `kuula view`. */
import * as v from 'valibot';
import { slider } from '../../scenes/gallery/settings.ts';
import type { Framing } from '../../scenes/gallery/types.ts';
import { type AnyWorld, loadScene } from '../../src/scene/index.ts';
import { mainOf, sceneIn } from '../documents.ts';
import { sceneText, viewOf } from '../looks.ts';
import { countMovable } from '../meter.ts';
import { readAddress } from '../page/address.ts';
import { box, element, find } from '../page/dom.ts';
import { count } from '../page/figures.ts';
import { showError } from '../page/notice.ts';
import { recall, store } from '../page/storage.ts';
import type { Source } from '../stage.ts';
import { Work } from '../work.ts';
import { type Show, sceneScreen } from './scene.ts';

/** The framing's size over that of the bodies. */
const MARGIN = 1.7;

/** In m/s²: where the gravity slider ends, unless the file has more. */
const MOST_GRAVITY = 30;
/** In bytes: a larger file is not kept for a reload. */
const MOST_KEPT = 2e6;

const MOST_WARNINGS = 5;

const keptForm = v.object({ title: v.string(), source: v.string() });

let opened: Show | undefined;
/** Whether it has yet to be shown. It is then shown as it is, and earlier work on it is one undo away. */
let isFresh = false;
const works = new Map<string, Work>();

function workOn({ title }: Show): Work {
  const work = works.get(title) ?? new Work(`file ${title}`);
  works.set(title, work);
  return work;
}

/** Takes in the bodies, the origins of planes and the anchors of joints. */
function framingOf(world: AnyWorld): Framing {
  const corners: Framing['center'][] = [
    ...world.bodies.flatMap((body) =>
      body.shapes.some(({ type }) => type === 'plane') ? [body.position] : [body.bounds.min, body.bounds.max],
    ),
    ...world.joints.map((joint) => joint.anchorA),
  ];
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => {
    const places = corners.map((corner) => corner[axis] ?? 0).sort((a, b) => a - b);
    const [least, most] = [places[0] ?? 0, places.at(-1) ?? 0];
    return { middle: (least + most) / 2, size: most - least };
  });
  const size = Math.hypot(x.size, y.size, z.size) || world.options.unitsPerMeter;
  // What is jointed may swing as far as it is long.
  const least = (world.joints.length > 0 ? 0.7 : 0.25) * size;
  const [width, height] =
    world.dimensions === 2
      ? [x.size, y.size].map((side) => MARGIN * Math.max(side, least))
      : [1.3 * size, MARGIN * Math.max(y.size, 0.45 * size)];
  return { center: { x: x.middle, y: y.middle, z: z.middle }, width, height };
}

function showOf(title: string, source: Source, world: AnyWorld, warnings: readonly string[] = []): Show {
  const { dimensions, bodies, joints, options } = world;
  const movable = countMovable(bodies);
  const counts = `Bodies: ${count(movable)}, and ${count(bodies.length - movable)} static. Joints: ${count(joints.length)}.`;
  const framing = viewOf(world) ?? framingOf(world);
  const { x, y, z = 0 }: Framing['center'] = world.gravity;
  const gravity = Math.hypot(x, y, z) / options.unitsPerMeter;
  return {
    title,
    dimensions,
    description: [`${dimensions}D, ${options.solver} solver.`, counts, ...warnings.slice(0, MOST_WARNINGS)].join(' '),
    settings: { gravity: slider('Gravity (m/s²)', gravity, 0, Math.max(MOST_GRAVITY, Math.ceil(gravity)), 0.01) },
    gravityUnit: gravity > 0 ? { x: x / gravity, y: y / gravity, z: z / gravity } : { x: 0, y: -options.unitsPerMeter },
    source: () => source,
    framing: () => framing,
  };
}

/** Shows the error, and returns nothing, if the file cannot be read or is no scene. */
async function read(
  title: string,
  files: readonly File[],
  signal: AbortSignal,
  onLoaded?: (show: Show, world: AnyWorld) => void,
): Promise<Show | undefined> {
  try {
    const { scene, warnings } = await sceneIn(mainOf(files) as File, files, signal);
    signal.throwIfAborted();
    const world = loadScene(scene);
    const show = showOf(title, scene, world, warnings);
    onLoaded?.(show, world);
    return show;
  } catch (error) {
    if (!signal.aborted) showError(error, title);
    return undefined;
  }
}

function keepForReload({ title, source, framing }: Show, world: AnyWorld): void {
  store('sessionStorage', 'opened', undefined);
  if (source({}).length < MOST_KEPT)
    store('sessionStorage', 'opened', { title, source: sceneText(world, framing({})) });
}

function screenOf(show: Show | undefined, advice: string, signal: AbortSignal): HTMLElement | Promise<HTMLElement> {
  if (show) return sceneScreen(show, { work: workOn(show), charts: true }, signal);
  return box('page', element('h1', {}, 'No scene is open'), element('p', {}, advice));
}

export function fileScreen(signal: AbortSignal): HTMLElement | Promise<HTMLElement> {
  const kept = !opened && recall('sessionStorage', 'opened', keptForm);
  if (kept) opened = showOf(kept.title, kept.source, loadScene(kept.source));
  if (opened && isFresh) workOn(opened).setAside();
  isFresh = false;
  return screenOf(
    opened,
    'Choose “Open scene…”, or drop a scene file, a glTF file or a Tiled map on this page.',
    signal,
  );
}

export async function viewScreen(signal: AbortSignal): Promise<HTMLElement> {
  const response = await fetch('scene.json', { signal });
  if (!response.ok) throw new Error((await response.text()) || 'This screen is for the command "kuula view".');
  const show = await read(
    readAddress().query.get('name') ?? 'Scene',
    [new File([await response.blob()], 'scene.json')],
    signal,
  );
  if (show) workOn(show).setAside();
  return screenOf(show, 'Mend the file, and reload this page.', signal);
}

/** A file with an error leaves the screen as it is, and a later file takes the place of one that is still loading. */
export function listenForFiles(onOpened: () => void): void {
  let opening = new AbortController();
  async function open(files: readonly File[]): Promise<void> {
    const main = mainOf(files);
    if (!main) return;
    opening.abort();
    opening = new AbortController();
    const { signal } = opening;
    document.body.ariaBusy = 'true';
    const show = await read(main.name, files, signal, keepForReload);
    if (!signal.aborted) document.body.ariaBusy = null;
    if (!show) return;
    opened = show;
    isFresh = true;
    onOpened();
  }

  const chooser = find<HTMLInputElement>('#chooser');
  find('#open').onclick = () => chooser.click();
  chooser.onchange = () => {
    void open([...(chooser.files ?? [])]);
    // So that choosing the same file again counts as a change.
    chooser.value = '';
  };
  for (const name of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dropping', name === 'dragover');
      if (name === 'drop') void open([...event.dataTransfer.files]);
    });
  }
}
