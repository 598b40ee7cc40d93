import { sealed } from '../link.ts';
import type { Body } from './spatial.ts';
import type { Vector } from './types.ts';
import type { VehicleLink } from './vehicle-link.ts';
import type { VehicleData } from './vehicle-types.ts';
import { Wheel } from './wheel.ts';

/** @internal The link behind a vehicle, or null for any other value. */
export let vehicleLinkOf: (value: unknown) => VehicleLink | null;

/** A chassis on sprung wheels, as `world.addVehicle` returns it. */
export class Vehicle {
  readonly #link: VehicleLink;
  readonly #wheels: readonly Wheel[];

  static {
    vehicleLinkOf = (value) => (typeof value === 'object' && value !== null && #link in value ? value.#link : null);
  }

  /** @internal */
  constructor(link: VehicleLink) {
    this.#link = link;
    this.#wheels = Object.freeze(link.spec.wheels.map((_, index) => sealed(new Wheel(link, index))));
  }

  /** The body that rides on the wheels. */
  get chassis(): Body {
    return this.#link.chassis.handle;
  }

  /** In the order in which they were given. */
  get wheels(): readonly Wheel[] {
    return this.#wheels;
  }

  /** In the chassis's frame, whose +y is up. */
  get forward(): Vector {
    return this.#link.spec.forward;
  }

  /** Whether it, or its chassis, has been removed from the world. */
  get removed(): boolean {
    return this.#link.removed;
  }

  /** What `addVehicle` takes, beside `chassis`, to make it again as it is now. */
  get definition(): VehicleData {
    const { forward, wheels } = this.#link.spec;
    const defined = this.#wheels.map(({ steer, torque, brake, spin }, i) =>
      Object.freeze({ ...wheels[i], steer, torque, brake, spin }),
    );
    return Object.freeze({ forward, wheels: Object.freeze(defined) });
  }
}
