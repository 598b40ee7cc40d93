/** The user's force fields. */
import { type Check, callable, finite, record } from '../../checks/checks.ts';
import type { Dimension } from '../../checks/dimension.ts';
import type { AnyVector } from '../../checks/vectors.ts';
import { IntList } from '../../math/int-list.ts';
import { add, copy, isZero, length, loaded, ORIGIN, store, subtract, toVec, Vec } from '../../math/vec.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { type Fields, present, type Stage } from '../../state/fields.ts';
import { wake } from '../../state/sleep.ts';
import { LARGEST } from '../../state/tolerances.ts';
import type { Host } from '../link.ts';
import type { Field, FieldOptions, FieldSample } from '../types.ts';

/** A sleeping body wakes when the fields' force on it changes by this share. */
const WAKING_CHANGE = 0.01;

const fieldOptions = record({}, { potential: callable as Check<unknown> });

export class FieldSet<D extends Dimension> implements Fields {
  private entries: readonly ({ readonly field: Field<D> } & FieldOptions<D>)[] = [];
  private readonly core: Host<D>;
  /** The bodies that were awake when the step began. */
  private readonly wereAwake = new IntList();

  constructor(core: Host<D>) {
    this.core = core;
  }

  add(field: Field<D>, options: FieldOptions<D>): () => void {
    const entry = { field: callable(field, 'field'), ...(fieldOptions(options, 'options') as FieldOptions<D>) };
    this.core.edit(() => this.replace([...this.entries, entry]));
    return () => this.core.edit(() => this.replace(this.entries.filter((other) => other !== entry)));
  }

  /** It wakes nothing that the change does not push, so a world made from a snapshot can be given its fields again. */
  private replace(entries: typeof this.entries): void {
    const { state } = this.core;
    if (entries.length === this.entries.length) return;
    this.entries = entries;
    state.fields = entries.length > 0 ? this : null;
    for (let body = 0; !state.fields && body < state.bodies.count; body++) {
      if (!isZero(loaded(state.bodies.fieldForce, body))) wake(state, body);
      store(state.bodies.fieldForce, body, ORIGIN);
    }
  }

  private sample(body: number, stage: Stage): FieldSample<D> {
    const { core } = this;
    const { fromVector } = core.conversions;
    const vector = new Vec();
    return {
      body: core.bodies.linkAt(body).handle,
      position: fromVector(stage.center(vector, body)),
      velocity: fromVector(stage.velocity(vector, body)),
      positionOf: (other) => fromVector(stage.center(vector, core.bodies.ownLink(other, 'body').liveRow)),
      velocityOf: (other) => fromVector(stage.velocity(vector, core.bodies.ownLink(other, 'body').liveRow)),
    };
  }

  /** A field that throws, or returns what is no vector, adds no force; the step throws its error at the end. */
  force(out: Vec, body: number, stage: Stage): Vec {
    const { state } = this.core;
    const sample = this.sample(body, stage);
    const total = new Vec();
    for (const { field } of this.entries) {
      try {
        const force = field(sample, stage.time);
        if (force !== undefined && force !== null) add(total, total, this.checked(force));
      } catch (error) {
        this.core.fail(error);
      }
    }
    const usable = length(total) * state.bodies.inverseMass[body] < LARGEST;
    if (!usable) state.overflowed.add(body);
    else if (state.awakeBodies.has(body)) store(state.bodies.fieldForce, body, total);
    return copy(out, usable ? total : ORIGIN);
  }

  /** A force that is not finite is no mistake in the call but an overflow, as at the centre of an inverse square. */
  private checked(force: D['vector']): Vec {
    const { x, y, z = 0 }: AnyVector = force;
    const overflowed =
      typeof (x + y + z) === 'number' && x !== undefined && y !== undefined && !Number.isFinite(x + y + z);
    return toVec(overflowed ? { x: Number.NaN, y: 0 } : this.core.conversions.vector(force, "A field's force"));
  }

  /** Asks the fields about each sleeping body once, and wakes those on which the force has changed. */
  wakeDisturbed(): void {
    const { state } = this.core;
    const { bodies, awakeBodies } = state;
    const [stage, force] = [present(state), new Vec()];
    for (let body = 0; body < bodies.count; body++) {
      if (bodies.type[body] !== DYNAMIC || awakeBodies.has(body)) continue;
      const before = loaded(bodies.fieldForce, body);
      if (length(subtract(force, this.force(force, body, stage), before)) > WAKING_CHANGE * length(before))
        wake(state, body);
    }
    const { items, count } = awakeBodies.list();
    this.wereAwake.count = 0;
    for (let i = 0; i < count; i++) this.wereAwake.push(items[i]);
  }

  /** Notes the force at rest on each body that fell asleep in this step. Else a drag, which then vanishes, would wake it. */
  noteSleepers(): void {
    const { state } = this.core;
    const { items, count } = this.wereAwake;
    for (let i = 0; i < count; i++) {
      const body = items[i];
      if (state.bodies.type[body] !== DYNAMIC || state.awakeBodies.has(body)) continue;
      store(state.bodies.fieldForce, body, this.force(new Vec(), body, present(state)));
    }
  }

  potential(body: number): number {
    let total = 0;
    for (const { potential } of this.entries) {
      const { state } = this.core;
      if (potential)
        total += finite(potential(this.sample(body, present(state)), state.time) ?? 0, "A field's potential");
    }
    return total;
  }
}
