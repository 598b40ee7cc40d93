import { vehicleAt } from '../../edits/vehicles/suspension.ts';
import type { ChassisSpec, VehicleSpec } from '../../state/specs.ts';
import { NONE } from '../../state/table.ts';
import type { BodyLink } from '../link.ts';
import type { Spatial } from './spatial.ts';

/** What stands behind the handles of a vehicle and its wheels. */
export class VehicleLink {
  readonly chassis: BodyLink<Spatial>;
  readonly id: number;
  /** After a rollback, another vehicle has been given its id. */
  replaced = false;
  /** Where its wheels last were in their table. */
  private first = 0;

  constructor(chassis: BodyLink<Spatial>, id: number) {
    this.chassis = chassis;
    this.id = id;
  }

  get removed(): boolean {
    const { core, row } = this.chassis;
    return this.replaced || row === NONE || vehicleAt(core.state, row)?.id !== this.id;
  }

  get spec(): VehicleSpec {
    if (this.removed) throw new TypeError(`Vehicle ${this.id} was removed from its world.`);
    return vehicleAt(this.chassis.core.state, this.chassis.row) as VehicleSpec;
  }

  set spec(vehicle: VehicleSpec | undefined) {
    const { spec } = this.chassis.core.state.bodies;
    const { vehicle: _, ...rest }: ChassisSpec = spec[this.chassis.row];
    spec[this.chassis.row] = vehicle ? ({ ...rest, vehicle } as ChassisSpec) : rest;
  }

  /** A wheel's row, or an error if it has none. */
  rowOf(index: number): number {
    const { body } = this.chassis.core.state.wheels;
    const { row } = this.chassis;
    const last = this.first + this.spec.wheels.length - 1;
    if (body[this.first] !== row || body[last] !== row) this.first = body.indexOf(row);
    return this.first + index;
  }

  /** Changes it now, or after the step if a field asks for it. */
  edit(change: () => void): void {
    this.rowOf(0);
    this.chassis.edit(() => this.removed || change());
  }
}
