import type { World as World2 } from 'kuula/2d';
import type { World as World3 } from 'kuula/3d';
import { CanvasView } from 'kuula/canvas';
import { bodyFrom, MeshSync } from 'kuula/three';
import type { Mesh } from 'three';

export function draw(flat: World2, solid: World3, canvas: HTMLCanvasElement, mesh: Mesh): void {
  new CanvasView(canvas, flat).start();
  new MeshSync(solid).add(solid.add(bodyFrom(mesh, 'hull')), mesh);
  // @ts-expect-error: a canvas shows a 2D world.
  new CanvasView(canvas, solid);
}
