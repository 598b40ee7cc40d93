// Compiled with neither the DOM's types nor Node's. Each expected error fails the check if a type has become `any`.
import { type Body, type ImpactEvent, vec2, World } from 'kuula/2d';
import type * as solid from 'kuula/3d';
import { loadScene, saveScene } from 'kuula/scene';

declare const console: { log(value: unknown): void };

const world: World = loadScene(saveScene(new World({ solver: 'exact' })), { dimensions: 2 });
const shape = { type: 'circle', radius: 1 } as const;
const cue: Body = world.add({ shape, velocity: { x: 2, y: 0 }, restitution: 1, gravityScale: 0 });
world.add({ shape, position: { x: 3, y: 0 }, gravityScale: 0 });
cue.on('impact', ({ time }: ImpactEvent) => console.log(time));
world.step(1);

// A library that exports these must be able to name their types in its own declarations.
export const joint = world.addJoint({ type: 'hinge', b: cue, anchor: cue.position });
export const character = world.addCharacter({ radius: 1, height: 3 });
export const hit = world.castRay({ origin: { x: 9, y: 0 }, direction: { x: -1, y: 0 } });
export const contacts = world.contacts();
export const definition = cue.definition;

export function mistakes(ball: solid.Body): void {
  // @ts-expect-error: what is read is frozen.
  cue.position.x = 1;
  // @ts-expect-error: no such shape in 2D.
  world.add({ shape: { type: 'sphere', radius: 1 } });
  // @ts-expect-error: no such event.
  world.on('collide', () => {});
  // @ts-expect-error: z is missing.
  ball.velocity = vec2.negate(cue.velocity);
  // @ts-expect-error: the scene is planar.
  loadScene('', { dimensions: 2 }).remove(ball);
}
