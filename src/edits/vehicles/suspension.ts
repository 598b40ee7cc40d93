/** What follows from a vehicle's spec and the mass of its chassis. */
import { Y_AXIS } from '../../math/axes.ts';
import { addScaled, cross, dot, loaded, normalize, subtract, toVec, Vec, type XYZ } from '../../math/vec.ts';
import type { ChassisSpec, VehicleSpec } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';

/** Of an even share. A wheel that statics would leave with less is still sprung for this much. */
const LEAST_SHARE = 0.1;

export interface Suspension {
  readonly vehicle: VehicleSpec;
  /** In the chassis's frame. */
  readonly forward: XYZ;
  readonly right: XYZ;
  /** For each wheel: its hub from the centre of mass, and the mass that it carries. */
  readonly hubs: readonly XYZ[];
  readonly masses: readonly number[];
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

/** Any change of mass replaces a body's spec. */
const suspensions = new WeakMap<ChassisSpec, Suspension>();

export function suspensionAt(state: State, body: number): Suspension {
  const { spec, localCenter, mass } = state.bodies;
  const known = suspensions.get(spec[body]);
  if (known) return known;
  const vehicle = vehicleAt(state, body) as VehicleSpec;
  const given = toVec(vehicle.forward);
  const forward = normalize(given, addScaled(given, given, Y_AXIS, -dot(given, Y_AXIS)));
  const hubs = vehicle.wheels.map(({ position }) => subtract(new Vec(), toVec(position), loaded(localCenter, body)));
  const masses = sharesOf(hubs).map((share) => share * mass[body]);
  const suspension = { vehicle, forward, right: cross(new Vec(), forward, Y_AXIS), hubs, masses };
  suspensions.set(spec[body], suspension);
  return suspension;
}
