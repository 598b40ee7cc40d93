/** One wheel through one step: its spring and damper, its tyre, and what they put on the chassis and the ground. */
import { placeShape } from '../../collision/placement.ts';
import { rotate } from '../../math/quat.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { dot, load, negate, ORIGIN, store, Vec } from '../../math/vec.ts';
import { Placed } from '../../shapes/placed.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { PUSH_OUT_SPEED } from '../../state/tolerances.ts';
import type { Loads } from '../loads.ts';
import type { Damper } from '../ties.ts';
import type { Footing } from './footing.ts';
import type { Mount } from './suspension.ts';
import { Tyre } from './tyre.ts';
import { type Chassis, type Row, WheelRows } from './wheel-rows.ts';

/** In seconds: a wheel that is pressed past its travel comes back in this time. */
const RECOVERY_TIME = 0.1;
/** A driven wheel spins no faster than the road passes by this share, or by the next in m/s. */
const [MOST_WHEELSPIN, STANDING_WHEELSPIN] = [0.3, 3];

const [vector, force] = [new Vec(), new Vec()];
const frame = new Placed();

export class WheelContact {
  readonly rows = new WheelRows();
  private readonly tyre = new Tyre();
  private footing!: Footing;
  private wheel!: Mount;
  private row = 0;
  private stiffness = REAL_ZERO;
  /** In rad/s: the spring's, up to what the step can follow. */
  private frequency = REAL_ZERO;

  open(state: State, chassis: Chassis, row: number, footing: Footing): void {
    const wheel = footing.mount;
    const { bodies, wheels, settings, dt } = state;
    const { tyre, rows } = this;
    const grounded = footing.shape !== NONE;
    this.footing = footing;
    this.wheel = wheel;
    this.row = row;
    this.frequency = Math.min(2 * Math.PI * wheel.frequency, 1 / dt);
    this.stiffness = wheel.mass * this.frequency * this.frequency;
    if (grounded) this.placeRows(state, chassis);
    else rows.along.start = dot(load(vector, bodies.velocity, chassis.body), footing.frame.forward);
    tyre.mass = wheel.mass;
    tyre.dt = dt;
    tyre.drive = wheels.torque[row] / wheel.radius;
    tyre.brake = wheels.brake[row] / wheel.radius;
    tyre.startSpeed = wheels.spin[row] * wheel.radius;
    const speed = rows.along.start;
    const wheelspin = Math.max(MOST_WHEELSPIN * Math.abs(speed), STANDING_WHEELSPIN * settings.unitsPerMeter);
    const sense = Math.sign(tyre.drive);
    tyre.topSpeed = sense * (Math.max(sense * speed, 0) + wheelspin);
    tyre.load = wheels.load[row] || this.stiffness * Math.max(footing.compression, 0);
    tyre.along.usage = wheels.usage[3 * row];
    tyre.across.usage = wheels.usage[3 * row + 1];
    tyre.prepare();
    tyre.load = 0;
    if (!grounded) return;
    this.resumeTyre(state);
    this.prepareSpring(state);
    state.space.leaves.pressWheelRows(rows, tyre, chassis);
  }

  private placeRows(state: State, chassis: Chassis): void {
    const { bodies, shapes } = state;
    const { shape } = this.footing;
    const { surfaceVelocity } = shapes.surface[shape];
    const belt = surfaceVelocity ? rotate(vector, surfaceVelocity, placeShape(frame, state, shape).rotation) : ORIGIN;
    state.space.leaves.placeWheelRows(this.rows, this.footing, bodies, chassis.body, shapes.body[shape], belt, state);
  }

  /** It starts from the deflection and the forces that it had, also on another body, so that no seam is felt. */
  private resumeTyre({ shapes, wheels }: State): void {
    const { tyre, wheel, row } = this;
    const { along, across } = this.rows;
    const { shape } = this.footing;
    const { friction, rollingResistance } = shapes.surface[shape];
    tyre.rollingResistance = rollingResistance;
    tyre.load = wheels.load[row];
    tyre.along.grip = wheel.grip * friction;
    tyre.across.grip = wheel.sideGrip * friction;
    tyre.along.response = along.response;
    tyre.across.response = across.response;
    tyre.along.speed = along.start - tyre.startSpeed;
    tyre.across.speed = across.start;
    tyre.along.deflection = wheels.deflection[3 * row];
    tyre.across.deflection = wheels.deflection[3 * row + 1];
    tyre.deflect(tyre.along);
    tyre.deflect(tyre.across);
    tyre.along.force = tyre.along.usage * tyre.along.grip * tyre.load;
    tyre.across.force = tyre.across.usage * tyre.across.grip * tyre.load;
  }

  /** The spring and damper act with their mean force over the step. */
  private prepareSpring({ settings, dt }: State): void {
    const { wheel, stiffness, rows } = this;
    const { normal, slope } = rows;
    const { compression } = this.footing;
    const gap = -slope * compression;
    const grounded = gap > 0 ? Math.max(1 - gap / (dt * Math.max(-normal.start, 0)), 0) : 1;
    const damper = 2 * wheel.dampingRatio * wheel.mass * this.frequency;
    const damping = grounded * (damper + (grounded * stiffness * dt) / 2);
    const early = 0.5 / (1 + damping * normal.response);
    const squared = slope * slope;
    const spring = stiffness * Math.min(Math.max(compression, 0), wheel.travel);
    rows.damping = ((1 - early) * damping) / squared;
    rows.preload = spring / slope - (early * damping * normal.start) / squared;
    const room = wheel.travel - compression;
    const pushOut = Math.min(-room / Math.max(RECOVERY_TIME, dt), PUSH_OUT_SPEED * settings.unitsPerMeter);
    rows.leastSpeed = slope * (room > 0 ? -room / dt : pushOut);
  }

  /** One round of Gauss–Seidel. */
  solve({ space }: State, chassis: Chassis): void {
    const { rows, tyre } = this;
    if (this.footing.shape === NONE) {
      rows.change = 0;
      tyre.solve();
      return;
    }
    space.leaves.rollWheel(rows, tyre, chassis);
    if (rows.change >= 0) return;
    tyre.solve();
    space.leaves.pressWheelRows(rows, tyre, chassis);
  }

  /** Keeps what it reads, and puts its force on the chassis and on the ground. */
  close(state: State, chassis: Chassis, loads: Loads): void {
    const { bodies, shapes, wheels, dt } = state;
    const { rows, tyre, footing, wheel, row } = this;
    const { normal, along, across } = rows;
    const grounded = footing.shape !== NONE;
    const ground = grounded ? shapes.body[footing.shape] : NONE;
    if (grounded) state.space.leaves.closeWheelRows(force, rows, chassis);
    const rate = grounded ? -(normal.speed + normal.start) / (2 * rows.slope) : 0;
    const compression = Math.min(Math.max(footing.compression + dt * rate, 0), wheel.travel);
    wheels.rise[row] = compression - wheels.compression[row];
    wheels.compression[row] = compression;
    wheels.spin[row] = tyre.rimSpeed / wheel.radius;
    const angle = wheels.angle[row] + dt * wheels.spin[row];
    wheels.angle[row] = Math.abs(angle) < 4 * Math.PI ? angle : angle % (4 * Math.PI);
    wheels.ground[row] = grounded && (compression > 0 || tyre.load > 0) ? bodies.id[ground] : 0;
    wheels.friction[row] = grounded ? shapes.surface[footing.shape].friction : 0;
    wheels.load[row] = tyre.load;
    if (!grounded) {
      wheels.slip[row] = 0;
      store(wheels.usage, row, ORIGIN);
      store(wheels.deflection, row, ORIGIN);
      return;
    }
    const skid = along.speed - tyre.rimSpeed;
    wheels.slip[row] = Math.sqrt(skid * skid + across.speed * across.speed);
    wheels.usage[3 * row] = along.force / (tyre.along.grip * tyre.load || 1);
    wheels.usage[3 * row + 1] = across.force / (tyre.across.grip * tyre.load || 1);
    wheels.deflection[3 * row] = tyre.along.deflection;
    wheels.deflection[3 * row + 1] = tyre.across.deflection;
    const onChassis = loads.on(chassis.body);
    onChassis.push(force, footing.point);
    onChassis.supported = true;
    onChassis.unrest += rows.damping * Math.abs(normal.start);
    if (bodies.type[ground] !== DYNAMIC || !state.awakeBodies.has(ground)) return;
    onChassis.riding = true;
    loads.on(ground).push(negate(force, force), footing.point);
    loads.tie(ground, chassis.body, footing.point, this.dampers(wheels.slip[row]));
  }

  /** The rows took the ground to keep its velocity. A tyre that slides is as firm as its force over its slip. */
  private dampers(slip: number): Damper[] {
    const { tyre } = this;
    const { normal, along, across } = this.rows;
    const damper = ({ axis, start, speed }: Row, damping: number, maxForce: number): Damper => ({
      form: 'slide',
      axis,
      damping,
      speed: (start + speed) / 2,
      maxForce,
    });
    const firmness = ({ grip }: Tyre['along']): number =>
      Math.min(tyre.stiffness, (grip * tyre.load) / (slip || Number.MIN_VALUE));
    return [
      damper(normal, 2 * this.rows.damping, tyre.load),
      damper(along, 1 / (1 / firmness(tyre.along) + tyre.yielding), tyre.along.grip * tyre.load),
      damper(across, firmness(tyre.across), tyre.across.grip * tyre.load),
    ];
  }
}
