import { type Body, World } from 'kuula/2d';

/** All lengths are pixels, with y down the screen. */
export const WIDTH = 960;
export const HEIGHT = 540;
export const GROUND = 490;

export interface Level {
  readonly world: World;
  readonly targets: readonly Body[];
}

export function buildLevel(): Level {
  const world = new World({ unitsPerMeter: 60, gravity: { x: 0, y: 600 } });
  const ground = { type: 'plane', normal: { x: 0, y: -1 } } as const;
  world.add({ name: 'ground', type: 'static', shape: ground, position: { x: 0, y: GROUND }, friction: 0.9 });

  const plank = (x: number, bottom: number, width: number, height: number): Body =>
    world.add({ name: 'plank', shape: { type: 'box', width, height }, position: { x, y: bottom - height / 2 } });
  const target = (x: number, bottom: number): Body =>
    world.add({
      name: 'target',
      shape: { type: 'circle', radius: 16 },
      position: { x, y: bottom - 16 },
      rollingResistance: 0.1,
    });

  /** Storeys of two posts and a beam, with a target inside at the bottom and another on the roof. */
  function tower(x: number, storeys: number): Body[] {
    for (let storey = 0; storey < storeys; storey++) {
      const floor = GROUND - 84 * storey;
      plank(x - 38, floor, 14, 70);
      plank(x + 38, floor, 14, 70);
      plank(x, floor - 70, 104, 14);
    }
    return [target(x, GROUND), target(x, GROUND - 84 * storeys)];
  }

  return { world, targets: [...tower(560, 1), ...tower(710, 3), ...tower(860, 2)] };
}
