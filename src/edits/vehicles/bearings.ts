/** The wheels that are tied to dynamic bodies in a step. Afterwards each learns what its ties carried. */
import { REAL_ZERO } from '../../math/real.ts';
import { dot, load, Vec } from '../../math/vec.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { MOST_BEARERS } from '../../state/wheels.ts';
import { travelOf } from '../ties.ts';

/** One wheel on one dynamic body. */
export class Bearing {
  /** The wheel, and its footing's layer. */
  row = 0;
  layer = 0;
  /** The ties of its suspension, and of its tyre or `NONE`. */
  strut = NONE;
  tread = NONE;
  /** As those of its rows. */
  readonly normal = new Vec();
  readonly along = new Vec();
  slope = REAL_ZERO;
  /** How far the body raised the hub when the step began, and how far it can. */
  compression = REAL_ZERO;
  travel = REAL_ZERO;
  /** The force along the wheel that its spin has allowed for, and what a unit more takes from that spin. */
  forecast = REAL_ZERO;
  spinning = REAL_ZERO;
}

const force = new Vec();

/** A tie's force is that on the ground. */
function settle(state: State, bearing: Bearing): void {
  const { bodies, joints, wheels } = state;
  const { row, layer, strut, tread, normal, along, slope, forecast, spinning } = bearing;
  const ground = bodies.id[joints.body[2 * strut + 1]];
  const pressing = Math.max(-dot(load(force, joints.force, strut), normal), 0);
  const compression = Math.min(bearing.compression - travelOf(state, strut) / slope, bearing.travel);
  const rise = compression - wheels.compression[row];
  if (pressing > wheels.load[row] || (rise > 0 && wheels.ground[row] === 0)) wheels.ground[row] = ground;
  wheels.load[row] += pressing;
  wheels.bearer[MOST_BEARERS * row + layer] = ground;
  wheels.borne[MOST_BEARERS * row + layer] = pressing * slope;
  if (tread !== NONE) wheels.spin[row] += spinning * (forecast + dot(load(force, joints.force, tread), along));
  if (!(rise > 0)) return;
  wheels.rise[row] += rise;
  wheels.compression[row] = compression;
}

export class Bearings {
  /** The first `count` are in use. */
  private readonly all = [new Bearing()];
  private count = 0;

  clear(): void {
    this.count = 0;
  }

  add(): Bearing {
    if (this.count === this.all.length) this.all.push(new Bearing());
    return this.all[this.count++];
  }

  settle(state: State): void {
    for (let i = 0; i < this.count; i++) settle(state, this.all[i]);
  }
}
