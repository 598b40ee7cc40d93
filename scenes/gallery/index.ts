// The scenes of the playground's gallery, by their names in its addresses.
import { cradle, galton, obstacles, rain, wheels } from './classroom.ts';
import { car, platformer } from './games.ts';
import { clockwork, digging, pinball } from './machines.ts';
import { dancer, heap, lakeside } from './outdoors.ts';
import { billiards, marbleRun } from './rolling.ts';
import { bridge, pyramid, ragdolls } from './structures.ts';
import type { Exhibit } from './types.ts';

export const gallery: Readonly<Record<string, Exhibit>> = {
  'marble-run': marbleRun,
  lakeside,
  billiards,
  dancer,
  clockwork,
  digging,
  pinball,
  heap,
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
