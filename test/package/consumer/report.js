import { World } from 'kuula/2d';
import { CanvasView } from 'kuula/canvas';
import { result } from './result.js';

/** Puts on the page its own results, a worker's, and the colour in which a red box is drawn. */
export function report(worker) {
  const world = new World();
  world.add({ shape: { type: 'box', width: 1, height: 1 } });
  const canvas = document.body.appendChild(document.createElement('canvas'));
  new CanvasView(canvas, world, { color: () => 'red' }).draw();
  const pixel = [...canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data];

  worker.addEventListener('message', ({ data }) => {
    const output = document.body.appendChild(document.createElement('output'));
    output.value = JSON.stringify({ page: result, worker: data, pixel });
  });
}
