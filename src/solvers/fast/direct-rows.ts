/** The constraint rows of the working memory, as plain objects for the direct solver. */

import { IntList, withRoom } from '../../math/int-list.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { SPRING } from '../../state/joints.ts';
import { NO_FIELD, type RowDescription, type Source } from '../../state/kernel-library.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { PUSH_OUT_SPEED } from '../../state/tolerances.ts';
import { ALL_DIRECT } from './effort.ts';
import { LANES, UNIFORM, WASTE } from './layouts.ts';
import { CONTACT_SOFTNESS } from './softness.ts';
import type { Workspace } from './workspace.ts';

/** The numbers of a body's velocity in 3D. */
const MOST_FREEDOMS = 6;

/** A row keeps its speed between `low` and `high`, with a force of at most `limit` either way. */
export class DirectRow {
  description!: RowDescription;
  lane = 0;
  /** Where the velocities of A and B are among the floats, and whether the row can change them. */
  readonly movers = new Int32Array(2);
  readonly dynamic = new Uint8Array(2);
  /** For A and then B: the row's measure of each velocity, and what a unit force adds to it. */
  readonly measure = new Float64Array(2 * MOST_FREEDOMS);
  readonly effect = new Float64Array(2 * MOST_FREEDOMS);
  low = REAL_ZERO;
  high = REAL_ZERO;
  limit = REAL_ZERO;
  speed = REAL_ZERO;
  /** While it is being solved for: 1 if it is held at `low`, −1 if at `high`. Else 0. */
  side = 0;
}

const value = (floats: Float32Array, lane: number, source: Source): number =>
  source[1] === NO_FIELD ? source[0] : source[0] * floats[lane + LANES * source[1]];

export class DirectRows {
  private readonly pool: DirectRow[] = [];
  /** Indices into `pool`, with the rows of each body near each other. */
  private readonly order = new IntList();
  private readonly keys = new IntList();
  private readonly stack = new IntList();
  private rank: Int32Array = new Int32Array(0);
  private readonly byKey = (a: number, b: number): number => this.keys.items[b] - this.keys.items[a];

  get count(): number {
    return this.order.count;
  }

  at(index: number): DirectRow {
    return this.pool[this.order.items[index]];
  }

  /** Lists the rows that are to be solved directly, leaves of a tree before their branches. */
  list(state: State, workspace: Workspace): void {
    this.rankBodies(state, workspace);
    this.order.count = 0;
    this.keys.count = 0;
    for (let index = 0; index < workspace.activeCount; index++) {
      const batch = workspace.active[index];
      const { descriptions } = batch;
      if (workspace.pace.method !== ALL_DIRECT && descriptions[0]?.role !== 'part') continue;
      for (let lane = batch.from >> 2; lane < batch.to >> 2; lane = batch.laneAfter(lane)) {
        if (workspace.ints[lane + LANES * workspace.layouts.ends.readA] === WASTE) continue;
        for (let i = 0; i < descriptions.length; i++) this.add(workspace, lane, descriptions[i]);
      }
    }
    this.order.sort(this.byKey);
  }

  private add(workspace: Workspace, lane: number, description: RowDescription): void {
    const { ints, layouts } = workspace;
    const { order, keys, pool } = this;
    if (order.count === pool.length) pool.push(new DirectRow());
    const row = pool[order.count];
    row.description = description;
    row.lane = lane;
    let key = 0;
    for (let side = 0; side < 2; side++) {
      const mover = ints[lane + LANES * (layouts.ends.readA + side)] >> 2;
      row.movers[side] = mover + layouts.mover.velocity;
      row.dynamic[side] = +(ints[lane + LANES * (layouts.ends.writeA + side)] !== WASTE);
      key += row.dynamic[side] ? this.rank[workspace.slotAt(mover)] : 0;
    }
    order.push(order.count);
    keys.push(row.dynamic[0] && row.dynamic[1] ? key : 2 * key);
  }

  /** Numbers the slots in the order of a depth-first walk along the constraints. */
  private rankBodies({ bodies, pairs, joints }: State, workspace: Workspace): void {
    const { stack } = this;
    const { solvedBodies, slotOf } = workspace.work;
    const count = solvedBodies[0];
    this.rank = withRoom(this.rank, count + 1).fill(NONE, 0, count + 1);
    let next = 0;
    for (let slot = 1; slot <= count; slot++) {
      for (stack.push(solvedBodies[slot]); stack.count > 0; ) {
        const body = stack.items[--stack.count];
        if (bodies.inverseMass[body] === 0 || this.rank[slotOf[body]] !== NONE) continue;
        this.rank[slotOf[body]] = next++;
        for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
          if (pairs.pointCount[end >> 1] > 0 && workspace.pace.method === ALL_DIRECT) stack.push(pairs.body[end ^ 1]);
        }
        for (let end = bodies.firstJointEnd[body]; end !== NONE; end = joints.nextEnd[end])
          stack.push(joints.body[end ^ 1]);
      }
    }
  }
}

/** Reads a row's Jacobian from its bundle. */
export function readJacobian({ description, lane, measure, effect, dynamic }: DirectRow, floats: Float32Array): void {
  const { measure: measures, effect: effects, slides } = description;
  const freedoms = measures.length / 2;
  const dimensions = freedoms === MOST_FREEDOMS ? 3 : 2;
  for (let k = 0; k < 2 * freedoms; k++) {
    const side = k < freedoms ? 0 : 1;
    const slide = k - side * freedoms < dimensions ? value(floats, lane, slides[side]) : 1;
    measure[k] = value(floats, lane, measures[k]);
    effect[k] = dynamic[side] * slide * value(floats, lane, effects[k]);
  }
}

/** Reads the speeds that a row allows, and the force that it may use, as the kernel of this iteration would. */
export function readLaw(row: DirectRow, { floats, layouts }: Workspace, relaxing: boolean): void {
  const { lane } = row;
  const { role, numbers } = row.description;
  if (role === 'normal') {
    const closing = value(floats, lane, numbers[0]) * floats[UNIFORM.substepRate];
    const pushOutSpeed = PUSH_OUT_SPEED * Math.max(value(floats, lane, numbers[1]), floats[UNIFORM.meter]);
    row.low = -Math.max(closing, relaxing ? 0 : Math.max(closing * CONTACT_SOFTNESS.bias, -pushOutSpeed));
    row.high = Number.POSITIVE_INFINITY;
    row.limit =
      relaxing && closing > 0 && floats[lane + LANES * row.description.force] === 0 ? 0 : Number.POSITIVE_INFINITY;
  } else if (role === 'friction') {
    // Its target, its coefficient, the force of the row across it, and then each normal force with its arm.
    let pressure = 0;
    for (let k = 3; k < numbers.length; k += 2)
      pressure += value(floats, lane, numbers[k]) * value(floats, lane, numbers[k + 1]);
    const limit = value(floats, lane, numbers[1]) * pressure;
    const across = value(floats, lane, numbers[2]);
    row.low = row.high = value(floats, lane, numbers[0]);
    row.limit = Math.sqrt(Math.max(limit * limit - across * across, 0));
  } else {
    row.low = value(floats, lane, numbers[relaxing ? 2 : 0]);
    row.high = value(floats, lane, numbers[relaxing ? 3 : 1]);
    row.limit = floats[lane + LANES * layouts.part.law] === SPRING ? 0 : floats[lane + LANES * layouts.part.maxForce];
  }
}
