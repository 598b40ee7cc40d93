/** The vehicles of one world. */
import type { Loads } from '../../edits/loads.ts';
import { Bearings } from '../../edits/vehicles/bearings.ts';
import { loadVehicles } from '../../edits/vehicles/drive.ts';
import { MountCache } from '../../edits/vehicles/mount-cache.ts';
import { suspensionAt, vehicleAt } from '../../edits/vehicles/suspension.ts';
import { loadedQuat, rotate } from '../../math/quat.ts';
import { dot, loaded, Vec } from '../../math/vec.ts';
import { wake } from '../../state/sleep.ts';
import type { VehicleSpec } from '../../state/specs.ts';
import { addOwnedRows, removeOwnedRows } from '../../state/table.ts';
import { type BodyLink, sealed } from '../link.ts';
import type { Core, Vehicles } from '../world/core.ts';
import { refuseWhileSolving } from '../world/stepping.ts';
import type { Spatial } from './spatial.ts';
import { Vehicle, vehicleLinkOf } from './vehicle.ts';
import { vehicleDefinition, vehicleSpec } from './vehicle-definitions.ts';
import { VehicleLink } from './vehicle-link.ts';

/** A wheel's width, of its radius. */
const DEFAULT_WIDTH = 0.6;
/** In metres. */
const DEFAULT_TRAVEL = 0.3;
const DEFAULT_WHEEL = { frequency: 1.5, dampingRatio: 0.5, grip: 1, sideGrip: 1 };

export class VehicleRegistry implements Vehicles {
  private readonly mounts = new MountCache();
  private readonly bearings = new Bearings();
  readonly checkSpec = vehicleSpec;
  private readonly core: Core<Spatial>;
  /** For each chassis, by id: those that a snapshot may bring back. */
  private readonly handles = new WeakMap<BodyLink<Spatial>, Map<number, Vehicle>>();

  constructor(core: Core<Spatial>) {
    this.core = core;
  }

  add(definition: unknown): Vehicle {
    const { core } = this;
    const { state } = core;
    const { chassis: body, forward = { x: 0, y: 0, z: -1 }, wheels } = vehicleDefinition(definition, 'vehicle');
    const chassis = core.bodies.liveLink(body, 'vehicle.chassis');
    refuseWhileSolving(core, 'addVehicle');
    const { type = 'dynamic' } = state.bodies.spec[chassis.row];
    if (type !== 'dynamic')
      throw new RangeError(`vehicle.chassis must be a dynamic body, but ${chassis.label} is ${type}.`);
    if (vehicleAt(state, chassis.row))
      throw new RangeError(
        `vehicle.chassis must have no wheels yet, but ${chassis.label} has. Remove that vehicle first.`,
      );
    const travel = DEFAULT_TRAVEL * state.settings.unitsPerMeter;
    const specs = wheels.map(({ steer, torque, brake, spin, ...given }) => ({
      width: DEFAULT_WIDTH * given.radius,
      travel,
      ...DEFAULT_WHEEL,
      ...given,
    }));
    const spec = vehicleSpec({ id: state.nextId, forward, wheels: specs }, 'vehicle');
    const link = new VehicleLink(chassis, core.takeId());
    link.spec = spec;
    const first = addOwnedRows(state.wheels, chassis.row, wheels.length);
    const ahead = rotate(
      new Vec(),
      suspensionAt(state, chassis.row).forward,
      loadedQuat(state.bodies.rotation, chassis.row),
    );
    const speed = dot(ahead, loaded(state.bodies.velocity, chassis.row));
    wheels.forEach(({ radius, steer = 0, torque = 0, brake = 0, spin = speed / radius + 0 }, i) => {
      state.wheels.steer[first + i] = steer;
      state.wheels.torque[first + i] = torque;
      state.wheels.brake[first + i] = brake;
      state.wheels.spin[first + i] = spin;
    });
    wake(state, chassis.row);
    return this.enter(link);
  }

  private enter(link: VehicleLink): Vehicle {
    const known = this.handles.get(link.chassis) ?? new Map<number, Vehicle>();
    const former = vehicleLinkOf(known.get(link.id));
    if (former) former.replaced = true;
    const handle = sealed(new Vehicle(link));
    this.handles.set(link.chassis, known.set(link.id, handle));
    return handle;
  }

  list(): readonly Vehicle[] {
    const { state, bodies } = this.core;
    const rows = new Set(state.wheels.body.subarray(0, state.wheels.count));
    return Object.freeze(
      Array.from(rows, (row) => {
        const [chassis, { id }] = [bodies.linkAt(row), vehicleAt(state, row) as VehicleSpec];
        return this.handles.get(chassis)?.get(id) ?? this.enter(new VehicleLink(chassis, id));
      }),
    );
  }

  remove(value: unknown): boolean {
    const link = vehicleLinkOf(value);
    if (!link) return false;
    const [{ core }, { chassis }] = [this, link];
    if (chassis.core !== core)
      throw new RangeError(`bodyOrJoint must be of this world, but Vehicle ${link.id} is in another.`);
    if (link.removed) return true;
    link.edit(() => {
      link.spec = undefined;
      removeOwnedRows(core.state.wheels, chassis.row);
      wake(core.state, chassis.row);
      if (!core.snapshots) this.handles.delete(chassis);
    });
    return true;
  }

  load(loads: Loads): void {
    loadVehicles(this.core.state, loads, this.mounts, this.bearings);
  }

  settle(): void {
    this.bearings.settle(this.core.state);
  }
}
