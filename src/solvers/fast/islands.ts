/** Finds the islands, which are the dynamic bodies that constraints join, and how many substeps each needs. */
import { IntList, withRoom } from '../../math/int-list.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import type { State } from '../../state/state.ts';
import { CONTACT_STIFFNESS, MEAN_STRAIN, STRAIN_BUDGET, WORST_STRAIN } from '../../state/tolerances.ts';

/** For each level of effort, the multiple of the world's `substeps` that it takes. */
export const SUBSTEP_MULTIPLES = [1, 1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];

/** An island comes down a level only when it needs this share of the level below, so that it does not flicker. */
const EASING = 0.7;

/**
 * A column of n bodies of size s buckles under its own weight when the contacts' ω² is below about 1.3·g·n³/s
 * (Greenhill, 1881). It sways for long until ω² is several times that.
 */
const BUCKLING_MARGIN = 6;

/** A taut chain is stable while the contacts' ω² is this many times that at which it shakes sideways. */
const WHIP_MARGIN = 4;

/** What is summed over an island, in the record of its root. */
const [
  BODIES,
  SIZES,
  LOWEST,
  HIGHEST,
  CONSTRAINTS,
  SQUEEZES,
  WORST_SQUEEZE,
  WORST_WHIP,
  ANCHORED,
  EFFORT,
  RESTLESS,
  TALLIES,
] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];

export class Islands {
  /** The awake pairs that have points. */
  readonly contacts = new IntList();
  /** A bit for each level of effort that some island has. */
  efforts = 0;
  /** By body row. After `groupIslands`, an awake body's island, named by its lowest row. */
  root: Int32Array = new Int32Array(0);
  /** By body row: the island's index among the tallies. */
  index: Int32Array = new Int32Array(0);
  tallies: Float64Array = new Float64Array(0);
  count = 0;

  find(body: number): number {
    const { root } = this;
    let at = body;
    while (root[at] !== at) {
      root[at] = root[root[at]];
      at = root[at];
    }
    return at;
  }

  /** Only dynamic bodies carry an island further. */
  join(type: Uint8Array, a: number, b: number): void {
    if (type[a] !== DYNAMIC || type[b] !== DYNAMIC) return;
    const rootA = this.find(a);
    const rootB = this.find(b);
    if (rootA < rootB) this.root[rootB] = rootA;
    else this.root[rootA] = rootB;
  }

  /** Where the tallies of an awake body's island start. */
  of(body: number): number {
    return TALLIES * this.index[body];
  }

  /** Whether something that is not dynamic holds it. */
  isAnchored(body: number): boolean {
    return this.tallies[this.of(body) + ANCHORED] > 0;
  }

  keepAwake(body: number): void {
    this.tallies[this.of(body) + RESTLESS] = 1;
  }

  isKeptAwake(body: number): boolean {
    return this.tallies[this.of(body) + RESTLESS] > 0;
  }
}

export function groupIslands(state: State, islands: Islands): void {
  connect(state, islands);
  tallyBodies(state, islands);
  const { items, count } = islands.contacts;
  const { body, squeeze } = state.pairs;
  for (let i = 0; i < count; i++) tallyConstraint(state, islands, body, squeeze, items[i]);
  tallyJoints(state, islands);
  chooseEfforts(state, islands);
}

function connect(state: State, islands: Islands): void {
  const { type, capacity } = state.bodies;
  const { pointCount, body } = state.pairs;
  const awake = state.awakeBodies.list();
  islands.root = withRoom(islands.root, capacity);
  islands.index = withRoom(islands.index, capacity);
  for (let i = 0; i < awake.count; i++) islands.root[awake.items[i]] = awake.items[i];

  const { items, count } = state.awakePairs.list();
  islands.contacts.count = 0;
  for (let i = 0; i < count; i++) {
    const pair = items[i];
    if (pointCount[pair] === 0) continue;
    islands.contacts.push(pair);
    islands.join(type, body[2 * pair], body[2 * pair + 1]);
  }
  const joints = state.awakeJoints.list();
  const ends = state.joints.body;
  for (let i = 0; i < joints.count; i++) islands.join(type, ends[2 * joints.items[i]], ends[2 * joints.items[i] + 1]);
}

function tallyJoints(state: State, islands: Islands): void {
  const { body, squeeze, whip } = state.joints;
  const { items, count } = state.awakeJoints.list();
  const { tallies } = islands;
  for (let i = 0; i < count; i++) {
    const at = tallyConstraint(state, islands, body, squeeze, items[i]);
    if (whip[items[i]] > tallies[at + WORST_WHIP]) tallies[at + WORST_WHIP] = whip[items[i]];
  }
}

function tallyBodies(state: State, islands: Islands): void {
  const { center, size, effort } = state.bodies;
  const { x, y, z } = state.gravity;
  const { items, count } = state.awakeBodies.list();
  const { root, index } = islands;
  islands.tallies = withRoom(islands.tallies, TALLIES * count);
  const { tallies } = islands;
  let islandCount = 0;
  for (let i = 0; i < count; i++) {
    const body = items[i];
    // A body's parent has a lower row, so it has been seen and points at the root.
    const top = root[root[body]];
    root[body] = top;
    index[body] = top === body ? islandCount++ : index[top];
    const at = TALLIES * index[body];
    const potential = -(x * center[3 * body] + y * center[3 * body + 1] + z * center[3 * body + 2]);
    if (top === body) {
      for (let k = 0; k < TALLIES; k++) tallies[at + k] = 0;
      tallies[at + LOWEST] = potential;
      tallies[at + HIGHEST] = potential;
    }
    tallies[at + BODIES]++;
    tallies[at + SIZES] += size[body];
    if (potential < tallies[at + LOWEST]) tallies[at + LOWEST] = potential;
    if (potential > tallies[at + HIGHEST]) tallies[at + HIGHEST] = potential;
    if (effort[body] > tallies[at + EFFORT]) tallies[at + EFFORT] = effort[body];
  }
  islands.count = islandCount;
}

/** Returns where its island's tallies start. */
function tallyConstraint(state: State, islands: Islands, ends: Int32Array, squeeze: Float32Array, row: number): number {
  const { type, quietTime } = state.bodies;
  const { tallies } = islands;
  const end = type[ends[2 * row + 1]] === DYNAMIC ? 2 * row + 1 : 2 * row;
  const at = islands.of(ends[end]);
  tallies[at + CONSTRAINTS]++;
  tallies[at + SQUEEZES] += squeeze[row];
  if (squeeze[row] > tallies[at + WORST_SQUEEZE]) tallies[at + WORST_SQUEEZE] = squeeze[row];
  if (type[ends[end ^ 1]] === DYNAMIC) return at;
  tallies[at + ANCHORED] = 1;
  // What a moving kinematic body touches stays awake.
  if (state.awakeBodies.has(ends[end ^ 1])) quietTime[ends[end]] = 0;
  return at;
}

/** Stiffness follows the substep rate, so each need is for a ω², and the multiple is the root of its ratio to the plain one. */
function chooseEfforts(state: State, islands: Islands): void {
  const { tallies } = islands;
  const { x, y, z } = state.gravity;
  const gravity = Math.sqrt(x * x + y * y + z * z);
  const frequency = (CONTACT_STIFFNESS * state.settings.substeps) / state.dt;
  const plain = frequency * frequency;
  const last = SUBSTEP_MULTIPLES.length - 1;
  let greatest = 0;
  for (let at = 0; at < TALLIES * islands.count; at += TALLIES) {
    const constraints = tallies[at + CONSTRAINTS];
    const affordable = STRAIN_BUDGET / constraints;
    const size = tallies[at + SIZES] / tallies[at + BODIES];
    const layers = gravity > 0 ? 1 + (tallies[at + HIGHEST] - tallies[at + LOWEST]) / (gravity * size) : 1;
    const columns = Math.max(1, tallies[at + BODIES] / layers);
    const storeys = Math.min(layers, tallies[at + BODIES]);
    const standing =
      (tallies[at + ANCHORED] * BUCKLING_MARGIN * gravity * storeys * storeys * storeys) / (size * columns * columns);
    const local = Math.min(
      Math.max(standing, WHIP_MARGIN * tallies[at + WORST_WHIP], tallies[at + WORST_SQUEEZE] / WORST_STRAIN),
      affordable * affordable * plain,
    );
    const need =
      constraints === 0 ? 0 : Math.sqrt(Math.max(local, tallies[at + SQUEEZES] / (constraints * MEAN_STRAIN)) / plain);
    let effort = constraints === 0 ? 0 : tallies[at + EFFORT];
    while (effort > 0 && need < EASING * SUBSTEP_MULTIPLES[effort - 1]) effort--;
    while (effort < last && need > SUBSTEP_MULTIPLES[effort]) effort++;
    tallies[at + EFFORT] = effort;
    greatest = Math.max(greatest, effort);
  }

  const { effort, type } = state.bodies;
  const { items, count } = state.awakeBodies.list();
  islands.efforts = 0;
  for (let i = 0; i < count; i++) {
    const body = items[i];
    if (type[body] !== DYNAMIC) continue;
    // A field sees all bodies at one stage, so they must then keep in step.
    effort[body] = state.fields ? greatest : tallies[islands.of(body) + EFFORT];
    islands.efforts |= 1 << effort[body];
  }
}
