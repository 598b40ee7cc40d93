// Cases whose answers mechanics gives.
import { bounce, bullet, cradle, slowBounce } from './impacts.ts';
import { type Case, type Frame, inFrame } from './lab.ts';
import { heavyOnLight, smallMarbles, tower } from './stacks.ts';
import { rolling, seams, slope } from './surfaces.ts';
import { chain, pendulum, tumblingBox } from './swings.ts';

/** A slope, a sliding ball and a tower, which must behave the same in any coordinates. */
function elsewhere(name: string, frame: Frame): Case {
  const parts = [slope, rolling, tower(12)];
  return {
    name,
    checks: (dimensions) =>
      parts.flatMap((part) =>
        part.checks(dimensions).map((check) => ({ ...check, name: `${part.name.toLowerCase()}, ${check.name}` })),
      ),
    run: (lab) => parts.flatMap((part) => part.run(inFrame(lab, frame))),
  };
}

export const cases: Case[] = [
  bounce,
  slowBounce,
  cradle,
  seams,
  smallMarbles,
  heavyOnLight,
  chain,
  pendulum,
  tower(30),
  elsewhere('1,000 km from the origin', { origin: { x: 8e5, y: 6e5 }, unitsPerMeter: 1, ySign: 1 }),
  elsewhere('In pixels, y down', { origin: { x: 0, y: 0 }, unitsPerMeter: 50, ySign: -1 }),
  tumblingBox,
  rolling,
  bullet,
];
