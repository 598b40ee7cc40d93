/** Takes the sandbox's starting bodies out of a world or puts them back, and leaves alone what the user has built. */
import { initialValues } from '../../scenes/gallery/settings.ts';
import { sandbox } from '../../scenes/gallery/structures.ts';
import type { Body, World } from '../../src/2d.ts';
import { loadScene } from '../../src/scene/index.ts';

const isStarting = ({ userData }: Body): boolean => Object(userData).starting === true;

export function furnish(world: World, furnished: boolean): void {
  for (const body of world.bodies.filter(isStarting)) world.remove(body);
  if (!furnished) return;
  const model = loadScene(JSON.stringify(sandbox.build(initialValues(sandbox.settings))), { dimensions: 2 });
  const copies = new Map<Body | null, Body>(
    model.bodies.filter(isStarting).map((body) => [body, world.add({ ...body.definition, userData: body.userData })]),
  );
  for (const { a, b, definition } of model.joints) {
    world.addJoint({ ...definition, ...(a && { a: copies.get(a) }), b: copies.get(b) as Body });
  }
}
