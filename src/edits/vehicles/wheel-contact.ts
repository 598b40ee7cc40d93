/** A wheel on the ground, as three rows on its chassis: the suspension, and the tyre's two directions. */
import { placeShape } from '../../collision/placement.ts';
import type { WheelCast } from '../../collision/queries/wheel-cast.ts';
import { rotate } from '../../math/quat.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { type Tensor, transform } from '../../math/tensor.ts';
import { add, addScaled, copy, cross, dot, load, normalize, scale, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { Placed } from '../../shapes/placed.ts';
import { DYNAMIC, velocityAt } from '../../state/bodies.ts';
import type { WheelSpec } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { PUSH_OUT_SPEED } from '../../state/tolerances.ts';
import type { Loads } from '../loads.ts';
import type { Damper } from '../ties.ts';
import { Tyre } from './tyre.ts';

/** In seconds: a wheel that is pressed past its travel comes back in this time. */
const RECOVERY_TIME = 0.1;
/** A driven wheel spins no faster than the road passes by this share, or by the next in m/s. */
const [MOST_WHEELSPIN, STANDING_WHEELSPIN] = [0.3, 3];

const [arm, underfoot, force] = [new Vec(), new Vec(), new Vec()];
const frame = new Placed();

/** A chassis's velocities at the end of the step, with the forces so far. */
export interface Chassis {
  readonly body: number;
  readonly velocity: Vec;
  readonly spin: Vec;
  /** These two are times the step. */
  readonly inverseMass: number;
  readonly inverseInertia: Tensor;
}

class Row {
  readonly axis = new Vec();
  /** What a unit of force adds to its speed in the step. */
  response = REAL_ZERO;
  force = REAL_ZERO;
  /** Its speed when the step begins. */
  start = REAL_ZERO;
  private readonly lever = new Vec();
  private readonly turn = new Vec();
  private drift = REAL_ZERO;

  /** With its axis set. */
  place({ inverseMass, inverseInertia, velocity, spin }: Chassis): void {
    transform(this.turn, inverseInertia, cross(this.lever, arm, this.axis));
    this.response = inverseMass + dot(this.lever, this.turn);
    this.drift = dot(this.axis, underfoot);
    this.force = 0;
    this.start = this.speedOf(velocity, spin);
  }

  speedOf(velocity: XYZ, spin: XYZ): number {
    return dot(this.axis, velocity) + dot(this.lever, spin) - this.drift;
  }

  /** What its speed would be without its own force. */
  freeSpeed({ velocity, spin }: Chassis): number {
    return this.speedOf(velocity, spin) - this.response * this.force;
  }

  press({ velocity, spin, inverseMass }: Chassis, force: number): void {
    addScaled(velocity, velocity, this.axis, inverseMass * (force - this.force));
    addScaled(spin, spin, this.turn, force - this.force);
    this.force = force;
  }
}

export class WheelContact {
  private readonly normal = new Row();
  private readonly along = new Row();
  private readonly across = new Row();
  private readonly tyre = new Tyre();
  private cast!: WheelCast;
  private wheel!: WheelSpec;
  private row = 0;
  /** The cosine between the ground's normal and the suspension. */
  private slope = REAL_ZERO;
  /** The load is preload − damping · speed, or what keeps the speed over `leastSpeed` at the end of the travel. */
  private preload = REAL_ZERO;
  private damping = REAL_ZERO;
  private leastSpeed = REAL_ZERO;
  private rollingResistance = REAL_ZERO;
  private brake = REAL_ZERO;

  /** `mass` is what the wheel carries. The chassis still has the velocities of the step's start. */
  open(state: State, chassis: Chassis, row: number, wheel: WheelSpec, mass: number, cast: WheelCast): void {
    const { bodies, shapes, wheels, settings, dt } = state;
    const { normal, along, across, tyre } = this;
    const { velocity, spin } = chassis;
    this.cast = cast;
    this.wheel = wheel;
    this.row = row;
    const surface = cast.shape === NONE ? null : shapes.surface[cast.shape];
    tyre.drive = wheels.torque[row] / wheel.radius;
    tyre.brake = this.brake = wheels.brake[row] / wheel.radius;
    tyre.startSpeed = wheels.spin[row] * wheel.radius;
    tyre.load = 0;
    if (surface) this.placeRows(state, chassis);
    const speed = surface ? along.speedOf(velocity, spin) : dot(velocity, cast.forward);
    const wheelspin = Math.max(MOST_WHEELSPIN * Math.abs(speed), STANDING_WHEELSPIN * settings.unitsPerMeter);
    const sense = Math.sign(tyre.drive);
    tyre.topSpeed = sense * (Math.max(sense * speed, 0) + wheelspin);
    const frequency = Math.min(2 * Math.PI * wheel.frequency, 1 / dt);
    const stiffness = mass * frequency * frequency;
    tyre.prepare(
      mass,
      dt,
      Math.abs(tyre.startSpeed),
      wheels.load[row] || stiffness * Math.max(cast.compression, 0),
      wheels.usage[row],
    );
    if (!surface) return;

    tyre.along.grip = wheel.grip * surface.friction;
    tyre.across.grip = wheel.sideGrip * surface.friction;
    tyre.along.response = along.response;
    tyre.across.response = across.response;
    this.rollingResistance = surface.rollingResistance;
    const held = wheels.ground[row] === bodies.id[shapes.body[cast.shape]] ? wheels.load[row] : 0;
    const [alongBefore, acrossBefore] = [wheels.deflection[3 * row], wheels.deflection[3 * row + 1]];
    tyre.deflect(tyre.along, alongBefore, speed - tyre.startSpeed, held * tyre.along.grip);
    tyre.deflect(tyre.across, acrossBefore, across.speedOf(velocity, spin), held * tyre.across.grip);

    // The spring and damper act with their mean force over the step, up to the stiffness that the step can follow.
    this.slope = dot(cast.normal, addScaled(force, cast.up, cross(force, spin, cast.up), dt / 2));
    const gap = -this.slope * cast.compression;
    const grounded = gap > 0 ? Math.max(1 - gap / (dt * Math.max(-normal.start, 0)), 0) : 1;
    const damping = grounded * (2 * wheel.dampingRatio * mass * frequency + (grounded * stiffness * dt) / 2);
    const early = 0.5 / (1 + damping * normal.response);
    const squared = this.slope * this.slope;
    const compression = Math.min(Math.max(cast.compression, 0), wheel.travel);
    this.damping = ((1 - early) * damping) / squared;
    this.preload = (stiffness * compression) / this.slope - (early * damping * normal.start) / squared;
    const room = wheel.travel - cast.compression;
    const pushOut = Math.min(-room / Math.max(RECOVERY_TIME, dt), PUSH_OUT_SPEED * settings.unitsPerMeter);
    this.leastSpeed = this.slope * (room > 0 ? -room / dt : pushOut);
  }

  /** Where they will be in the middle of the step. */
  private placeRows(state: State, chassis: Chassis): void {
    const { bodies, shapes } = state;
    const { normal, along, across, cast } = this;
    subtract(arm, cast.point, load(arm, bodies.center, chassis.body));
    scale(force, cross(force, chassis.spin, arm), state.dt / 2);
    add(arm, arm, force);
    add(cast.point, cast.point, force);
    velocityAt(underfoot, bodies, shapes.body[cast.shape], cast.point);
    copy(normal.axis, cast.normal);
    normal.place(chassis);
    const { surfaceVelocity } = shapes.surface[cast.shape];
    if (surfaceVelocity)
      add(underfoot, underfoot, rotate(force, surfaceVelocity, placeShape(frame, state, cast.shape).rotation));
    normalize(along.axis, cross(along.axis, cast.normal, cast.right));
    cross(across.axis, along.axis, cast.normal);
    along.place(chassis);
    across.place(chassis);
  }

  /** One round of Gauss–Seidel. Returns the greatest change in a speed. */
  solve(chassis: Chassis): number {
    const { normal, along, across, tyre } = this;
    if (this.cast.shape === NONE) {
      tyre.solve();
      return 0;
    }
    const free = normal.freeSpeed(chassis);
    const sprung = (this.preload - this.damping * free) / (1 + this.damping * normal.response);
    tyre.load = Math.max(sprung, (this.leastSpeed - free) / normal.response, 0);
    let change = Math.abs(tyre.load - normal.force);
    normal.press(chassis, tyre.load);
    tyre.brake = this.brake + this.rollingResistance * tyre.load;
    tyre.along.speed = along.freeSpeed(chassis);
    tyre.across.speed = across.freeSpeed(chassis);
    tyre.solve();
    change = Math.max(change, Math.abs(tyre.along.force - along.force), Math.abs(tyre.across.force - across.force));
    along.press(chassis, tyre.along.force);
    across.press(chassis, tyre.across.force);
    return change * chassis.inverseMass;
  }

  /** Puts its force on the chassis and on the ground, and keeps what it reads. */
  close(state: State, chassis: Chassis, loads: Loads): void {
    const { bodies, shapes, wheels, dt } = state;
    const { normal, along, across, tyre, cast, wheel, row } = this;
    const { velocity, spin } = chassis;
    const grounded = cast.shape !== NONE;
    const ground = grounded ? shapes.body[cast.shape] : NONE;
    const rate = grounded ? -(normal.speedOf(velocity, spin) + normal.start) / (2 * this.slope) : 0;
    const compression = Math.min(Math.max(cast.compression + dt * rate, 0), wheel.travel);
    wheels.rise[row] = compression - wheels.compression[row];
    wheels.compression[row] = compression;
    wheels.spin[row] = tyre.rimSpeed / wheel.radius;
    wheels.angle[row] = (wheels.angle[row] + dt * wheels.spin[row]) % (4 * Math.PI);
    wheels.ground[row] = grounded && (compression > 0 || tyre.load > 0) ? bodies.id[ground] : 0;
    wheels.friction[row] = grounded ? shapes.surface[cast.shape].friction : 0;
    wheels.load[row] = tyre.load;
    wheels.slip[row] = wheels.usage[row] = wheels.deflection[3 * row] = wheels.deflection[3 * row + 1] = 0;
    if (!grounded) return;

    const [slipX, slipY] = [along.speedOf(velocity, spin) - tyre.rimSpeed, across.speedOf(velocity, spin)];
    const usedX = along.force / (tyre.along.grip * tyre.load || 1);
    const usedY = across.force / (tyre.across.grip * tyre.load || 1);
    wheels.slip[row] = Math.sqrt(slipX * slipX + slipY * slipY);
    wheels.usage[row] = Math.sqrt(usedX * usedX + usedY * usedY);
    wheels.deflection[3 * row] = tyre.along.deflection;
    wheels.deflection[3 * row + 1] = tyre.across.deflection;
    addScaled(force, scale(force, normal.axis, normal.force), along.axis, along.force);
    const onChassis = loads.on(chassis.body);
    onChassis.push(addScaled(force, force, across.axis, across.force), cast.point);
    onChassis.supported = true;
    onChassis.unrest += this.damping * Math.abs(normal.start);
    if (bodies.type[ground] !== DYNAMIC || !state.awakeBodies.has(ground)) return;
    loads.on(ground).push(scale(force, force, -1), cast.point);
    // The rows took the ground to keep its velocity. A tyre that slides is as firm as its force over its slip.
    const damper = (row: Row, damping: number, maxForce: number): Damper => {
      const speed = (row.start + row.speedOf(velocity, spin)) / 2;
      return { form: 'slide', axis: row.axis, damping, speed, maxForce };
    };
    const firmness = ({ grip }: Tyre['along']): number =>
      Math.min(tyre.stiffness, (grip * tyre.load) / (wheels.slip[row] || Number.MIN_VALUE));
    onChassis.riding = true;
    loads.tie(ground, chassis.body, cast.point, [
      damper(normal, 2 * this.damping, tyre.load),
      damper(along, 1 / (1 / firmness(tyre.along) + tyre.yielding), tyre.along.grip * tyre.load),
      damper(across, firmness(tyre.across), tyre.across.grip * tyre.load),
    ]);
  }
}
