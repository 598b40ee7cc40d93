/** Gives each island as many substeps as its load and its form call for. */
import type { int } from '../../../math/int.ts';
import { add, dot, Vec } from '../../../math/vec.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import {
  CONTACT_STIFFNESS,
  DEEP_OVERLAP,
  FEW_CONSTRAINTS,
  GROSS_STRAIN,
  MEAN_STRAIN,
  SLEEP_SPEED,
  STRAIN_BUDGET,
  UNEVEN,
  WORST_STRAIN,
} from '../../../state/tolerances.ts';
import { loadRecorded, pointStart, recordStart } from '../contacts/contact-record.ts';
import type { Workspace } from '../memory/workspace.ts';
import { BAFFLED, DIRECT, EASING, HEAP, MOST_LENT, MULTIPLES, TUMBLING } from './effort.ts';
import type { Island, Islands } from './islands.ts';

/**
 * A column of n bodies of size s buckles under its own weight when the contacts' ω² is below about 1.3·g·n³/s
 * (Greenhill, 1881). With 25 times that, it topples at about 90% of the slope or push that should topple it.
 */
const BUCKLING_MARGIN = 32;
/** A taut chain is stable while the contacts' ω² is this many times that at which it shakes sideways. */
const WHIP_MARGIN = 1.2;
/** Of the slope that should topple a body. */
const EARLY_TIPPING = 0.02;
/** Of a ball's energy of motion, as it runs through a hollow. */
const LOSS_IN_A_RADIAN = 0.005;

/** However large an island is, it gets up to this multiple to save its most loaded body from being crushed. A ball gets as much for a curve. */
const MOST_FOR_ONE = 4;

/** The scales of a step. Stiffness follows the substep rate, so each demand is a ω². `plain` is that of the least substeps. */
class Scales {
  plain = 0;
  stillStride = 0;
  /** The exact solver has fallen back, and wants rigid contacts wherever they can be had. */
  rigid = false;
}

const scales = new Scales();

/** The direct solver takes islands of up to so many bodies, with up to so many closed loops of constraints. */
const MOST_BODIES = 2048;
const MOST_LOOPS = 100;
/** Iteration would let the limbs of a heap of figures part and pass through each other, and a truss bend like rubber. */
const MOST_LOOPS_WITH_JOINTS = 400;
/**
 * What it costs for contacts, as a multiple of the substeps: in a heap, and among a few. For what was built at rest it is
 * four, but the island then has no sag to settle into, and sleeps in half the time.
 */
const [HEAP_COST, SMALL_COST, RESTING_COST] = [12, 6, 2];

/** A mesh of rods with under two for each knot is not rigid (Maxwell, 1864). It has no form to keep, so iteration will do. */
const isCloth = ({ joints, rods, bodies }: Island, easing: number): boolean =>
  joints > bodies && 2 * joints - rods < 2 * easing * bodies;
const isUneven = ({ heaviest, lightest }: Island): boolean => heaviest > UNEVEN * lightest;
const isTumbling = ({ strides, sizes }: Island): boolean => strides > TUMBLING * sizes;
const isStill = ({ strides, sizes }: Island): boolean => strides <= scales.stillStride * sizes;
/** Whether it was set down at rest, as a wall is, or has come to rest in the direct solver. Its loads are then not iteration's to find. */
const isBuilt = (island: Island): boolean => (island.fresh || island.effort === DIRECT) && isStill(island);
const meanSize = ({ sizes, bodies }: Island): number => sizes / bodies;

function layersOf(island: Island): number {
  const { weight } = island;
  return weight > 0 ? Math.min(island.bodies, 1 + (island.highest - island.lowest) / (weight * meanSize(island))) : 1;
}

/** A column must not buckle, though its lightest body be lowest. One that is w bodies wide stands as one of 1/w^⅔ its height would. */
function demandToStand(island: Island, layers: number): number {
  if (!island.stands || isTumbling(island)) return 0;
  const width = island.bodies / layers;
  const weight = (island.weight * island.mass) / (island.bodies * island.lightest);
  return (BUCKLING_MARGIN * weight * layers * layers * layers) / (width * width * meanSize(island));
}

/** A constraint gives by its squeeze over ω², which must stay within the strains that are allowed. */
function demandToCarry(island: Island): number {
  const uneven = isUneven(island);
  // Bodies that meet in flight carry nothing for long.
  if (!island.grounded && !uneven && island.pushes === 0) return 0;
  // Nor is a blow a load: it counts only up to what the island's whole weight and pushes would do to its lightest body at rest.
  // In a heap that tumbles, the weight is that of its heaviest body.
  const heap = island.inner >= island.bodies && island.joints === 0 && isTumbling(island);
  const burden = ((heap && !uneven ? 1 : island.bodies) * island.heaviest) / island.lightest;
  const load = island.weight * burden + island.pushes / island.lightest;
  const whole = island.hangs ? Number.POSITIVE_INFINITY : (2 * load) / meanSize(island);
  const mean = Math.min(island.squeezes / island.constraints, whole);
  return Math.max(mean / MEAN_STRAIN, Math.min(island.worstSqueeze, whole) / WORST_STRAIN);
}

/** A stack that waited for its squeeze to be measured would sink, and then be lifted again. So its weight is foreseen. */
function demandToBear(island: Island, layers: number): number {
  if (!island.stands) return 0;
  const carried = Math.min(island.mass, (layers + 1) * island.heaviest) - island.lightest;
  // Two slabs that meet at their edges give as a point of a quarter of the mass.
  return (4 * island.weight * carried) / (island.lightest * island.smallest * WORST_STRAIN);
}

/**
 * A body of height h on a foot of width w tips at a slope of w/h. Its weight then rests on one edge, which gives as a point of a
 * quarter of the mass, and tilts it by 4g/ω²w.
 */
const demandToBalance = (island: Island): number =>
  isTumbling(island) ? 0 : (8 * island.weight * island.topHeaviness) / EARLY_TIPPING;

const [anchor, term] = [new Vec(), new Vec()];

function measureTopHeaviness(state: State, island: Island, body: int): void {
  const { bodies, pairs, contactLayout: layout } = state;
  if (island.constraints > FEW_CONSTRAINTS || bodies.reach[body] <= bodies.size[body]) return;
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
    if (pairs.pointCount[end >> 1] < 2) continue;
    loadRecorded(anchor, state, pointStart(state, end >> 1, 0) + layout.point.anchor);
    if (!(end & 1)) add(anchor, anchor, loadRecorded(term, state, recordStart(state, end >> 1) + layout.offset));
    const ratio = dot(anchor, island.gravity) / (island.weight * bodies.size[body] * bodies.size[body]);
    if (ratio > island.topHeaviness) island.topHeaviness = ratio;
  }
}

/** A taut chain shakes sideways, and the substep must follow that. */
const demandToHang = (island: Island): number =>
  island.hangs || isUneven(island) ? WHIP_MARGIN * island.worstWhip : 0;

/**
 * A hollow that turns a ball by δ in a substep takes δ² of its energy each time, and so δ for each radian.
 * With a substep of h that is `curving`·h, and ω is `CONTACT_STIFFNESS`/h.
 */
function demandToCurve(island: Island): number {
  const frequency = Math.min(
    (CONTACT_STIFFNESS * island.curving) / LOSS_IN_A_RADIAN,
    MOST_FOR_ONE * Math.sqrt(scales.plain),
  );
  return isTumbling(island) ? frequency * frequency : 0;
}

/** What even the largest island gets: it must not sag grossly, nor have a light body crushed. */
function leastDemand(island: Island, layers: number): number {
  const uneven = isUneven(island);
  const meanSqueeze = island.squeezes / island.constraints;
  // A pile that lands is squeezed for a while by more than it weighs, and would sink when the extra substeps went.
  const pushed = (island.pushes / island.mass) * Math.sqrt(island.bodies);
  const weight = uneven ? meanSqueeze : (island.weight * layers + pushed) / meanSize(island);
  const thinness = island.sizes / (island.sizes + 2 * island.reaches);
  const crushing = uneven
    ? Math.min(island.worstSqueeze / DEEP_OVERLAP, MOST_FOR_ONE * MOST_FOR_ONE * scales.plain)
    : 0;
  return Math.max((Math.min(meanSqueeze, weight) * thinness) / GROSS_STRAIN, crushing);
}

function chooseEffort(island: Island): int {
  const { bodies, constraints } = island;
  const layers = layersOf(island);
  const easing = island.effort === DIRECT ? EASING : 1;
  const few = easing * constraints <= FEW_CONSTRAINTS;
  const built = isBuilt(island);
  const demand = Math.max(
    demandToStand(island, layers),
    demandToCarry(island),
    demandToBalance(island),
    demandToHang(island),
    demandToCurve(island),
    built ? demandToBear(island, layers) : 0,
  );
  const wanted = Math.sqrt(demand / scales.plain);
  const jointed = 2 * island.joints > bodies && !isCloth(island, easing);
  const mostLoops = jointed ? MOST_LOOPS_WITH_JOINTS : MOST_LOOPS;
  const sparse = bodies <= MOST_BODIES && easing * (island.inner - bodies + 1) <= mostLoops;
  const burdened = few && island.stands && isUneven(island);
  const cost = built ? RESTING_COST : constraints <= MOST_LENT ? SMALL_COST : HEAP_COST;
  const worthwhile = scales.rigid || island.balancing || burdened || wanted > easing * cost;
  island.baffled &&= bodies > HEAP && !island.balancing && !isStill(island);
  if (island.intricate) return DIRECT;
  if (sparse && (island.joints > 0 || (worthwhile && !island.baffled))) return DIRECT;

  const needed = Math.sqrt(leastDemand(island, layers) / scales.plain);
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

/** The direct solver's forces may be those of a blow or a wedge, which iteration would give again in each substep. */
function forgetForces(state: State, body: int): void {
  const { bodies, pairs, joints, parts, contacts, contactLayout } = state;
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end])
    if (pairs.pointCount[end >> 1] > 0) contacts.record[recordStart(state, end >> 1) + contactLayout.blow] = 1;
  for (let end = bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end])
    for (let part = joints.firstPart[end >> 1]; part !== NONE; part = parts.next[part])
      parts.force.fill(0, 3 * part, 3 * part + 3);
}

/** Sets each awake dynamic body's `effort`, and returns a bit for each effort that there is. */
export function chooseEfforts(state: State, { work, stepContext }: Workspace, islands: Islands): int {
  const { awakeBodies, bodyPlaceOf } = work;
  const frequency = (CONTACT_STIFFNESS * state.settings.substeps) / stepContext.pace;
  scales.plain = frequency * frequency;
  scales.stillStride = SLEEP_SPEED * state.dt;
  scales.rigid = islands.rigid;
  for (let i = 1; i <= awakeBodies[0]; i++)
    measureTopHeaviness(state, islands.all[bodyPlaceOf[awakeBodies[i]]], awakeBodies[i]);
  let greatestLevel: int = 0;
  for (let i = 0; i < islands.count; i++) {
    const island = islands.all[i];
    island.unplanned ||= islands.due || islands.inField;
    if (island.unplanned) island.effort = island.constraints === 0 ? 0 : chooseEffort(island);
    if (island.effort !== DIRECT && island.effort > greatestLevel) greatestLevel = island.effort;
  }

  const { effort, planned, crowd, type } = state.bodies;
  let efforts: int = 0;
  for (let i = 1; i <= awakeBodies[0]; i++) {
    const body = awakeBodies[i];
    if (type[body] !== DYNAMIC) continue;
    const island = islands.all[bodyPlaceOf[body]];
    if (island.unplanned) {
      if (effort[body] === DIRECT && island.effort !== DIRECT) forgetForces(state, body);
      // A field sees all bodies at one stage, so they must then keep in step.
      effort[body] = islands.inField && island.effort !== DIRECT ? greatestLevel : island.effort;
      crowd[body] = island.constraints;
      planned[body] = (island.baffled ? planned[body] & BAFFLED : 0) | +(island.constraints > 0);
    }
    efforts |= 1 << effort[body];
  }
  return efforts;
}
