/**
 * A family draws a scene on a `Draft`, and returns what the laws need to know: the `seconds` to run, whether it `stands`,
 * `rests` or `maySwing`, whether it `stores` energy that the laws do not see, its `stake` of energy, and what else it `expects`.
 */
import * as chains from './chains.ts';
import * as driven from './driven.ts';
import * as floating from './floating.ts';
import * as games from './games.ts';
import * as impacts from './impacts.ts';
import * as machines from './machines.ts';
import * as masonry from './masonry.ts';
import * as ragdolls from './ragdolls.ts';
import * as spans from './spans.ts';
import * as spinning from './spinning.ts';
import * as stacks from './stacks.ts';
import * as tackle from './tackle.ts';
import * as vessels from './vessels.ts';

export const FAMILIES = {
  ...chains,
  ...spans,
  ...ragdolls,
  ...machines,
  ...spinning,
  ...stacks,
  ...driven,
  ...impacts,
  ...games,
  ...floating,
  ...masonry,
  ...vessels,
  ...tackle,
};
