/**
 * Resolves the impacts of one moment, over all the contacts that touch. Generalized Reflections (Smith, Kaufman, Vouga,
 * Tamstorf and Grinspun, 2012) keeps both Newton's cradle and symmetry: the elastic answer reflects whatever approaches,
 * again and again; the plastic one stops everything at once; and restitution blends the two. Friction follows, bounded
 * by the normal impulses. No step of this can add energy, unless restitution is above 1.
 */

import { coefficientsOf } from '../../collision/contacts/materials.ts';
import { add, copy, negate, ORIGIN, scale, toVec, Vec } from '../../math/vec.ts';
import { BREAKS } from '../../state/joints.ts';
import { checkLimit, UNSOLVED } from './budget.ts';
import { Contact } from './constraints/contact.ts';
import { solveCoulomb } from './constraints/coulomb.ts';
import { solveFrictionless } from './constraints/frictionless.ts';
import { residualOf } from './constraints/laws.ts';
import type { Part } from './constraints/part.ts';
import { GRIP, HOLD, PUSH, type Row, respond } from './constraints/row.ts';
import { addJointImpulse, findOverloaded } from './joint-loads.ts';
import type { Mover } from './mover.ts';
import type { Run } from './run.ts';
import { NEARLY_SOLVED, ROUGHLY_SOLVED } from './tolerances.ts';

/** Friction may drive a contact together again. After this many bounces in one moment, the rest are plastic. */
const MOST_BOUNCES = 64;
/** Up to this many rows, a plastic impact is solved together with its friction. */
const MOST_COUPLED_ROWS = 384;

const [point, normal] = [new Vec(), new Vec()];

const approaches = ({ kind, speed, margins }: Row): boolean =>
  (kind === HOLD ? Math.abs(speed) : -speed) > margins.still;

class Collision {
  private readonly run: Run;
  private readonly movers: readonly Mover[];
  readonly contacts: Contact[] = [];
  /** The rows that take impulses without friction, and the same with it. */
  readonly normals: Row[] = [];
  private readonly rows: Row[] = [];
  /** Of the approaches, before it is resolved. */
  readonly fastest: number;

  constructor(run: Run, movers: readonly Mover[], constraints: readonly (Contact | Part)[]) {
    this.run = run;
    this.movers = movers;
    for (const constraint of constraints) {
      for (const row of constraint.rows) row.impulse = 0;
      if (constraint instanceof Contact) this.addContact(constraint);
      else if (constraint.touching && constraint.rows[0].kind !== GRIP) {
        this.normals.push(...constraint.rows);
        this.rows.push(...constraint.rows);
      }
    }
    this.fastest = this.normals.reduce((most, { speed }) => Math.max(most, -speed), 0);
  }

  private addContact(contact: Contact): void {
    const { rows, friction } = contact;
    contact.approach = -rows[0].speed;
    this.contacts.push(contact);
    this.normals.push(rows[0]);
    this.rows.push(rows[0]);
    if (friction) this.rows.push(friction);
    if (friction?.partner) this.rows.push(friction.partner);
  }

  resolve(): void {
    for (let round = 0; this.normals.some(approaches); round++) {
      const restitution = round < MOST_BOUNCES ? this.restitution() : 0;
      if (restitution === 0 && this.stopWithFriction()) continue;
      this.bounce(restitution);
      this.rub();
    }
  }

  /** The mean over what approaches, weighted by speed. Joints, and contacts slower than `restSpeed`, do not bounce. */
  private restitution(): number {
    const { state } = this.run;
    let [rebounds, speeds] = [0, 0];
    for (const row of this.normals) if (row.kind === PUSH && approaches(row)) speeds -= row.speed;
    for (const { rows, pair } of this.contacts) {
      if (approaches(rows[0]) && -rows[0].speed >= state.settings.restSpeed)
        rebounds -= rows[0].speed * coefficientsOf(state, pair).restitution;
    }
    return rebounds > 0 ? rebounds / speeds : 0;
  }

  /** Gives the bodies the rows' forces as impulses. */
  private apply(rows: readonly Row[]): void {
    const { run } = this;
    for (const mover of this.movers) mover.clearResponse();
    respond(rows);
    for (const mover of this.movers) mover.takeImpulse();
    for (const row of rows) row.impulse += row.force;
    for (const row of this.rows) row.readSpeed();
    run.work += this.rows.length;
    checkLimit(run);
  }

  /** Returns false if it has left something to stop: all, or the last digits of an answer that was not quite found. */
  private stopWithFriction(): boolean {
    const { rows } = this;
    if (rows.length > MOST_COUPLED_ROWS) return false;
    for (const row of rows) row.poseImpulse(1);
    const solved = solveCoulomb(rows, this.run, NEARLY_SOLVED, ROUGHLY_SOLVED);
    if (solved || (rows.length > this.normals.length && residualOf(rows) <= ROUGHLY_SOLVED)) this.apply(rows);
    return solved;
  }

  /** Leaves each normal's `force` at the impulse that it took. */
  private bounce(restitution: number): void {
    const { normals, run } = this;
    const before = normals.map((row) => row.impulse);
    for (const row of normals) row.poseImpulse(1);
    if (!solveFrictionless(normals, run)) throw UNSOLVED;
    for (const row of normals) row.plastic = row.force;
    while (restitution > 0 && normals.some(approaches)) {
      const reflected = normals.filter((row) => row.kind === HOLD || approaches(row));
      for (const row of reflected) row.poseImpulse(row.kind === HOLD ? 1 : 2);
      if (!solveFrictionless(reflected, run)) throw UNSOLVED;
      this.apply(reflected);
    }
    normals.forEach((row, i) => {
      row.force = (1 - restitution) * (row.plastic - (row.impulse - before[i]));
    });
    this.apply(normals);
    normals.forEach((row, i) => {
      row.force = row.impulse - before[i];
    });
  }

  private rub(): void {
    const rows = this.normals.filter((row) => row.kind === HOLD);
    const holds = rows.length;
    for (const { friction } of this.contacts) {
      if (!friction || !(friction.bound > 0)) continue;
      rows.push(friction);
      if (friction.partner) rows.push(friction.partner);
    }
    if (rows.length === holds) return;
    for (const row of rows) row.poseImpulse(1);
    if (!solveCoulomb(rows, this.run, ROUGHLY_SOLVED)) throw UNSOLVED;
    this.apply(rows);
  }
}

/** An impact is reported for each pair that was approaching, amid the points that were, unless it was only settling. */
function report(run: Run, contacts: readonly Contact[]): void {
  const { pairs, settings } = run.state;
  for (let i = 0; i < contacts.length; ) {
    const { pair } = contacts[i];
    let fastest = contacts[i];
    let [impulse, count] = [0, 0];
    copy(point, ORIGIN);
    for (; i < contacts.length && contacts[i].pair === pair; i++) {
      const contact = contacts[i];
      if (contact.approach > fastest.approach) fastest = contact;
      impulse += contact.rows[0].impulse;
      if (contact.approach <= contact.margins.still) continue;
      add(point, add(point, point, contact.b.center), contact.armB);
      count++;
    }
    if (count === 0 || (fastest.approach < settings.restSpeed && pairs.touching[pair] > 0)) continue;
    if (fastest.feature.flipped) negate(normal, fastest.normal);
    else copy(normal, fastest.normal);
    run.logImpact(pair, scale(point, point, 1 / count), normal, fastest.approach, impulse);
  }
}

/** A joint that the blow would overload breaks at once, and takes none of it. That spares others, so the worst goes first. */
function resolveAndSnap(run: Run, movers: readonly Mover[], constraints: (Contact | Part)[]): Collision {
  const isBreakable = (constraint: Contact | Part): constraint is Part =>
    !(constraint instanceof Contact) && (run.state.joints.flags[constraint.joint] & BREAKS) !== 0;
  const motions = constraints.some(isBreakable) && movers.map(({ velocity, spin }) => [velocity, spin].map(toVec));
  for (;;) {
    const collision = new Collision(run, movers, constraints);
    collision.resolve();
    if (!motions) return collision;
    const overloaded = findOverloaded(run, constraints.filter(isBreakable));
    if (overloaded.length === 0) return collision;
    for (const joint of overloaded) run.snapped.add(joint);
    const kept = constraints.filter(
      (constraint) => constraint instanceof Contact || !run.snapped.has(constraint.joint),
    );
    constraints.splice(0, constraints.length, ...kept);
    movers.forEach(({ velocity, spin }, i) => {
      copy(velocity, motions[i][0]);
      copy(spin, motions[i][1]);
    });
    for (const { rows } of constraints) for (const row of rows) row.readSpeed();
  }
}

/**
 * Changes the velocities of a halted cluster so that nothing in it approaches, and measures its rows again. Returns the
 * fastest approach that there was.
 */
export function resolveImpacts(run: Run, movers: readonly Mover[], constraints: (Contact | Part)[]): number {
  const { contacts, fastest } = resolveAndSnap(run, movers, constraints);
  report(run, contacts);
  for (const constraint of constraints) {
    if (!(constraint instanceof Contact)) addJointImpulse(run, constraint);
    constraint.measure();
  }
  return fastest;
}
