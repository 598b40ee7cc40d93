import { suspensionAt } from '../../edits/vehicles/suspension.ts';
import { Y_AXIS } from '../../math/axes.ts';
import { multiply, rotate, turnAbout } from '../../math/quat.ts';
import { add, addScaled, toVec, Vec } from '../../math/vec.ts';
import { wake } from '../../state/sleep.ts';
import type { WheelSpec } from '../../state/specs.ts';
import type { Wheels } from '../../state/wheels.ts';
import { renderPose } from '../bodies/render-poses.ts';
import { type Body, frozenRotation } from './spatial.ts';
import type { Rotation, Vector } from './types.ts';
import { WHEEL_CONTROLS, wheelSpec } from './vehicle-definitions.ts';
import type { VehicleLink } from './vehicle-link.ts';

/** A wheel of a vehicle. Assigning another value wakes the chassis. Its readings are those of the last step. */
export class Wheel {
  readonly #link: VehicleLink;
  readonly #index: number;

  /** @internal */
  constructor(link: VehicleLink, index: number) {
    this.#link = link;
    this.#index = index;
  }

  get #wheels(): Wheels {
    return this.#link.chassis.core.state.wheels;
  }

  get #row(): number {
    return this.#link.rowOf(this.#index);
  }

  get #spec(): WheelSpec {
    return this.#link.spec.wheels[this.#index];
  }

  #control(key: keyof typeof WHEEL_CONTROLS, value: number): void {
    const checked = WHEEL_CONTROLS[key](value, `wheel.${key}`);
    const { chassis } = this.#link;
    if (this.#wheels[key][this.#row] === checked && !chassis.core.solving) return;
    this.#link.edit(() => {
      this.#wheels[key][this.#row] = checked;
      wake(chassis.core.state, chassis.row);
    });
  }

  #revise(change: object): void {
    const link = this.#link;
    const revised = (): WheelSpec => wheelSpec({ ...this.#spec, ...change }, 'wheel');
    revised();
    link.edit(() => {
      const wheels = Object.freeze(link.spec.wheels.map((wheel, i) => (i === this.#index ? revised() : wheel)));
      link.spec = Object.freeze({ ...link.spec, wheels });
      wake(link.chassis.core.state, link.chassis.row);
    });
  }

  /** In radians, positive to the left. */
  get steer(): number {
    return this.#wheels.steer[this.#row];
  }
  set steer(value: number) {
    this.#control('steer', value);
  }

  /** What drives it, in N·m, positive forwards. It gives way once the wheel spins well ahead of the road. */
  get torque(): number {
    return this.#wheels.torque[this.#row];
  }
  set torque(value: number) {
    this.#control('torque', value);
  }

  /** The most that the brake holds it with, in N·m. */
  get brake(): number {
    return this.#wheels.brake[this.#row];
  }
  set brake(value: number) {
    this.#control('brake', value);
  }

  /** In rad/s, positive when it rolls forwards. */
  get spin(): number {
    return this.#wheels.spin[this.#row];
  }
  set spin(value: number) {
    this.#control('spin', value);
  }

  /** Of its hub in the chassis's frame, with the spring unloaded, in metres. */
  get position(): Vector {
    return this.#spec.position;
  }
  set position(value: Vector) {
    this.#revise({ position: value });
  }

  /** In metres. */
  get radius(): number {
    return this.#spec.radius;
  }
  set radius(value: number) {
    this.#revise({ radius: value });
  }

  /** In metres. */
  get width(): number {
    return this.#spec.width;
  }
  set width(value: number) {
    this.#revise({ width: value });
  }

  /** How far the hub can rise, in metres. */
  get travel(): number {
    return this.#spec.travel;
  }
  set travel(value: number) {
    this.#revise({ travel: value });
  }

  /** Of its spring, in hertz, for its share of the chassis's mass. */
  get frequency(): number {
    return this.#spec.frequency;
  }
  set frequency(value: number) {
    this.#revise({ frequency: value });
  }

  /** 1 is critical damping. */
  get dampingRatio(): number {
    return this.#spec.dampingRatio;
  }
  set dampingRatio(value: number) {
    this.#revise({ dampingRatio: value });
  }

  /** Along the wheel, times the ground's friction coefficient. */
  get grip(): number {
    return this.#spec.grip;
  }
  set grip(value: number) {
    this.#revise({ grip: value });
  }

  /** Across the wheel, times the ground's friction coefficient. */
  get sideGrip(): number {
    return this.#spec.sideGrip;
  }
  set sideGrip(value: number) {
    this.#revise({ sideGrip: value });
  }

  /** Whether it touches the ground. */
  get grounded(): boolean {
    return this.ground !== null;
  }

  /** The body that it stands on, or null. */
  get ground(): Body | null {
    return this.#link.chassis.core.bodies.links.get(this.#wheels.ground[this.#row])?.handle ?? null;
  }

  /** The force with which it presses on the ground, in newtons. */
  get load(): number {
    return this.#wheels.load[this.#row];
  }

  /** How fast its tread slides over the ground, in m/s. It is 0 in the air. */
  get slip(): number {
    return this.#wheels.slip[this.#row];
  }

  /** Of its hub in the world, in metres, between the last two steps of `advance`. */
  get renderPosition(): Vector {
    const [{ compression, rise }, row] = [this.#wheels, this.#row];
    const { core, row: chassis } = this.#link.chassis;
    const { position, rotation } = renderPose(core, chassis);
    const hub = addScaled(new Vec(), toVec(this.position), Y_AXIS, compression[row] - (1 - core.blend) * rise[row]);
    return core.conversions.fromVector(add(hub, position, rotate(hub, hub, rotation)));
  }

  /** The chassis's `renderRotation`, steered and rolled. Model the wheel as it sits in the chassis's frame. */
  get renderRotation(): Rotation {
    const [{ steer, angle, spin }, row] = [this.#wheels, this.#row];
    const { core, row: chassis } = this.#link.chassis;
    const rolled = angle[row] - (1 - core.blend) * core.state.dt * spin[row];
    const turn = turnAbout(suspensionAt(core.state, chassis).right, -rolled);
    multiply(turn, turnAbout(Y_AXIS, steer[row]), turn);
    return frozenRotation(multiply(turn, renderPose(core, chassis).rotation, turn));
  }
}
