/** What fluids do to the bodies in them: Archimedes' force, drag on the submerged volume, and the loss to waves. */

import { findPairs } from '../collision/broad-phase/broad-phase.ts';
import { Submersion } from '../collision/fluids/submersion.ts';
import { AXES } from '../math/axes.ts';
import {
  add,
  copy,
  dot,
  isZero,
  length,
  load,
  negate,
  normalize,
  ORIGIN,
  scale,
  set,
  subtract,
  toVec,
  Vec,
  type XYZ,
} from '../math/vec.ts';
import { DYNAMIC, velocityAt } from '../state/bodies.ts';
import { SENSOR } from '../state/shapes.ts';
import { wakeIfAsleep } from '../state/sleep.ts';
import type { FluidSpec } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { SLEEP_TIME } from '../state/tolerances.ts';
import { buildShape } from './blueprint.ts';
import type { Loads } from './loads.ts';
import { inverseMassAlong } from './motion.ts';

/** Per second. A crate's bobbing then dies away in about three seconds. */
const DEFAULT_DRAG = 2;
/** Of a body's size. Where it bobs it makes waves, which drag as a layer of this depth under its waterplane would. */
const WAVE_DEPTH = 0.25;

/** In steps: how far ahead the stiffest springs are taken. From 3 on, a body with no mass does not overshoot. */
const STIFF_LEAD = 3;

/**
 * Of √(g / reach). Water rights a body, or capsizes it, by a lever that may be a hundredth of its width, and so far more slowly
 * than anything falls. One that turns faster than this may still have a degree to go.
 */
const SETTLED_SPIN = 1e-3;

const submersion = new Submersion();
const [up, current, relative, force, spin] = Array.from({ length: 5 }, () => new Vec());

/** A point at which buoyancy grows with depth, by `stiffness` newtons for each metre. */
interface Spring {
  readonly body: number;
  readonly point: XYZ;
  readonly stiffness: number;
  readonly damping: number;
  /** How fast it rises through the fluid. */
  readonly speed: number;
}

const volumeOf = ({ space, bodies, shapes }: State, shape: number): number =>
  buildShape(space, bodies.spec[shapes.body[shape]].shape[shapes.index[shape]], 'shape').solid?.volume ?? 0;

/** Of a body's point through the fluid at `end`. */
function velocityThrough({ bodies, pairs }: State, end: number, flow: XYZ, point: XYZ): Vec {
  add(current, velocityAt(current, bodies, pairs.body[end], point), flow);
  return subtract(relative, velocityAt(relative, bodies, pairs.body[end ^ 1], point), current);
}

function buoy(state: State, loads: Loads, end: number, fluid: FluidSpec, springs: Spring[]): void {
  const { bodies, pairs, dt } = state;
  const { volume, centroid, inertia } = submersion;
  const { density, drag = DEFAULT_DRAG } = fluid;
  const body = pairs.body[end ^ 1];
  const flow = fluid.flow ? toVec(fluid.flow) : ORIGIN;
  const own = loads.on(body);
  const weight = density * length(state.gravity) * bodies.gravityScale[body];
  const damping = drag * density * volume;

  own.push(scale(force, up, weight * volume), centroid);
  copy(force, velocityThrough(state, end, flow, centroid));
  for (const axis of AXES) own.damp(axis, centroid, damping, dot(axis, force), dt);
  subtract(spin, load(spin, bodies.angularVelocity, body), load(current, bodies.angularVelocity, pairs.body[end]));
  own.dampTurning(inertia, drag * density, spin, dt);

  const addSpring = (point: XYZ, area: number, pressure: number): void => {
    const speed = dot(up, velocityThrough(state, end, flow, point));
    springs.push({
      body,
      point: copy(new Vec(), point),
      stiffness: Math.abs(weight) * area,
      damping: area * pressure,
      speed,
    });
  };
  // The spring's force is that of the middle of the step.
  const pressure = drag * density * WAVE_DEPTH * bodies.size[body] + (dt * Math.abs(weight)) / 2;
  let waterplane = 0;
  submersion.sampleWaterplane(state, end, up, (point, area) => {
    waterplane += area;
    addSpring(point, area, pressure);
  });
  // Under the surface, all its buoyancy will be gone once it has risen by its depth.
  const hidden = submersion.meanWaterplane(state, end, up) - waterplane;
  if (hidden > 0) addSpring(centroid, hidden, 0);
  own.supported ||= waterplane > 0 && isZero(flow) && !state.awakeBodies.has(pairs.body[end]);
}

/** A spring that the step cannot follow is taken further ahead, which lets a light body come to rest without hopping. */
function dampSprings(state: State, loads: Loads, springs: readonly Spring[]): void {
  const { dt } = state;
  const strains = new Map<number, number>();
  for (const { body, point, stiffness } of springs)
    strains.set(body, (strains.get(body) ?? 0) + dt * dt * stiffness * inverseMassAlong(state, body, up, point));
  for (const { body, point, stiffness, damping, speed } of springs) {
    const strain = Math.min(strains.get(body) as number, 1);
    loads.on(body).damp(up, point, damping + stiffness * dt * STIFF_LEAD * strain * strain, speed, dt);
  }
}

/** Keeps a body awake that is still finding its trim, and does not only quiver. One that is aground has contacts to judge it by. */
function watchTrim({ bodies, gravity }: State, body: number, displaced: number): void {
  const { angularVelocity, strayed, quietTime } = bodies;
  const afloat = 2 * displaced > bodies.mass[body];
  const settled = SETTLED_SPIN * Math.sqrt(length(gravity) / bodies.reach[body]);
  const turning = length(load(spin, angularVelocity, body)) > settled;
  const turned = length(set(spin, strayed[6 * body + 3], strayed[6 * body + 4], strayed[6 * body + 5]));
  if (afloat && turning && turned > settled * Math.max(quietTime[body], SLEEP_TIME)) quietTime[body] = 0;
}

/** The end of a sensor's pair that is a fluid round a dynamic body's solid shape, if it has one. */
function fluidEnd({ bodies, shapes, pairs }: State, pair: number): number | undefined {
  const end = shapes.surface[pairs.shape[2 * pair]].fluid ? 2 * pair : 2 * pair + 1;
  const solid = bodies.type[pairs.body[end ^ 1]] === DYNAMIC && !(shapes.flags[pairs.shape[end ^ 1]] & SENSOR);
  return solid && shapes.surface[pairs.shape[end]].fluid ? end : undefined;
}

function listFluidEnds(state: State): number[] {
  const { items, count } = state.awakeSensors.list();
  return Array.from(items.subarray(0, count), (pair) => fluidEnd(state, pair)).filter((end) => end !== undefined);
}

export function loadFluids(state: State, loads: Loads): void {
  const { pairs, shapes, awakeBodies } = state;
  findPairs(state);
  normalize(up, negate(up, state.gravity));
  // A sleeping body's pair is looked at only if the fluid is new, or has moved.
  for (const end of listFluidEnds(state)) {
    if (!awakeBodies.has(pairs.body[end ^ 1]) && submersion.measure(state, end, up, volumeOf))
      wakeIfAsleep(state, pairs.body[end ^ 1]);
  }
  const springs: Spring[] = [];
  const displaced = new Map<number, number>();
  for (const end of listFluidEnds(state)) {
    const [body, fluid] = [pairs.body[end ^ 1], shapes.surface[pairs.shape[end]].fluid as FluidSpec];
    if (!awakeBodies.has(body) || !submersion.measure(state, end, up, volumeOf)) continue;
    displaced.set(body, (displaced.get(body) ?? 0) + fluid.density * submersion.volume);
    buoy(state, loads, end, fluid, springs);
  }
  for (const [body, mass] of displaced) watchTrim(state, body, mass);
  dampSprings(state, loads, springs);
}
