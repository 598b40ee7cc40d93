/** What fluids and wheels put on one dynamic body for a step. */
import { AXES } from '../math/axes.ts';
import { REAL_ZERO } from '../math/real.ts';
import { loadTensor, Tensor, transform } from '../math/tensor.ts';
import { add, addScaled, copy, cross, load, ORIGIN, scale, set, store, subtract, Vec, type XYZ } from '../math/vec.ts';
import type { Bodies } from '../state/bodies.ts';
import type { Damper } from './ties.ts';

/** A motion, or a force with its torque, is six numbers. */
const SIX = 6;
/** A damper at a corner acts on three of them at once, so this times the diagonal is at least as firm. */
const DIAGONAL_MARGIN = 3;

const [arm, linear, angular] = [new Vec(), new Vec(), new Vec()];
const inverseInertia = new Tensor();
const row = new Float64Array(SIX);
/** D·M⁻¹, with a seventh column for the right-hand side. */
const system = new Float64Array(SIX * (SIX + 1));

function spread(out: Float64Array, at: number, first: XYZ, second: XYZ): void {
  out[at] = first.x;
  out[at + 1] = first.y;
  out[at + 2] = first.z;
  out[at + 3] = second.x;
  out[at + 4] = second.y;
  out[at + 5] = second.z;
}

export class Load {
  readonly force = new Vec();
  readonly torque = new Vec();
  /** Whether it is held up by what stands still, and the sum of the damping forces on it. */
  supported = false;
  unrest = REAL_ZERO;
  /** Whether it is tied to what it stands on, and would sleep with that whatever its balance. */
  riding = false;
  body = 0;
  /** What the body had before, to be given back after the step. */
  readonly ownAcceleration = new Vec();
  readonly ownTorque = new Vec();
  /** D: the step times the damping matrix, if there is a damper. */
  private damping: Float64Array | null = null;
  private bodies!: Bodies;

  /** Starts it from nothing. */
  open(bodies: Bodies, body: number): void {
    this.bodies = bodies;
    this.body = body;
    copy(this.force, ORIGIN);
    copy(this.torque, ORIGIN);
    this.supported = this.riding = false;
    this.unrest = 0;
    this.damping = null;
  }

  get damped(): boolean {
    return this.damping !== null;
  }

  /** A force at a point of the world. */
  push(force: XYZ, point: XYZ): void {
    add(this.force, this.force, force);
    add(this.torque, this.torque, cross(arm, this.armTo(point), force));
  }

  /** A damper along a unit axis at a point of the world. It is at this speed now. */
  damp(axis: XYZ, point: XYZ, damping: number, speed: number, dt: number): void {
    const about = cross(arm, this.armTo(point), axis);
    addScaled(this.force, this.force, axis, -damping * speed);
    addScaled(this.torque, this.torque, about, -damping * speed);
    this.unrest += damping * Math.abs(speed);
    spread(row, 0, axis, about);
    this.damping ??= new Float64Array(SIX * SIX);
    for (let i = 0; i < SIX; i++)
      for (let j = 0; j < SIX; j++) this.damping[SIX * i + j] += dt * damping * row[i] * row[j];
  }

  /** A damper against turning, of `factor` times this tensor. It is at this spin now. */
  dampTurning(tensor: Tensor, factor: number, spin: XYZ, dt: number): void {
    addScaled(this.torque, this.torque, transform(angular, tensor, spin), -factor);
    this.damping ??= new Float64Array(SIX * SIX);
    for (let k = 0; k < 3; k++) {
      const at = 2 * (3 + k) + 1;
      addScaled(linear, load(linear, this.damping, at), transform(angular, tensor, AXES[k]), dt * factor);
      store(this.damping, at, linear);
    }
  }

  /** The trace of D·M⁻¹: how many times over the dampers could stop the body within the step. */
  strain(): number {
    let trace = 0;
    if (this.fillSystem()) for (let i = 0; i < SIX; i++) trace += system[(SIX + 2) * i];
    return trace;
  }

  /** D's diagonal, as dampers at the centre of mass. They aim at its present motion, so they take the load back as it yields. */
  dampers(dimensions: number, dt: number): Damper[] {
    const { bodies, body } = this;
    return (dimensions === 2 ? [0, 1, 5] : [0, 1, 2, 3, 4, 5]).map((k) => ({
      form: k < 3 ? 'slide' : 'twist',
      axis: AXES[k % 3],
      damping: (DIAGONAL_MARGIN * (this.damping as Float64Array)[(SIX + 1) * k]) / dt,
      speed: (k < 3 ? bodies.velocity : bodies.angularVelocity)[3 * body + (k % 3)],
    }));
  }

  /**
   * Gives the dampers the velocities of the step's end, for a body on which nothing else acts but this force and torque:
   * (1 + D·M⁻¹)·total = the present total. Gauss–Jordan needs no pivots, as that is similar to a positive definite matrix.
   */
  makeImplicit(force: XYZ, torque: XYZ): void {
    if (!this.fillSystem()) return;
    spread(row, 0, add(linear, this.force, force), add(angular, this.torque, torque));
    for (let i = 0; i < SIX; i++) {
      system[(SIX + 2) * i]++;
      system[(SIX + 1) * i + SIX] = row[i];
    }
    for (let k = 0; k < SIX; k++) {
      for (let i = 0; i < SIX; i++) {
        const factor = i === k ? 0 : system[(SIX + 1) * i + k] / system[(SIX + 2) * k];
        for (let j = k; j <= SIX; j++) system[(SIX + 1) * i + j] -= factor * system[(SIX + 1) * k + j];
      }
    }
    for (let i = 0; i < SIX; i++) row[i] = system[(SIX + 1) * i + SIX] / system[(SIX + 2) * i];
    subtract(this.force, set(linear, row[0], row[1], row[2]), force);
    subtract(this.torque, set(angular, row[3], row[4], row[5]), torque);
  }

  private fillSystem(): boolean {
    const { damping, bodies, body } = this;
    if (!damping) return false;
    loadTensor(inverseInertia, bodies.inverseInertia, body);
    for (let i = 0; i < SIX; i++) {
      scale(linear, load(linear, damping, 2 * i), bodies.inverseMass[body]);
      spread(system, (SIX + 1) * i, linear, transform(angular, inverseInertia, load(angular, damping, 2 * i + 1)));
    }
    return true;
  }

  private armTo(point: XYZ): Vec {
    return subtract(arm, point, load(arm, this.bodies.center, this.body));
  }
}
