/** Chooses, at the start of a piece, which contacts carry, stick and slip, and how long those modes may be trusted. */

import { copy, isZero, length, ORIGIN, subtract, Vec } from '../../math/vec.ts';
import { TOO_STIFF, UNSOLVED } from './budget.ts';
import type { Contact } from './constraints/contact.ts';
import { scaleOf, solveAgain, solveCoulomb, solveModes } from './constraints/coulomb.ts';
import { GRIP, type Row } from './constraints/row.ts';
import { ON_SIDE } from './geometry/feature.ts';
import type { Island } from './island.ts';
import type { Mover } from './mover.ts';
import type { Run } from './run.ts';
import {
  BALANCED,
  CREEP_PIECE,
  DRIFT,
  MOST_STALLS,
  MOST_TURN,
  NEARLY_SOLVED,
  ROUGHLY_SOLVED,
  SHORTEST_GLIDE,
  SHORTEST_PIECE,
  SLIP_CHANGE,
  STILL,
  STRAIGHT_SLIP,
} from './tolerances.ts';

const difference = new Vec();

/** Whether a grip is at its bound, and that bound is a force. */
export const isSliding = (row: Row): boolean => row.kind === GRIP && !row.held && row.bound > 0;

/** The components of a grip's two rates along its direction, and across it. */
const rateAlong = ({ rate, direction, partner }: Row): number =>
  rate * direction + (partner ? partner.rate * partner.direction : 0);
const rateAcross = ({ rate, direction, partner }: Row): number =>
  partner ? Math.abs(partner.rate * direction - rate * partner.direction) : 0;

/** How soon a slip will stop, at its present rate. */
function stoppingTime(row: Row): number {
  const along = rateAlong(row);
  return row.slipping && along < 0 ? row.slip / -along : Number.POSITIVE_INFINITY;
}

/**
 * Takes a slip implicitly: friction opposes the slip that will be left after `span`, and may stop it by then. That is
 * stable however slow the slip, and has a solution where opposing the present slip has none (Painlevé's paradox).
 */
function creep(row: Row, span: number): void {
  row.slipping = false;
  row.creep = row.speed / span;
  if (row.partner) row.partner.creep = row.partner.speed / span;
}

function solve(run: Run, island: Island): boolean {
  island.poseProblem();
  return solveCoulomb(island.rows, run, island.creeping ? ROUGHLY_SOLVED : NEARLY_SOLVED);
}

/** Gives the rows their forces at a later stage of the piece. */
export function solveStage(run: Run, island: Island): boolean {
  steerSlips(island);
  island.poseProblem();
  if (island.creeping) return solveAgain(island.rows, run, ROUGHLY_SOLVED);
  return island.rows.length === 0 || solveModes(island.rows, run);
}

/**
 * Where contacts are redundant, a solution may put a grip at its bound though it does not start to slip. Such a grip
 * sticks: left to slide, it would free a motion that the next stage could not keep in check.
 */
function holdMarginalGrips(rows: readonly Row[]): void {
  const least = NEARLY_SOLVED * scaleOf(rows);
  for (const row of rows) {
    if (!isSliding(row) || row.slipping || Math.abs(rateAlong(row)) + rateAcross(row) > least) continue;
    row.held = true;
    if (row.partner) row.partner.held = true;
  }
}

/** A grip that its static friction cannot hold has its sliding friction at once, which may release others. */
function solveAndRelease(run: Run, island: Island): boolean {
  while (solve(run, island)) {
    holdMarginalGrips(island.rows);
    const released = island.rows.filter((row) => row.holding > 0 && row.limit === row.holding && isSliding(row));
    if (released.length === 0) return true;
    for (const row of released) row.limit = row.sliding;
  }
  return false;
}

/** Returns the span, which is shorter if slips had to creep. */
function solveOrCreep(run: Run, island: Island, span: number): number {
  island.creeping = false;
  for (const row of island.rows) {
    row.creep = 0;
    if (row.kind !== GRIP) continue;
    row.slipping = row.slip > row.margins.still;
    if (row.holding > 0) row.limit = row.slipping ? row.sliding : row.holding;
    if (row.slipping) row.aim(row.speed, row.partner ? row.partner.speed : 0);
  }
  if (!island.movers.some(({ stalls }) => stalls > MOST_STALLS) && solveAndRelease(run, island)) return span;
  const short = Math.min(span, CREEP_PIECE * run.state.dt);
  for (const row of island.rows) if (row.slipping) creep(row, short);
  island.creeping = true;
  if (!solve(run, island)) throw UNSOLVED;
  return short;
}

/** A slip turns the faster the slower it is, so one that curves needs short pieces, and in the end has to creep. */
function followSlips(run: Run, island: Island, longest: number): number {
  const shortest = Math.min(longest, CREEP_PIECE * run.state.dt);
  let span = longest;
  let creeping = false;
  for (const row of island.rows) {
    if (!isSliding(row) || !row.slipping) continue;
    const { slip } = row;
    const change = rateAcross(row) * Math.min(longest, stoppingTime(row));
    if (change <= row.margins.drift) continue;
    island.steady = false;
    if (change <= STRAIGHT_SLIP * slip + row.margins.still) continue;
    const limit = (SLIP_CHANGE * slip) / Math.max(rateAcross(row), row.bound * row.diagonal);
    span = Math.min(span, Math.max(limit, shortest));
    if (limit >= shortest) continue;
    creep(row, shortest);
    creeping = true;
  }
  island.creeping ||= creeping;
  if (creeping && !solve(run, island)) throw UNSOLVED;
  return span;
}

/** Sets to zero what the contacts leave of a body's motion, where that is only rounding. */
function balance(run: Run, island: Island, scale: number): void {
  const { size } = run.state.bodies;
  island.resting = !run.state.fields;
  for (const { body, velocity, spin, acceleration, spinRate } of island.movers) {
    if (scale > 0 && length(acceleration) <= BALANCED * scale) {
      copy(acceleration, ORIGIN);
      if (length(velocity) <= DRIFT * STILL * size[body]) copy(velocity, ORIGIN);
    }
    if (scale > 0 && length(spinRate) * size[body] <= BALANCED * scale) {
      copy(spinRate, ORIGIN);
      if (length(spin) <= DRIFT * STILL) copy(spin, ORIGIN);
    }
    island.resting &&= isZero(velocity) && isZero(spin) && isZero(acceleration) && isZero(spinRate);
  }
  island.resting &&= !isDriven(island);
}

const moves = ({ dynamic, fixed }: Mover): boolean => !dynamic && !fixed;
const hasMovingEnd = ({ a, b }: { a: Mover; b: Mover }): boolean => moves(a) || moves(b);

/** Whether it touches, or is joined to, a kinematic body that moves. */
export const isDriven = ({ contacts, parts }: Island): boolean =>
  contacts.some(hasMovingEnd) || parts.some(hasMovingEnd);

const turns = ({ oriented, spin, spinRate }: Mover): boolean => oriented && !(isZero(spin) && isZero(spinRate));

/** Whether a contact's rows stay as they are while the bodies keep their accelerations. */
function keepsItsRows({ a, b, feature, margins }: Contact, scale: number): boolean {
  if (turns(a) || turns(b)) return false;
  if (feature.kind === ON_SIDE && !a.dynamic) return true;
  return (
    length(subtract(difference, b.velocity, a.velocity)) <= margins.drift &&
    length(subtract(difference, b.acceleration, a.acceleration)) <= BALANCED * scale
  );
}

function hasConstantForces(run: Run, island: Island, scale: number): boolean {
  if (run.state.fields || island.parts.length > 0) return false;
  for (const mover of island.movers) {
    if (mover.linearDamping > 0 || mover.angularDamping > 0) return false;
    if (turns(mover) && (mover.lopsided || !isZero(mover.spinRate))) return false;
  }
  for (const contact of island.contacts) if (!keepsItsRows(contact, scale)) return false;
  return true;
}

const turningPace = ({ oriented, spin, spinRate }: Mover): number =>
  oriented ? length(spin) + Math.sqrt(length(spinRate)) : 0;

/** The fastest rate at which anything in it changes, in radians a second. */
function paceOf({ movers, contacts, parts, springs }: Island): number {
  let pace = 0;
  for (const mover of movers) pace = Math.max(pace, turningPace(mover), mover.linearDamping, mover.angularDamping);
  for (const { a, b, normalRate } of contacts)
    pace = Math.max(pace, turningPace(a), turningPace(b), length(normalRate));
  for (const part of parts) pace = Math.max(pace, turningPace(part.a), turningPace(part.b), part.pace);
  for (const { rows, stiffness, damping } of springs)
    for (const { diagonal } of rows) pace = Math.max(pace, Math.sqrt(stiffness * diagonal), damping * diagonal);
  return pace;
}

function limitSpan(run: Run, island: Island, longest: number): number {
  const { dt, settings } = run.state;
  let span = longest;
  if (!island.steady) {
    const pace = paceOf(island);
    if (!(pace * SHORTEST_PIECE * dt < 1)) throw TOO_STIFF;
    const limit = Math.max(MOST_TURN[settings.integrator] / pace, SHORTEST_PIECE * dt);
    if (limit < span) span /= Math.ceil(span / limit);
    for (const { glidePace } of island.contacts) {
      if (!(glidePace * SHORTEST_GLIDE * dt < 1)) throw TOO_STIFF;
      const glide = MOST_TURN[settings.integrator] / glidePace;
      if (glide < span) span /= Math.ceil(span / glide);
    }
  }
  for (const row of island.rows) {
    if (!isSliding(row)) continue;
    // A steady slip stops on time. Any other is watched, but must not have time to turn back twice.
    if (island.steady) span = Math.min(span, stoppingTime(row));
    else if (row.slipping) span = Math.min(span, Math.max(2 * stoppingTime(row), SHORTEST_PIECE * dt));
    else if (row.partner && rateAlong(row) * span > row.margins.still) span = Math.min(span, CREEP_PIECE * dt);
  }
  return span;
}

/** Leaves the halted bodies with their accelerations, and the island with a span of at most `longest`. */
export function chooseModes(run: Run, island: Island, longest: number): void {
  const { rows } = island;
  let span = longest;
  let scale = 0;
  island.steady = true;
  island.creeping = false;
  if (rows.length === 0) island.poseProblem();
  else {
    span = solveOrCreep(run, island, longest);
    if (island.projectVelocities(run)) {
      island.measure(run, run.now);
      span = solveOrCreep(run, island, longest);
    }
    span = followSlips(run, island, span);
    island.takeForces();
    for (const row of rows) {
      row.heading = row.direction;
      scale = Math.max(scale, row.magnitude, Math.abs(row.offset));
    }
  }
  island.keepLoads();
  balance(run, island, scale);
  island.steady = island.resting || (island.steady && !island.creeping && hasConstantForces(run, island, scale));
  island.span = limitSpan(run, island, span);
}

/**
 * Within a piece, turns each slip's friction against the slip as it now is. Past a stop it keeps pointing the same way,
 * so that the path is smooth up to the moment that is looked for; and a slip too slow to be followed is lagged.
 */
function steerSlips({ rows, span }: Island): void {
  for (const row of rows) {
    const { partner, heading, speed } = row;
    if (row.kind !== GRIP || row.held || !partner || row.creep !== 0) continue;
    const along = Math.abs(speed * heading + partner.speed * partner.heading);
    const turned = partner.speed * heading - speed * partner.heading;
    const across = Math.abs(turned) > row.margins.drift ? turned : 0;
    const ahead = Math.max(along, (Math.abs(row.limit * (row.parent?.load ?? 1)) * row.diagonal * span) / 2);
    row.aim(ahead * heading - across * partner.heading, ahead * partner.heading + across * heading);
  }
}
