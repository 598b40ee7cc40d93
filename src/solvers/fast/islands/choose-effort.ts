/** Gives each island the direct solver, or as many substeps as it demands. */
import type { int } from '../../../math/int.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { CONTACT_STIFFNESS, FEW_CONSTRAINTS, SLEEP_SPEED, STRAIN_BUDGET } from '../../../state/tolerances.ts';
import { recordStart } from '../contacts/contact-record.ts';
import type { Workspace } from '../memory/workspace.ts';
import {
  fullDemand,
  isBuilt,
  isStill,
  isTumbling,
  isUneven,
  leastDemand,
  measureTopHeaviness,
  scales,
} from './demands.ts';
import { BAFFLED, DIRECT, EASING, HEAP, MOST_LENT, MULTIPLES } from './effort.ts';
import type { Island, Islands } from './islands.ts';

/** The direct solver takes islands of up to so many bodies, with up to so many closed loops of constraints. */
const MOST_BODIES = 2048;
const MOST_LOOPS = 100;
/** Where iteration would plainly fail: the limbs of a heap of figures would part, a truss bend like rubber, or a loaded wall fall. */
const MOST_LOOPS_IN_NEED = 400;
/**
 * What it costs for contacts, as a multiple of the usual substeps: in a heap, and among a few. For what was built at rest it is
 * four, but the island then has no sag to settle into, and sleeps in half the time.
 */
const [HEAP_COST, SMALL_COST, RESTING_COST] = [12, 6, 2];
const USUAL_SUBSTEPS = 4;

/** A mesh of rods with under two for each knot is not rigid (Maxwell, 1864). It has no form to keep, so iteration will do. */
const isCloth = ({ joints, rods, bodies }: Island, easing: number): boolean =>
  joints > bodies && 2 * joints - rods < 2 * easing * bodies;

/** The greatest multiple of the world's substeps that it may have for the asking. */
const affordableFor = ({ constraints }: Island): number => STRAIN_BUDGET / constraints;

/** For an island that would want this multiple of the substeps. */
function suitsDirectSolver(island: Island, wanted: number): boolean {
  const { bodies, constraints } = island;
  const easing = island.effort === DIRECT ? EASING : 1;
  const jointed = 2 * island.joints > bodies;
  const standing = (island.fresh || island.effort === DIRECT) && !isTumbling(island);
  const overloaded = standing && island.stands && isUneven(island) && wanted > easing * affordableFor(island);
  const mostLoops = (jointed ? !isCloth(island, easing) : overloaded) ? MOST_LOOPS_IN_NEED : MOST_LOOPS;
  if (bodies > MOST_BODIES || easing * (island.inner - bodies + 1) > mostLoops) return false;
  const burdened = easing * constraints <= FEW_CONSTRAINTS && island.stands && isUneven(island);
  const cost = isBuilt(island) ? RESTING_COST : constraints <= MOST_LENT ? SMALL_COST : HEAP_COST;
  const worthwhile = scales.rigid || island.balancing || burdened || wanted > easing * cost;
  return island.joints > 0 || (worthwhile && !island.baffled);
}

function chooseLevel(island: Island, wanted: number): int {
  const needed = Math.sqrt(leastDemand(island) / scales.plain);
  const affordable = affordableFor(island);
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

function chooseEffort(island: Island, substeps: number): int {
  const wanted = Math.sqrt(fullDemand(island) / scales.plain);
  island.baffled &&= island.bodies > HEAP && !island.balancing && !isStill(island);
  // A world that asks for more substeps must not lose the direct solver by that.
  if (island.intricate || suitsDirectSolver(island, wanted * Math.max(substeps / USUAL_SUBSTEPS, 1))) return DIRECT;
  // A cloth bears nothing until it snaps taut, and then it is too late to ask.
  return chooseLevel(island, isCloth(island, 1) ? Number.POSITIVE_INFINITY : wanted);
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

/** A net that is stretched when it is made stiffer would be a catapult. So its joints keep their stiffness at first. */
function stiffenSlowly({ bodies, joints }: State, body: int, ratio: number): void {
  for (let end = bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end])
    if (end & 1 || bodies.type[joints.body[end ^ 1]] !== DYNAMIC)
      joints.laxity[end >> 1] = Math.max((1 + joints.laxity[end >> 1]) * ratio * ratio - 1, 0);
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
    if (island.unplanned) island.effort = island.constraints === 0 ? 0 : chooseEffort(island, state.settings.substeps);
    if (island.effort !== DIRECT && island.effort > greatestLevel) greatestLevel = island.effort;
  }

  const { effort, planned, crowd, type } = state.bodies;
  let efforts: int = 0;
  for (let i = 1; i <= awakeBodies[0]; i++) {
    const body = awakeBodies[i];
    if (type[body] !== DYNAMIC) continue;
    const island = islands.all[bodyPlaceOf[body]];
    if (island.unplanned) {
      // A field sees all bodies at one stage, so they must then keep in step.
      const level = islands.inField && island.effort !== DIRECT ? greatestLevel : island.effort;
      if (level !== effort[body] && level !== DIRECT) {
        if (effort[body] === DIRECT) forgetForces(state, body);
        else if (planned[body] !== 0) stiffenSlowly(state, body, MULTIPLES[level] / MULTIPLES[effort[body]]);
      }
      effort[body] = level;
      crowd[body] = island.constraints;
      planned[body] = (island.baffled ? planned[body] & BAFFLED : 0) | +(island.constraints > 0);
    }
    efforts |= 1 << effort[body];
  }
  return efforts;
}
