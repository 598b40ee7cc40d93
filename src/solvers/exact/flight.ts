/** Plain balls in free flight: their parabolas, and the impacts in which nothing else takes part. */
import { coefficientsOf } from '../../collision/contacts/materials.ts';
import { Quat, storeQuat } from '../../math/quat.ts';
import {
  add,
  addScaled,
  copy,
  cross,
  dot,
  isZero,
  length,
  normalize,
  ORIGIN,
  scale,
  store,
  subtract,
  Vec,
} from '../../math/vec.ts';
import { STATIC } from '../../state/bodies.ts';
import { CONVEYING, RESISTING, SENSING } from '../../state/pairs.ts';
import { NONE } from '../../state/table.ts';
import { BALL_ON_PLANE, formOf, GENERAL, mayTouch } from './balls.ts';
import { COST } from './budget.ts';
import { hopHeight } from './constraints/margins.ts';
import { FLOAT } from './hot.ts';
import { steadyAcceleration, turned } from './mover.ts';
import {
  coast,
  END,
  evaluate,
  LINEAR,
  PATH,
  PLANE_RECORD,
  POSITION,
  read,
  SPIN,
  SQUARE,
  START,
  setStartRotation,
  startRotation,
  TURN,
  VELOCITY,
  write,
} from './paths.ts';
import { substepEnd } from './pieces.ts';
import { LONE, type Run } from './run.ts';
import { DEEPEST_OVERLAP, DRIFT, HEALED_OVERLAP, ROUNDING, STILL } from './tolerances.ts';

/** A rebound must be this many times the speed at which a contact closes, or the general code decides. */
const CLEAR_REBOUND = 4;

const rotation = new Quat();
const [normal, slip, impulse, term] = Array.from({ length: 4 }, () => new Vec());

/** A lone ball's rotation. The result is reused. */
function rotationAt(paths: Float64Array, body: number, time: number): Quat {
  scale(term, read(term, paths, PATH * body + SPIN), time - paths[PATH * body + START]);
  return turned(rotation, startRotation(rotation, paths, body), term);
}

/** One side of an impact. */
class Ball {
  body = 0;
  radius = FLOAT;
  inverseMass = FLOAT;
  inverseInertia = FLOAT;
  readonly center = new Vec();
  readonly velocity = new Vec();
  readonly spin = new Vec();
  readonly acceleration = new Vec();

  read(run: Run, end: number): void {
    const { paths, now } = run;
    const { bodies, shapes, pairs } = run.state;
    const body = pairs.body[end];
    const at = PATH * body;
    run.see(body);
    this.body = body;
    this.radius = shapes.radius[pairs.shape[end]];
    this.inverseMass = bodies.inverseMass[body];
    this.inverseInertia = bodies.inverseInertia[6 * body + 2];
    evaluate(this.center, paths, at + POSITION, now - paths[at + START]);
    evaluate(this.velocity, paths, at + VELOCITY, now - paths[at + START]);
    read(this.spin, paths, at + SPIN);
    read(this.acceleration, paths, at + VELOCITY + LINEAR);
  }

  /** Gives it `impulse` times `sense`, at its point that faces the other, and starts its next parabola. */
  rebound(run: Run, sense: number): void {
    const { paths, now } = run;
    const { body, velocity, spin } = this;
    const at = PATH * body;
    if (this.inverseMass === 0) return;
    if (!isZero(spin)) setStartRotation(paths, body, rotationAt(paths, body, now));
    addScaled(velocity, velocity, impulse, sense * this.inverseMass);
    addScaled(spin, spin, cross(term, normal, slip), -this.radius * this.inverseInertia);
    paths[at + START] = now;
    write(paths, at + POSITION, this.center);
    write(paths, at + POSITION + LINEAR, velocity);
    write(paths, at + VELOCITY, velocity);
    write(paths, at + TURN + LINEAR, spin);
    write(paths, at + SPIN, spin);
    run.renew(body);
    endFlight(run, body);
  }
}

const [a, b] = [new Ball(), new Ball()];

/** A parabola is exact for the other integrators, but Euler's straight line ends with the substep. */
function endFlight(run: Run, body: number): void {
  const { dt, settings } = run.state;
  const end = settings.integrator === 'euler' ? substepEnd(run) : dt;
  run.paths[PATH * body + END] = end;
  if (end < dt) run.queue.add(end, NONE, body, run.version[body]);
}

/** Starts the step for a plain ball. */
export function launch(run: Run, body: number): void {
  const { paths, state } = run;
  coast(paths, state, body);
  write(paths, PATH * body + VELOCITY + LINEAR, steadyAcceleration(term, state, body));
  if (state.settings.integrator !== 'euler') write(paths, PATH * body + POSITION + SQUARE, scale(term, term, 1 / 2));
  run.status[body] = LONE;
  endFlight(run, body);
}

/**
 * Sets a ball that touches a plane cruising along it, if it neither slips nor is pulled along it. Returns whether it did.
 * Most of the marbles that are dropped on a floor spend most of their time so.
 */
export function cruise(run: Run, pair: number): boolean {
  const { state, paths, planes } = run;
  const { pairs } = state;
  const plane = PLANE_RECORD * pairs.shape[2 * pair];
  const size = pairs.size[pair];
  if (formOf(state, pair) !== BALL_ON_PLANE || pairs.flags[pair] & (CONVEYING | RESISTING)) return false;
  b.read(run, 2 * pair + 1);
  read(normal, planes, plane);
  const gap = dot(normal, b.center) - planes[plane + 3] - b.radius;
  const pull = -dot(normal, b.acceleration);
  const keptOverlap = gap < -2 * HEALED_OVERLAP * size && gap >= -DEEPEST_OVERLAP * size;
  if ((Math.abs(gap) > hopHeight(size, b.center) && !keptOverlap) || pull <= 0) return false;
  if (length(cross(term, normal, b.acceleration)) > ROUNDING * pull) return false;
  if (coefficientsOf(state, pair).staticFriction > 0)
    addScaled(slip, b.velocity, cross(slip, normal, b.spin), b.radius);
  else scale(slip, normal, dot(normal, b.velocity));
  if (length(slip) > DRIFT * STILL * size + ROUNDING * length(b.velocity)) return false;
  write(paths, PATH * b.body + VELOCITY + LINEAR, ORIGIN);
  write(paths, PATH * b.body + POSITION + SQUARE, ORIGIN);
  paths[PATH * b.body + END] = state.dt;
  run.renew(b.body);
  run.floors[b.body] = pair + 1;
  return true;
}

/** Writes where a lone ball is at the end of the step. */
export function land({ paths, state }: Run, body: number): void {
  const { bodies, dt } = state;
  const at = PATH * body;
  const t = dt - paths[at + START];
  store(bodies.center, body, evaluate(term, paths, at + POSITION, t));
  store(bodies.velocity, body, evaluate(term, paths, at + VELOCITY, t));
  store(bodies.angularVelocity, body, read(term, paths, at + SPIN));
  storeQuat(bodies.rotation, body, rotationAt(paths, body, dt));
}

/** Whether a body at a pair's end is static, or a lone ball that turns freely and touches nothing else. */
function isAlone(run: Run, own: number): boolean {
  const { crowd, now } = run;
  const { bodies, pairs, space } = run.state;
  const body = pairs.body[own];
  if (bodies.type[body] === STATIC) return true;
  if (run.status[body] !== LONE || run.floors[body] > 0 || (space.dimensions === 3 && bodies.locks[body] !== 0))
    return false;
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
    if (end === own || (crowd.active && crowd.keepApart(body, pairs.body[end ^ 1], now, now))) continue;
    if (!(pairs.flags[end >> 1] & SENSING) && mayTouch(run, end >> 1)) return false;
  }
  return true;
}

/** Resolves a pair's impact if it is a plain bounce of two bodies. Returns whether it was. */
export function bounceAlone(run: Run, pair: number): boolean {
  const { state } = run;
  const { pairs } = state;
  const form = formOf(state, pair);
  const { friction, restitution } = coefficientsOf(state, pair);
  if (form === GENERAL || restitution === 0 || pairs.flags[pair] & CONVEYING) return false;
  if (!isAlone(run, 2 * pair) || !isAlone(run, 2 * pair + 1)) return false;
  a.read(run, 2 * pair);
  b.read(run, 2 * pair + 1);
  if (form === BALL_ON_PLANE) read(normal, run.planes, PLANE_RECORD * pairs.shape[2 * pair]);
  else normalize(normal, subtract(normal, b.center, a.center));

  const speed = -dot(subtract(slip, b.velocity, a.velocity), normal);
  const pull = Math.max(length(a.acceleration), length(b.acceleration));
  const closing = STILL * pairs.size[pair] + Math.sqrt(2 * pull * hopHeight(pairs.size[pair], b.center));
  if (speed < state.settings.restSpeed || restitution * speed <= CLEAR_REBOUND * closing) return false;
  const inverseMass = a.inverseMass + b.inverseMass;
  const push = ((1 + restitution) * speed) / inverseMass;

  // From here on, `slip` is the impulse of friction.
  if (friction > 0) {
    addScaled(term, scale(term, a.spin, a.radius), b.spin, b.radius);
    subtract(slip, addScaled(slip, slip, normal, speed), cross(term, term, normal));
    const give = inverseMass + a.radius * a.radius * a.inverseInertia + b.radius * b.radius * b.inverseInertia;
    scale(slip, slip, -Math.min(1 / give, (friction * push) / length(slip)));
  } else copy(slip, ORIGIN);
  add(impulse, scale(impulse, normal, push), slip);
  a.rebound(run, -1);
  b.rebound(run, 1);
  run.logImpact(pair, addScaled(term, b.center, normal, -b.radius), normal, speed, push);
  run.work += COST.event;
  return true;
}
