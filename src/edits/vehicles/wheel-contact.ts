/**
 * One wheel on one footing through one step: its spring and damper, its tyre, and what they put on the chassis.
 *
 * Its rows take the ground to keep its velocity. On static or kinematic ground that is so, and their force is held through the
 * step. On a dynamic body it is only a forecast, and the laws themselves go to the solver as ties.
 */
import { placeShape } from '../../collision/placement.ts';
import { fromWheelFrame } from '../../collision/wheels/wheel-frame.ts';
import { rotate } from '../../math/quat.ts';
import { REAL_ZERO } from '../../math/real.ts';
import { addScaled, copy, cross, dot, load, ORIGIN, store, subtract, Vec, type XYZ } from '../../math/vec.ts';
import { Placed } from '../../shapes/placed.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { PUSH_OUT_SPEED } from '../../state/tolerances.ts';
import { MOST_BEARERS } from '../../state/wheels.ts';
import type { Loads } from '../loads.ts';
import type { Bearings } from './bearings.ts';
import { type Footing, isDynamic, nearestOfCore } from './footing.ts';
import { type Mount, springFrequency } from './suspension.ts';
import { Tyre } from './tyre.ts';
import { Chassis, type Row, WheelRows } from './wheel-rows.ts';
import { tieWheel } from './wheel-ties.ts';

/** In seconds: a wheel that is pressed past its travel comes back in this time. */
const RECOVERY_TIME = 0.1;
/** A driven wheel spins no faster than the road passes by this share, or by the next in m/s. */
const [MOST_WHEELSPIN, STANDING_WHEELSPIN] = [0.3, 3];

const [vector, force, offset] = [new Vec(), new Vec(), new Vec()];
const frame = new Placed();
const trial = new Chassis();

function addDrift(row: Row, velocity: XYZ): void {
  row.drift += dot(row.axis, velocity);
  row.start -= dot(row.axis, velocity);
}

export class WheelContact {
  readonly rows = new WheelRows();
  /** Whether it is on a body that has yet to take the load. The other wheels must not count on that, as it may weigh nothing. */
  isUntried = false;
  readonly tyre = new Tyre();
  footing!: Footing;
  wheel!: Mount;
  row = 0;
  stiffness = REAL_ZERO;
  /** In rad/s: the spring's, up to what the step can follow. */
  frequency = REAL_ZERO;
  /** Whether it has the wheel's drive, and keeps its spin and its tyre's deflection. One of a wheel's contacts does. */
  leads = true;
  /** The same wheel's contact on the next footing down. */
  private below: WheelContact | null = null;
  /** What the contacts below carry along the suspension, and the rows' preload before that is taken off. */
  relief = REAL_ZERO;
  private preload = REAL_ZERO;
  /** On a dynamic body: where it touches that in the middle of the step, and a conveyor's velocity there. */
  private isTied = false;
  readonly touch = new Vec();
  readonly belt = new Vec();

  open(
    state: State,
    chassis: Chassis,
    row: number,
    footing: Footing,
    below: WheelContact | null,
    leader: Footing,
  ): void {
    const wheel = footing.mount;
    const { bodies, shapes, wheels, settings, dt } = state;
    const { tyre, rows } = this;
    const grounded = footing.shape !== NONE;
    this.footing = footing;
    this.wheel = wheel;
    this.row = row;
    this.below = below;
    this.leads = footing === leader;
    this.isUntried = footing.layer < leader.layer;
    this.relief = 0;
    this.isTied = isDynamic(state, footing.shape);
    this.frequency = springFrequency(wheel, dt);
    this.stiffness = wheel.mass * this.frequency * this.frequency;
    if (grounded) this.placeRows(state, chassis);
    else rows.along.start = dot(load(vector, bodies.velocity, chassis.body), footing.frame.forward);
    tyre.mass = wheel.mass;
    tyre.dt = dt;
    tyre.drive = this.leads ? wheels.torque[row] / wheel.radius : 0;
    tyre.brake = wheels.brake[row] / wheel.radius;
    tyre.startSpeed = wheels.spin[row] * wheel.radius;
    const speed = rows.along.start;
    const wheelspin = Math.max(MOST_WHEELSPIN * Math.abs(speed), STANDING_WHEELSPIN * settings.unitsPerMeter);
    const sense = Math.sign(tyre.drive);
    tyre.topSpeed = sense * (Math.max(sense * speed, 0) + wheelspin);
    tyre.load = wheels.load[row] || this.stiffness * Math.max(footing.compression, 0);
    const friction = grounded ? shapes.surface[footing.shape].friction : 0;
    tyre.along.grip = wheel.grip * friction;
    tyre.across.grip = wheel.sideGrip * friction;
    tyre.along.deflection = wheels.deflection[3 * row];
    tyre.across.deflection = wheels.deflection[3 * row + 1];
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
    if (!this.isTied) return;
    copy(this.belt, belt);
    this.findTouch(state);
  }

  /** Half of its way ahead, but on the shape, which may be smaller than that way or than the tread. The rows' ground is then that point. */
  private findTouch(state: State): void {
    const { bodies, shapes } = state;
    const { rows, touch } = this;
    const { shape, point, normal, way, frame } = this.footing;
    const { radius } = shapes.geometry[shape];
    fromWheelFrame(vector, way, frame);
    addScaled(vector, vector, normal, -dot(vector, normal));
    addScaled(touch, addScaled(touch, point, vector, 0.5), normal, -radius);
    addScaled(touch, nearestOfCore(touch, state, shape, touch), normal, radius);
    cross(vector, load(force, bodies.angularVelocity, shapes.body[shape]), subtract(offset, touch, point));
    addDrift(rows.normal, vector);
    addDrift(rows.along, vector);
    addDrift(rows.across, vector);
  }

  /** It starts from the deflection and the forces that it had, also on another body, so that no seam is felt. */
  private resumeTyre({ shapes, wheels }: State): void {
    const { tyre, row } = this;
    const { along, across } = this.rows;
    tyre.rollingResistance = shapes.surface[this.footing.shape].rollingResistance;
    tyre.load = this.leads ? wheels.load[row] : 0;
    tyre.along.response = along.response;
    tyre.across.response = across.response;
    tyre.along.speed = along.start - tyre.startSpeed;
    tyre.across.speed = across.start;
    tyre.deflect(tyre.along);
    tyre.deflect(tyre.across);
    tyre.along.force = wheels.usage[3 * row] * tyre.along.grip * tyre.load;
    tyre.across.force = wheels.usage[3 * row + 1] * tyre.across.grip * tyre.load;
  }

  /** The spring and damper act with their mean force over the step. */
  private prepareSpring({ settings, dt }: State): void {
    const { wheel, stiffness, rows } = this;
    const { normal, slope } = rows;
    const { compression, share } = this.footing;
    const gap = -slope * compression;
    const grounded = gap > 0 ? Math.max(1 - gap / (dt * Math.max(-normal.start, 0)), 0) : 1;
    const damper = 2 * wheel.dampingRatio * wheel.mass * this.frequency;
    const damping = share * grounded * (damper + (grounded * stiffness * dt) / 2);
    const early = 0.5 / (1 + damping * normal.response);
    const squared = slope * slope;
    const spring = share * stiffness * Math.min(Math.max(compression, 0), wheel.travel);
    rows.damping = ((1 - early) * damping) / squared;
    rows.preload = this.preload = spring / slope - (early * damping * normal.start) / squared;
    const room = wheel.travel - compression;
    const pushOut = Math.min(-room / Math.max(RECOVERY_TIME, dt), PUSH_OUT_SPEED * settings.unitsPerMeter);
    rows.leastSpeed = slope * (room > 0 ? -room / dt : pushOut);
  }

  /** One round of Gauss–Seidel. */
  solve({ space }: State, chassis: Chassis): void {
    const { rows, tyre, below } = this;
    if (this.footing.shape === NONE) {
      rows.change = 0;
      tyre.solve();
      return;
    }
    if (below) {
      this.relief = below.relief + below.rows.normal.force * below.rows.slope;
      rows.preload = this.preload - this.relief / rows.slope;
    }
    space.leaves.rollWheel(rows, tyre, chassis);
    if (rows.change >= 0) return;
    tyre.solve();
    space.leaves.pressWheelRows(rows, tyre, chassis);
  }

  /** Keeps what it reads, and puts its force on the chassis, or ties the chassis to the ground. The lowest contact comes first. */
  close(state: State, chassis: Chassis, loads: Loads, bearings: Bearings): void {
    const { shapes, wheels } = state;
    const { rows, footing, row } = this;
    const grounded = footing.shape !== NONE;
    if (this.isUntried) this.solve(state, trial.copy(chassis));
    if (grounded) state.space.leaves.closeWheelRows(force, rows, this.isUntried ? trial : chassis);
    if (!this.below) {
      wheels.load[row] = 0;
      wheels.stepped[row] = 1;
      for (let at = MOST_BEARERS * row; at < MOST_BEARERS * (row + 1); at++) wheels.bearer[at] = wheels.borne[at] = 0;
      this.keepCompression(state);
    }
    wheels.friction[row] = grounded ? shapes.surface[footing.shape].friction : 0;
    if (this.leads) this.keepTyre(state);
    if (!grounded) return;
    const onChassis = loads.on(chassis.body);
    onChassis.supported = true;
    onChassis.unrest += rows.damping * Math.abs(rows.normal.start);
    if (this.isTied) {
      onChassis.riding = true;
      tieWheel(state, this, loads, bearings.add());
    } else {
      onChassis.push(force, footing.point);
      wheels.load[row] += this.tyre.load;
    }
  }

  /** As the lowest footing leaves it. The ties raise it after the step. */
  private keepCompression({ bodies, shapes, wheels, dt }: State): void {
    const { rows, footing, row } = this;
    const { normal } = rows;
    const isHeld = footing.shape !== NONE && !this.isTied;
    const pressed = isHeld ? footing.compression + dt * (-(normal.speed + normal.start) / (2 * rows.slope)) : 0;
    const compression = Math.min(Math.max(pressed, 0), this.wheel.travel);
    wheels.rise[row] = compression - wheels.compression[row];
    wheels.compression[row] = compression;
    wheels.ground[row] = isHeld && (compression > 0 || this.tyre.load > 0) ? bodies.id[shapes.body[footing.shape]] : 0;
  }

  private keepTyre({ wheels, dt }: State): void {
    const { rows, tyre, footing, wheel, row } = this;
    const { along, across } = rows;
    wheels.spin[row] = tyre.rimSpeed / wheel.radius;
    const angle = wheels.angle[row] + dt * wheels.spin[row];
    wheels.angle[row] = Math.abs(angle) < 4 * Math.PI ? angle : angle % (4 * Math.PI);
    if (footing.shape === NONE) {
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
  }
}
