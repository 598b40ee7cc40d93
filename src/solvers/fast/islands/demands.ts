/** How stiff an island's constraints must be for its load and its form. */
import type { int } from '../../../math/int.ts';
import { add, dot, Vec } from '../../../math/vec.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import {
  CONTACT_STIFFNESS,
  DEEP_OVERLAP,
  FEW_CONSTRAINTS,
  GROSS_STRAIN,
  MEAN_STRAIN,
  UNEVEN,
  WORST_STRAIN,
} from '../../../state/tolerances.ts';
import { loadRecorded, pointStart, recordStart } from '../contacts/contact-record.ts';
import { DIRECT, TUMBLING } from './effort.ts';
import type { Island } from './islands.ts';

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

export const scales = new Scales();

export const isUneven = ({ heaviest, lightest }: Island): boolean => heaviest > UNEVEN * lightest;
export const isTumbling = ({ strides, sizes }: Island): boolean => strides > TUMBLING * sizes;
export const isStill = ({ strides, sizes }: Island): boolean => strides <= scales.stillStride * sizes;
/** Whether it was set down at rest, as a wall is, or has come to rest in the direct solver. Its loads are then not iteration's to find. */
export const isBuilt = (island: Island): boolean => (island.fresh || island.effort === DIRECT) && isStill(island);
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

export function measureTopHeaviness(state: State, island: Island, body: int): void {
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
export function leastDemand(island: Island): number {
  const layers = layersOf(island);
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

/** What it gets as far as that can be afforded. */
export function fullDemand(island: Island): number {
  const layers = layersOf(island);
  return Math.max(
    demandToStand(island, layers),
    demandToCarry(island),
    demandToBalance(island),
    demandToHang(island),
    demandToCurve(island),
    isBuilt(island) ? demandToBear(island, layers) : 0,
  );
}
