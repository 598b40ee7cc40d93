import { coreOf, WorldBase } from '../world/world.ts';
import { conversions } from './conversions.ts';
import { Body, type Spatial } from './spatial.ts';
import type { WorldOptions } from './types.ts';
import type { Vehicle } from './vehicle.ts';
import { VehicleRegistry } from './vehicle-registry.ts';
import type { VehicleDefinition } from './vehicle-types.ts';

/** A 3D world. It needs no set-up and no freeing. */
export class World extends WorldBase<Spatial, Vehicle> {
  readonly #vehicles: VehicleRegistry;

  /** An empty world. A bad option throws an error that names it. */
  constructor(options: WorldOptions = {}) {
    super(conversions, Body, options);
    const core = coreOf(this);
    core.vehicles = this.#vehicles = new VehicleRegistry(core);
  }

  /** In creation order. */
  get vehicles(): readonly Vehicle[] {
    return this.#vehicles.list();
  }

  /** Puts a dynamic body on sprung wheels. `remove` takes them off again. */
  addVehicle(definition: VehicleDefinition): Vehicle {
    return this.#vehicles.add(definition);
  }
}
