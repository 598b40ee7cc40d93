/** What follows from a vehicle's spec and the mass of its chassis. */

import type { WheelSize } from '../../collision/wheels/wheel-frame.ts';
import { Y_AXIS } from '../../math/axes.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { cos, sin } from '../../math/trig.ts';
import {
  addScaled,
  copy,
  cross,
  dot,
  loaded,
  normalize,
  scale,
  subtract,
  toVec,
  Vec,
  type XYZ,
} from '../../math/vec.ts';
import type { ChassisSpec, VehicleSpec } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import type { Wheels } from '../../state/wheels.ts';

/** Of an even share. A wheel that statics would leave with less is still sprung for this much. */
const LEAST_SHARE = 0.1;

/** A wheel on its chassis. */
export class Mount implements WheelSize {
  /** From the centre of mass. */
  readonly hub = new Vec();
  /** What it carries. */
  mass = REAL_ZERO;
  radius = REAL_ZERO;
  width = REAL_ZERO;
  travel = REAL_ZERO;
  frequency = REAL_ZERO;
  dampingRatio = REAL_ZERO;
  grip = REAL_ZERO;
  sideGrip = REAL_ZERO;
  /** The angle to which it was last steered, and the way that it then points. */
  steer = Number.NaN;
  readonly heading = new Vec();
}

/** In rad/s: its spring's, up to what a step can follow. */
export const springFrequency = ({ frequency }: Mount, dt: number): number => Math.min(2 * Math.PI * frequency, 1 / dt);

/** A mount's numbers, in the order in which they are packed. Its heading is level. */
export const MOUNT_FIELDS = [
  ...['hub.x', 'hub.y', 'hub.z', 'mass', 'radius', 'width', 'travel', 'frequency', 'dampingRatio', 'grip', 'sideGrip'],
  ...['steer', 'heading.x', 'heading.z'],
];
export const MOUNT_RECORD = MOUNT_FIELDS.length;

export interface Suspension {
  readonly vehicle: VehicleSpec;
  /** In the chassis's frame. */
  readonly forward: XYZ;
  readonly right: XYZ;
  readonly mounts: readonly Mount[];
  /** A box that holds the wheels however they ride and steer, from the centre of mass. */
  readonly middle: XYZ;
  readonly half: XYZ;
}

export const vehicleAt = ({ bodies }: State, body: number): VehicleSpec | undefined =>
  (bodies.spec[body] as ChassisSpec).vehicle;

/** The most even shares of the weight that balance it. Springs that are sized for them sag alike, so it rides level. */
function sharesOf(hubs: readonly XYZ[]): number[] {
  const mean = (of: (hub: XYZ) => number): number => hubs.reduce((total, hub) => total + of(hub), 0) / hubs.length;
  const [x, z] = [mean((hub) => hub.x), mean((hub) => hub.z)];
  const spread = mean((hub) => (hub.x - x) * (hub.x - x) + (hub.z - z) * (hub.z - z));
  // Wheels in a line balance it only along that line.
  const slack = 1e-6 * spread || 1;
  const xx = mean((hub) => (hub.x - x) * (hub.x - x)) + slack;
  const zz = mean((hub) => (hub.z - z) * (hub.z - z)) + slack;
  const xz = mean((hub) => (hub.x - x) * (hub.z - z));
  const determinant = xx * zz - xz * xz;
  const [alongX, alongZ] = [(xz * z - zz * x) / determinant, (xz * x - xx * z) / determinant];
  return hubs.map((hub) => Math.max(1 + alongX * (hub.x - x) + alongZ * (hub.z - z), LEAST_SHARE) / hubs.length);
}

function boxRound(mounts: readonly Mount[]): Pick<Suspension, 'middle' | 'half'> {
  const [middle, half] = [new Vec(), new Vec()];
  for (const axis of ['x', 'y', 'z'] as const) {
    const ends = mounts.flatMap(({ hub, radius, width, travel }) => {
      const reach = axis === 'y' ? radius : Math.sqrt(radius * radius + (width * width) / 4);
      return [hub[axis] - reach, hub[axis] + (axis === 'y' ? travel : reach)];
    });
    middle[axis] = (Math.max(...ends) + Math.min(...ends)) / 2;
    half[axis] = (Math.max(...ends) - Math.min(...ends)) / 2;
  }
  return { middle, half };
}

export function steer(mount: Mount, { forward, right }: Suspension, wheels: Wheels, row: number): void {
  mount.steer = wheels.steer[row] + 0;
  addScaled(mount.heading, scale(mount.heading, forward, cos(mount.steer)), right, -sin(mount.steer));
}

/** Any change of mass replaces a body's spec. */
const suspensions = new WeakMap<ChassisSpec, Suspension>();

export const suspensionAt = (state: State, body: number): Suspension =>
  suspensions.get(state.bodies.spec[body]) ?? deriveSuspension(state, body);

function deriveSuspension(state: State, body: number): Suspension {
  const { spec, localCenter, mass } = state.bodies;
  const vehicle = vehicleAt(state, body) as VehicleSpec;
  const given = toVec(vehicle.forward);
  const forward = normalize(given, addScaled(given, given, Y_AXIS, -dot(given, Y_AXIS)));
  const hubs = vehicle.wheels.map(({ position }) => subtract(new Vec(), toVec(position), loaded(localCenter, body)));
  const mounts = sharesOf(hubs).map((share, i) => {
    const { position, ...numbers } = vehicle.wheels[i];
    const mount = Object.assign(new Mount(), numbers, { mass: share * mass[body] });
    copy(mount.hub, hubs[i]);
    return mount;
  });
  const suspension = { vehicle, forward, right: cross(new Vec(), forward, Y_AXIS), mounts, ...boxRound(mounts) };
  suspensions.set(spec[body], suspension);
  return suspension;
}
