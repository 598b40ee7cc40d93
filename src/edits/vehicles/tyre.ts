/**
 * One wheel through one step, by the implicit Euler method.
 *
 * A tyre is a spring and a damper between rim and road, whose deflection rolls out of it over a relaxation length
 * (Bernard and Clover, 1995). Standing, it holds without creeping; rolling, its force grows with its slip, ever more
 * slowly, up to the friction circle.
 */
import { REAL_ZERO } from '../../math/real.ts';

/** In rad/s: how the mass on a wheel would sway on its standing tyre. It is critically damped. */
const CARCASS_FREQUENCY = 50;
/** The force for each unit of slip over rolling speed, as a multiple of the load. Road tyres have 10 to 20. */
const SLIP_STIFFNESS = 15;
/** At the friction circle the slip is this much more than it would be at that stiffness. */
const KNEE = 1;
/** A wheel's inertia over its radius squared, as a share of the mass that it carries. */
const ROLLING_MASS = 0.005;
const ROUNDS_TO_CIRCLE = 4;

/** One of the two directions along the ground. */
class Direction {
  /** The speed of the rim's lowest point over the ground with no force this way, leaving out the wheel's spin. */
  speed = REAL_ZERO;
  /** What a unit of force adds to that in the step. */
  response = REAL_ZERO;
  /** The force is −(stiffness · speed + preload), within `grip` × the load. */
  preload = REAL_ZERO;
  grip = REAL_ZERO;
  force = REAL_ZERO;
  deflection = REAL_ZERO;
}

export class Tyre {
  readonly along = new Direction();
  readonly across = new Direction();
  /** The mass that it carries. */
  mass = REAL_ZERO;
  dt = REAL_ZERO;
  load = REAL_ZERO;
  /** The ground's. It brakes with this share of the load. */
  rollingResistance = REAL_ZERO;
  /** These four are at the rim: forces in newtons, and speeds. */
  drive = REAL_ZERO;
  brake = REAL_ZERO;
  startSpeed = REAL_ZERO;
  /** The drive gives way at this speed, as an engine's does at its highest. */
  topSpeed = REAL_ZERO;
  /** The answer: the rim's speed at the end of the step. */
  rimSpeed = REAL_ZERO;
  /** The force for each m/s of slip. */
  stiffness = REAL_ZERO;
  /** What a unit more of force would add to the rim's speed: nothing if it is held. */
  yielding = REAL_ZERO;
  /** What a unit of force adds to the rim's speed in the step. */
  give = REAL_ZERO;

  /** What the drive and the brake put on the rim together. */
  private rimForce = REAL_ZERO;
  private springRate = REAL_ZERO;
  /** The share of its deflection that does not roll out in a step. */
  private kept = REAL_ZERO;

  /** How near it is bent to its grip. By its last force instead, it would soften and stiffen in turn when steps are short. */
  private strainOf({ deflection, grip }: Direction): number {
    return deflection === 0 ? 0 : Math.min(Math.abs(deflection * this.springRate) / (grip * this.load), 1);
  }

  /** With the `load` of the last step. */
  prepare(): void {
    const { mass, dt, along, across } = this;
    const rolling = Math.abs(this.startSpeed);
    this.give = dt / (ROLLING_MASS * mass);
    this.springRate = mass * CARCASS_FREQUENCY * CARCASS_FREQUENCY;
    const x = this.strainOf(along);
    const y = this.strainOf(across);
    const softening = 1 + KNEE * Math.min(x * x + y * y, 1);
    const relaxation = (SLIP_STIFFNESS * this.load) / (softening * this.springRate);
    this.kept = rolling === 0 ? 1 : relaxation / (relaxation + dt * rolling);
    this.stiffness = this.kept * (dt * this.springRate + 2 * mass * CARCASS_FREQUENCY);
  }

  /** Takes a direction's deflection on through the last step, which had this `load` and ended with a slip of its `speed`. */
  deflect(direction: Direction): void {
    const most = (direction.grip * this.load) / this.springRate;
    const damping = 2 * this.mass * CARCASS_FREQUENCY;
    const free = this.kept * (direction.deflection + this.dt * direction.speed);
    direction.deflection = Math.min(Math.max(free, -most), most);
    direction.preload = ((this.stiffness - damping) / this.dt) * direction.deflection;
  }

  /** Finds the two forces and the rim's speed. The brake holds the wheel if it can, and so does the top speed. */
  solve(): void {
    const { drive, topSpeed } = this;
    const brake = this.brake + this.rollingResistance * this.load;
    let braking = 0;
    if (brake > 0) {
      this.rimSpeed = 0;
      this.hold();
      if (Math.abs(drive - this.rimForce) <= brake) return;
      braking = Math.sign(drive - this.rimForce) * brake;
    }
    this.rimForce = drive - braking;
    this.turn();
    if (drive * (this.rimSpeed - topSpeed) <= 0) return;
    this.rimSpeed = topSpeed;
    this.hold();
    if (drive * (this.rimForce + braking) >= 0) return;
    this.rimForce = -braking;
    this.turn();
  }

  /** Keeps `rimSpeed`, and finds the `rimForce` that this takes. */
  private hold(): void {
    this.yielding = 0;
    this.grip();
    this.rimForce = (this.rimSpeed - this.startSpeed) / this.give + this.along.force;
  }

  /** Finds the `rimSpeed` that `rimForce` gives. */
  private turn(): void {
    this.rimSpeed = this.startSpeed + this.give * this.rimForce;
    this.yielding = this.give;
    this.grip();
    this.rimSpeed -= this.give * this.along.force;
  }

  private grip(): void {
    const { along, across, stiffness, load } = this;
    const shareX = -1 / (1 + stiffness * (along.response + this.yielding));
    const shareY = -1 / (1 + stiffness * across.response);
    along.force = shareX * (stiffness * (along.speed - this.rimSpeed) + along.preload);
    across.force = shareY * (stiffness * across.speed + across.preload);
    const x = along.force * across.grip;
    const y = across.force * along.grip;
    const most = along.grip * across.grip * load;
    if (!(stiffness > 0 && x * x + y * y < most * most)) this.slide();
  }

  /** Sliding is a further compliance, the same both ways, that brings the force to the circle. Newton's method finds it. */
  private slide(): void {
    const { along, across, stiffness, load } = this;
    const mostX = along.grip * load;
    const mostY = across.grip * load;
    along.force = across.force = 0;
    if (!(stiffness > 0) || mostX + mostY === 0) return;
    const slipX = mostX > 0 ? (along.speed - this.rimSpeed + along.preload / stiffness) / mostX : 0;
    const slipY = mostY > 0 ? (across.speed + across.preload / stiffness) / mostY : 0;
    let yieldX = along.response + this.yielding + 1 / stiffness;
    let yieldY = across.response + 1 / stiffness;
    for (let round = 0; ; round++) {
      const x = slipX / yieldX;
      const y = slipY / yieldY;
      const size = Math.sqrt(x * x + y * y);
      if (size <= 1 || round === ROUNDS_TO_CIRCLE) {
        along.force = (-x * mostX) / Math.max(size, 1);
        across.force = (-y * mostY) / Math.max(size, 1);
        return;
      }
      const sliding = ((size - 1) * size * size) / ((x * x) / yieldX + (y * y) / yieldY);
      yieldX += sliding;
      yieldY += sliding;
    }
  }
}
