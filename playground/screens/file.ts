/** Scene files: chosen, dropped on the page, or served by `kuula view`. */
import type { Framing } from '../../scenes/gallery/types.ts';
import { type AnyWorld, loadScene } from '../../src/scene/index.ts';
import { readAddress } from '../page/address.ts';
import { box, element, find } from '../page/dom.ts';
import { count } from '../page/figures.ts';
import { showError } from '../page/notice.ts';
import { type Show, sceneScreen } from './scene.ts';

/** The framing's size over that of the bodies. */
const MARGIN = 1.7;

let opened: Show | undefined;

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
  const [width, height] =
    world.dimensions === 2
      ? [x.size, y.size].map((side) => MARGIN * Math.max(side, 0.7 * size))
      : [1.3 * size, MARGIN * Math.max(y.size, 0.45 * size)];
  return { center: { x: x.middle, y: y.middle, z: z.middle }, width, height };
}

/** Shows the error, and returns nothing, if the file cannot be read or is no scene. */
async function read(title: string, file: Blob): Promise<Show | undefined> {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const world = loadScene(bytes);
    const { dimensions, bodies, joints, options } = world;
    const description = `${dimensions}D, ${options.solver} solver. Bodies: ${count(bodies.length)}. Joints: ${count(joints.length)}.`;
    const framing = framingOf(world);
    return { title, description, dimensions, settings: {}, source: () => bytes, framing: () => framing };
  } catch (error) {
    showError(error, title);
    return undefined;
  }
}

function screenOf(show: Show | undefined, advice: string, signal: AbortSignal): HTMLElement | Promise<HTMLElement> {
  if (show) return sceneScreen(show, { tools: true, charts: true }, signal);
  return box('page', element('h1', {}, 'No scene is open'), element('p', {}, advice));
}

export function fileScreen(signal: AbortSignal): HTMLElement | Promise<HTMLElement> {
  return screenOf(opened, 'Choose “Open scene…”, or drop a scene file on this page.', signal);
}

export async function viewScreen(signal: AbortSignal): Promise<HTMLElement> {
  const response = await fetch('scene.json', { signal });
  if (!response.ok) throw new Error((await response.text()) || 'This screen is for the command "kuula view".');
  const show = await read(readAddress().query.get('name') ?? 'Scene', await response.blob());
  return screenOf(show, 'Mend the file, and reload this page.', signal);
}

/** A file with an error leaves the screen as it is. */
export function listenForFiles(onOpened: () => void): void {
  async function open(file: File | undefined): Promise<void> {
    const show = file && (await read(file.name, file));
    if (!show) return;
    opened = show;
    onOpened();
  }

  const chooser = find<HTMLInputElement>('#chooser');
  find('#open').onclick = () => chooser.click();
  chooser.onchange = () => {
    void open(chooser.files?.[0]);
    // So that choosing the same file again counts as a change.
    chooser.value = '';
  };
  for (const name of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dropping', name === 'dragover');
      if (name === 'drop') void open(event.dataTransfer.files[0]);
    });
  }
}
