/**
 * The kernels that move bodies through a substep.
 *
 * Warm starting would apply every constraint's last force again. The sum of those on a body is just what the constraints
 * added to its velocity in the last substep, so that is kept, as `push`, and warm starting is one addition for each body.
 */
import { add, div, ifLess, max, min, mul, sqrt } from '../../../lanes/arithmetic.ts';
import type { KernelSet } from '../../../lanes/bundle.ts';
import { type Lane, trace } from '../../../lanes/graph.ts';
import {
  cross,
  dot,
  type Lanes,
  length,
  minus,
  plus,
  plusScaled,
  rotated,
  scaled,
  transformed,
  turnedBy,
  unrotated,
  ZERO,
} from '../../../lanes/vectors.ts';
import type { Dimensions } from '../../../math/layout.ts';
import type { Place } from '../../../state/places.kernel.ts';
import { BODY, GYROSCOPE } from '../memory/layouts.ts';
import { angularOf, linearOf, SUBSTEP, SUBSTEP_RATE, WideScope } from '../memory/wide.kernel.ts';

/** dv/dt = a − c·v over a substep gives v + h·(a − c·v)·(1 − e⁻ˣ)/x with x = c·h. The last factor is `kept` over `whole`. */
function decayOf(damping: Lane, substep: Lane): { x: Lane; kept: Lane; whole: Lane } {
  const x = min(mul(damping, substep), 1e6);
  // A rational form, which holds for any x.
  const kept = add(1, mul(x, add(1 / 2, mul(x, 1 / 6))));
  return { x, kept, whole: add(1, mul(x, kept)) };
}

/** The damping, and the time for which an acceleration counts. */
function dragOf(damping: Lane): Lanes {
  const { x, kept, whole } = decayOf(damping, SUBSTEP);
  return [mul(x, SUBSTEP_RATE), div(mul(SUBSTEP, kept), whole)];
}

/** The substep over that time. */
export function heftOf(damping: Lane, substep: Lane): Lane {
  const { kept, whole } = decayOf(damping, substep);
  return div(whole, kept);
}

const accelerated = (velocity: Lanes, acceleration: Lanes, [damping, span]: Place[]): Lanes =>
  plusScaled(velocity, minus(acceleration, scaled(velocity, damping.value)), span.value);

export function bodyKernels(dimensions: Dimensions): KernelSet {
  const scope = new WideScope(dimensions, (layouts) => layouts.body.end);
  const { solverBody } = scope.layouts.body;
  const body = scope.variables(BODY, scope.layouts.body);
  const drags = [
    [body.linearDamping, body.linearSpan],
    [body.angularDamping, body.angularSpan],
  ];

  /** The constraints have just applied their forces of the last step to velocities of zero. */
  function begin(): void {
    for (const [damping, span] of drags) [damping.value, span.value] = dragOf(damping.value);
    body.push.set(scope.read(solverBody, 'velocity'));
    scope.write(solverBody, 'velocity', body.initial.get());
    scope.write(solverBody, 'moved', [...ZERO, ...ZERO]);
  }

  function accelerate(): void {
    const [velocity, acceleration] = [scope.read(solverBody, 'velocity'), body.acceleration.get()];
    const unconstrained = [
      ...accelerated(linearOf(velocity), linearOf(acceleration), drags[0]),
      ...accelerated(angularOf(velocity), angularOf(acceleration), drags[1]),
    ];
    body.unconstrained.set(unconstrained);
    scope.write(solverBody, 'velocity', plus(unconstrained, body.push.get()));
  }

  /** By the new velocity, which keeps constraints and springs stable; but in free flight by the mean of old and new. */
  function move(): void {
    const velocity = scope.read(solverBody, 'velocity');
    const held = linearOf(minus(velocity, body.unconstrained.get()));
    const steady = body.steadyAcceleration.get();
    const forced = minus(linearOf(body.acceleration.get()), steady);
    const lag = ifLess(0, add(dot(held, held), dot(forced, forced)), 0, mul(SUBSTEP, -0.5));
    const gaining = minus(steady, scaled(linearOf(velocity), body.linearDamping.value));
    const mean = plusScaled(velocity, [...gaining, ...ZERO], lag);
    scope.write(solverBody, 'moved', plusScaled(scope.read(solverBody, 'moved'), mean, SUBSTEP));
    scope.write(solverBody, 'turn', turnedBy(scope.read(solverBody, 'turn'), scaled(angularOf(velocity), SUBSTEP)));
  }

  function notePush(): void {
    body.push.set(minus(scope.read(solverBody, 'velocity'), body.unconstrained.get()));
  }

  const kernels = { begin: trace(begin), accelerate: trace(accelerate), move: trace(move), notePush: trace(notePush) };
  return { kernels, fields: scope.size };
}

/** In radians. The midpoint rule below is iterated, and each iteration leaves at most half of this share of the error. */
const LARGEST_TURN = 0.5;
const ITERATIONS = 4;

/**
 * Euler's equations, I·dω/dt = Iω × ω in the frame that turns with the body, by the midpoint rule. A body that turns by
 * its mean spin, between the two halves, keeps both its energy and its angular momentum (Simo and Wong, 1991).
 */
export function gyroscopeKernels(dimensions: Dimensions): KernelSet {
  const scope = new WideScope(dimensions, (layouts) => layouts.gyroscope.end);
  const { solverBody } = scope.layouts.gyroscope;
  const inertia = scope.inputs(GYROSCOPE, scope.layouts.gyroscope).inertia.get();
  const energyOf = (spin: Lanes): Lane => dot(spin, transformed(inertia, spin));

  function halfChange(spin: Lanes): Lanes {
    const turn = mul(length(spin), SUBSTEP);
    const followed = min(turn, LARGEST_TURN);
    // The rule goes with a turn of 2·atan(θ/2). For the true turn, its half step is longer by tan(θ/2) / (θ/2).
    const share = div(mul(0.5 * LARGEST_TURN, add(1, mul(mul(followed, followed), 1 / 12))), max(turn, LARGEST_TURN));
    return scaled(
      transformed(scope.read(solverBody, 'inverseMass').slice(1), cross(transformed(inertia, spin), spin)),
      share,
    );
  }

  function meanOf(start: Lanes): Lanes {
    let mean = start;
    for (let i = 0; i < ITERATIONS; i++) mean = plus(start, halfChange(mean));
    const energy = energyOf(plus(mean, halfChange(mean)));
    return scaled(mean, ifLess(1e-30, energy, sqrt(div(energyOf(start), energy)), 1));
  }

  const changingSpin = (change: (spin: Lanes) => Lanes) => (): void => {
    const [velocity, turn] = [scope.read(solverBody, 'velocity'), scope.read(solverBody, 'turn')];
    const before = unrotated(angularOf(velocity), turn);
    const spin = plus(angularOf(velocity), rotated(minus(change(before), before), turn));
    scope.write(solverBody, 'velocity', [...linearOf(velocity), ...spin]);
  };

  if (dimensions === 2) return { kernels: {}, fields: scope.size };
  const kernels = {
    toMean: trace(changingSpin(meanOf)),
    fromMean: trace(changingSpin((mean) => plus(mean, halfChange(mean)))),
  };
  return { kernels, fields: scope.size };
}
