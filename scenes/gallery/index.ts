// The scenes of the playground's gallery, by their names in its addresses.
import { cradle, galton, obstacles, rain, wheels } from './classroom.ts';
import { car, platformer } from './games.ts';
import { billiards, marbleRun } from './rolling.ts';
import { bridge, pyramid, ragdolls } from './structures.ts';
import type { Exhibit } from './types.ts';

export const gallery: Readonly<Record<string, Exhibit>> = {
  'marble-run': marbleRun,
  billiards,
  ragdolls,
  pyramid,
  galton,
  cradle,
  bridge,
  car,
  platformer,
  rain,
  wheels,
  obstacles,
};
