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
  load = REAL_ZERO;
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
  private give = REAL_ZERO;
  private springRate = REAL_ZERO;
  /** The share of its deflection that does not roll out in a step. */
  private kept = REAL_ZERO;
  private dt = REAL_ZERO;

  /** `load` and `usage` are those of the last step. */
  prepare(mass: number, dt: number, rolling: number, load: number, usage: number): void {
    this.dt = dt;
    this.give = dt / (ROLLING_MASS * mass);
    this.springRate = mass * CARCASS_FREQUENCY * CARCASS_FREQUENCY;
    const relaxation = (SLIP_STIFFNESS * load) / (1 + KNEE * usage * usage) / this.springRate;
    this.kept = rolling === 0 ? 1 : relaxation / (relaxation + dt * rolling);
    this.stiffness = this.kept * (dt * this.springRate + 2 * mass * CARCASS_FREQUENCY);
  }

  /** Takes a direction's deflection on through the last step, which ended with this slip. `hold` is the most that it held. */
  deflect(direction: Direction, before: number, slip: number, hold: number): void {
    const most = hold / this.springRate;
    const damping = (2 * this.springRate) / CARCASS_FREQUENCY;
    direction.deflection = Math.min(Math.max(this.kept * (before + this.dt * slip), -most), most);
    direction.preload = ((this.stiffness - damping) / this.dt) * direction.deflection;
  }

  /** Finds the two forces and the rim's speed. The brake holds the wheel if it can, and so does the top speed. */
  solve(): void {
    const { drive, brake, topSpeed } = this;
    let sense = 0;
    if (brake > 0) {
      const excess = drive - this.hold(0);
      if (Math.abs(excess) <= brake) return;
      sense = Math.sign(excess);
    }
    const braking = sense * brake;
    this.turn(drive - braking);
    if (drive * (this.rimSpeed - topSpeed) <= 0) return;
    if (drive * (this.hold(topSpeed) + braking) < 0) this.turn(-braking);
  }

  /** Keeps the rim at a speed, and returns the force at the rim that this takes. */
  private hold(speed: number): number {
    this.rimSpeed = speed;
    this.grip(0);
    return (speed - this.startSpeed) / this.give + this.along.force;
  }

  private turn(force: number): void {
    this.rimSpeed = this.startSpeed + this.give * force;
    this.grip(this.give);
    this.rimSpeed -= this.give * this.along.force;
  }

  /** Sliding is a further compliance, the same both ways, that brings the force to the circle. Newton's method finds it. */
  private grip(give: number): void {
    const { along, across, stiffness, load } = this;
    const [mostX, mostY] = [along.grip * load, across.grip * load];
    along.force = across.force = 0;
    this.yielding = give;
    if (!(stiffness > 0) || mostX + mostY === 0) return;
    const slipX = mostX > 0 ? (along.speed - this.rimSpeed + along.preload / stiffness) / mostX : 0;
    const slipY = mostY > 0 ? (across.speed + across.preload / stiffness) / mostY : 0;
    let [yieldX, yieldY] = [along.response + give + 1 / stiffness, across.response + 1 / stiffness];
    for (let round = 0; ; round++) {
      const [x, y] = [slipX / yieldX, slipY / yieldY];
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
