/** Gives each island as many substeps as its load and its form call for. */
import { DYNAMIC } from '../../state/bodies.ts';
import type { State } from '../../state/state.ts';
import {
  CONTACT_STIFFNESS,
  DEEP_OVERLAP,
  GROSS_STRAIN,
  MEAN_STRAIN,
  STRAIN_BUDGET,
  UNEVEN,
  WORST_STRAIN,
} from '../../state/tolerances.ts';
import { DIRECT, EASING, MULTIPLES } from './effort.ts';
import type { Island, Islands } from './islands.ts';
import type { Pace } from './pace.ts';

/**
 * A column of n bodies of size s buckles under its own weight when the contacts' ω² is below about 1.3·g·n³/s
 * (Greenhill, 1881). It sways for long until ω² is several times that.
 */
const BUCKLING_MARGIN = 6;
/** Of its size in a step. A column that moves faster is falling or landing, and does not stand. */
const TUMBLING = 0.03;
/** A taut chain is stable while the contacts' ω² is this many times that at which it shakes sideways. */
const WHIP_MARGIN = 1.2;

/** However large an island is, it gets up to this multiple to save its most loaded body from being crushed. */
const MOST_FOR_ONE = 4;

/** The scales of a step. Stiffness follows the substep rate, so each need is a ω², as a share of that at the least substeps. */
class Scales {
  gravity = 0;
  plain = 0;
}

const scales = new Scales();

/** The direct solver takes islands of up to so many bodies, with up to so many closed loops of constraints. */
const MOST_BODIES = 2048;
const MOST_LOOPS = 100;

/** What it costs for contacts, as a multiple of the substeps. */
const DIRECT_COST = 12;

function chooseEffort(island: Island): number {
  const { bodies, constraints, worstSqueeze } = island;
  const { gravity, plain } = scales;
  const size = island.sizes / bodies;
  const layers = gravity > 0 ? Math.min(bodies, 1 + (island.highest - island.lowest) / (gravity * size)) : 1;
  const tumbling = island.strides > TUMBLING * island.sizes;
  const slenderness = (layers * layers * layers * layers * layers) / (bodies * bodies);
  const standing = island.stands && !tumbling ? (BUCKLING_MARGIN * gravity * slenderness) / size : 0;
  const meanSqueeze = island.squeezes / constraints;
  // Bodies that meet in flight carry nothing for long.
  const uneven = island.heaviest > UNEVEN * island.lightest;
  const flying = !island.grounded && !uneven;
  const whip = island.hangs || uneven ? island.worstWhip : 0;
  // Nor is a blow a load: it counts only up to what the island's whole weight would do to its lightest body at rest.
  const burden = tumbling && !uneven ? 1 : (bodies * island.heaviest) / island.lightest;
  const whole = island.hangs ? Number.POSITIVE_INFINITY : (2 * gravity * burden) / size;
  const carrying = flying
    ? 0
    : Math.max(Math.min(meanSqueeze, whole) / MEAN_STRAIN, Math.min(worstSqueeze, whole) / WORST_STRAIN);
  const wanted = Math.sqrt(Math.max(standing, carrying, WHIP_MARGIN * whip) / plain);
  // A pile that lands is squeezed for a while by more than it weighs, and would sink when the extra substeps went.
  const weight = uneven ? meanSqueeze : (gravity * layers) / size;
  const thinness = island.sizes / (island.sizes + 2 * island.reaches);
  const sagging = (Math.min(meanSqueeze, weight) * thinness) / GROSS_STRAIN;
  const crushing = uneven ? Math.min(worstSqueeze / DEEP_OVERLAP, MOST_FOR_ONE * MOST_FOR_ONE * plain) : 0;
  const easing = island.effort === DIRECT ? EASING : 1;
  const sparse = bodies <= MOST_BODIES && easing * (island.inner - bodies + 1) <= MOST_LOOPS;
  if (sparse && (island.joints > 0 || island.struck || wanted > easing * DIRECT_COST)) return DIRECT;
  const needed = Math.sqrt(Math.max(sagging, crushing) / plain);
  const affordable = STRAIN_BUDGET / constraints;

  let level = island.effort === DIRECT ? 0 : island.effort;
  while (level > 0 && needed < EASING * MULTIPLES[level - 1]) {
    if (wanted >= EASING * MULTIPLES[level - 1] && EASING * MULTIPLES[level] <= affordable) break;
    level--;
  }
  while (level < DIRECT - 1) {
    if (needed <= MULTIPLES[level] && (wanted <= MULTIPLES[level] || MULTIPLES[level + 1] > affordable)) break;
    level++;
  }
  return level;
}

/** Sets each awake dynamic body's `effort`, and a bit for each effort in `islands.efforts`. */
export function chooseEfforts(state: State, islands: Islands, pace: Pace): void {
  const frequency = (CONTACT_STIFFNESS * state.settings.substeps) / state.dt;
  scales.gravity = pace.weight;
  scales.plain = frequency * frequency;
  let greatestLevel = 0;
  for (let i = 0; i < islands.count; i++) {
    const island = islands.all[i];
    island.unplanned ||= islands.due || state.fields !== null;
    if (island.unplanned) island.effort = island.constraints === 0 ? 0 : chooseEffort(island);
    if (island.effort !== DIRECT) greatestLevel = Math.max(greatestLevel, island.effort);
  }

  const { effort, planned, crowd, type } = state.bodies;
  const { items, count } = state.awakeBodies.list();
  islands.efforts = 0;
  for (let i = 0; i < count; i++) {
    const body = items[i];
    if (type[body] !== DYNAMIC) continue;
    const island = islands.of(body);
    if (island.unplanned) {
      // A field sees all bodies at one stage, so they must then keep in step.
      effort[body] = state.fields && island.effort !== DIRECT ? greatestLevel : island.effort;
      crowd[body] = island.constraints;
      planned[body] |= +(island.constraints > 0);
    }
    islands.efforts |= 1 << effort[body];
  }
}
