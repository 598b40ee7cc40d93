/** What a 2D scene does beyond its data: forces, arrivals, players. */
import type { Values } from '../../scenes/gallery/settings.ts';
import type { Body, Vector, World } from '../../src/2d.ts';
import type { Action } from '../page/pad.ts';

export interface Running {
  /** What to show in place of the usual counts. */
  figures(): Record<string, string>;
  /** Where the camera is to look. */
  follow?(): Vector | undefined;
  /** Told where the pointer is drawn over the background, which then does not pan. */
  sweep?(from: Vector, to: Vector): void;
}

export interface Script {
  /** The controls that it is played with. */
  readonly pad?: readonly Action[];
  /** Called for each new world. It must bear with the user deleting any body. */
  start(world: World, values: Values, held: ReadonlySet<Action>): Running;
}

export const named = (world: World, name: string): Body | undefined => world.bodies.find((body) => body.name === name);

/** −1, 0 or 1. */
export const steering = (held: ReadonlySet<Action>): number => Number(held.has('right')) - Number(held.has('left'));
