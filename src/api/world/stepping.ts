/** Runs steps. Whatever user code throws, the step is finished first and the world stays whole. */

import type { Dimension } from '../../checks/dimension.ts';
import { loadFluids } from '../../edits/buoyancy.ts';
import { boardCharacters, rememberCharacterPoses } from '../../edits/character-carrying.ts';
import { type Journeys, listGoals, shareOutJourneys } from '../../edits/journeys.ts';
import { refuseCrowding } from '../../edits/limits.ts';
import { beginStep, endStep } from '../../edits/step.ts';
import { recordBodyEvent } from '../../state/events.ts';
import { deliverEvents } from '../events/delivery.ts';
import type { Core } from './core.ts';
import { isTooShortToStep } from './options.ts';
import { refuseInPairFilter } from './pair-filters.ts';

/** In seconds. After a longer pause, as in a hidden tab, `advance` lets the rest go. */
const LONGEST_CATCH_UP = 0.25;
/** Of a step. Frame times that add up to whole steps but for rounding count as whole steps. */
const ROUNDING = 1e-9;

export function refuseWhileStepping<D extends Dimension>(core: Core<D>, method: string): void {
  refuseInPairFilter(method);
  if (core.stepping)
    throw new Error(
      `world.${method} cannot be called from a handler or field of the same world. Call it after the step.`,
    );
}

export function refuseWhileSolving<D extends Dimension>(core: Core<D>, method: string): void {
  if (core.solving)
    throw new Error(`world.${method} cannot be called from a field, in the middle of a step. Call it in a handler.`);
}

function removeOverflowed<D extends Dimension>(core: Core<D>): void {
  const { state } = core;
  const { items, count } = state.overflowed.list();
  for (let i = 0; i < count; i++) {
    recordBodyEvent(state, 'invalid', items[i]);
    core.bodies.remove(core.bodies.linkAt(items[i]));
  }
}

/** With the forces of fluids and wheels. */
function stepUnderLoads<D extends Dimension>({ state, solver, vehicles, loads }: Core<D>): void {
  loads.open(state);
  vehicles?.load(loads);
  if (state.fluids.size > 0) loadFluids(state, loads);
  loads.apply();
  try {
    solver.step(state);
    vehicles?.settle();
  } finally {
    loads.withdraw();
  }
}

function solve<D extends Dimension>(core: Core<D>, resume?: () => void): void {
  const { state, postponed } = core;
  core.solving = true;
  try {
    core.pairFilters.prepare();
    if (state.fields) core.fields.wakeDisturbed();
    if (state.fluids.size + state.wheels.count > 0) stepUnderLoads(core);
    else core.solver.step(state);
    endStep(state);
    if (state.fields) core.fields.noteSleepers();
  } catch (error) {
    core.fail(error);
  }
  core.solving = false;
  resume?.();
  if (postponed.length === 0) return;
  for (const change of postponed.splice(0)) {
    try {
      change();
    } catch (error) {
      core.fail(error);
    }
  }
}

export function runStep<D extends Dimension>(core: Core<D>, dt: number, journeys?: Journeys): void {
  const { listeners } = core;
  core.stepping = true;
  try {
    rememberCharacterPoses(core.state);
    if (listeners.has('beforeStep')) listeners.emit('beforeStep', { dt });
    if (isTooShortToStep(dt)) core.state.time += dt;
    else {
      refuseCrowding(core.state, core.movedByStep);
      const after = core.state.characters.count > 0 ? boardCharacters(core.state, dt) : null;
      const resume = journeys && shareOutJourneys(core.state, journeys);
      beginStep(core.state, dt);
      removeOverflowed(core);
      solve(core, resume);
      core.joints.removeBroken();
      removeOverflowed(core);
      after?.();
      core.movedByStep = core.state.movedShapes.count;
    }
    deliverEvents(core);
    if (listeners.has('afterStep')) listeners.emit('afterStep', { dt });
  } catch (error) {
    core.fail(error);
  }
  core.stepping = false;
  if (core.errors.length > 0) throw core.errors.pop();
}

export function advance<D extends Dimension>(core: Core<D>, elapsed: number): number {
  const { timeStep } = core.state.settings;
  core.backlog = Math.min(core.backlog, timeStep) + Math.min(elapsed, LONGEST_CATCH_UP);
  core.blend = 1;
  let steps = 0;
  let goals: Journeys['goals'] | undefined;
  for (; core.backlog >= timeStep * (1 - ROUNDING); steps++) {
    const left = Math.floor(core.backlog / timeStep + ROUNDING);
    if (left > 1) goals ??= listGoals(core.state);
    core.backlog -= timeStep;
    runStep(core, timeStep, goals && left > 1 ? { steps: left, goals } : undefined);
  }
  core.blend = Math.max(0, core.backlog / timeStep);
  return steps;
}
