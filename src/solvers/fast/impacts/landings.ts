/** Reports the impacts that did not bounce. The constraints have already stopped them. */
import type { int } from '../../../math/int.ts';
import { add, copy, divide, dot, load, ORIGIN, Vec } from '../../../math/vec.ts';
import { DYNAMIC, relativeVelocity } from '../../../state/bodies.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { LANDING_SPEED, TOUCH_GAP } from '../../../state/tolerances.ts';
import { loadPush, pointStart } from '../contacts/contact-record.ts';
import { LANES } from '../memory/layouts.ts';
import type { Workspace } from '../memory/workspace.ts';
import { aimHit, Hit, pointLane } from './hit.ts';
import { ImpactReport } from './impact-report.ts';
import { reportImpact } from './report.ts';

/** The solver's own impulse is reported if it is this many times that between two free bodies. */
const SUPPORTED = 1.5;

const hit = new Hit();
const report = new ImpactReport();
const [anchorA, anchorB, vector] = [new Vec(), new Vec(), new Vec()];

/** A cosine. Pieces whose normals are this near may be on one curve. */
const ONE_CURVE = 0.95;
/** Of an approach. Pieces that differ by less are on one flat. */
const SAME_APPROACH = 1e-3;

const [own, other, relative] = [new Vec(), new Vec(), new Vec()];

/** How much of its approach to a piece a body that runs along a hollow has lost on the pieces before that. */
function turnedBefore(state: State, pair: int, approach: number): number {
  const { bodies, pairs, contacts, contactLayout: layout } = state;
  const side = +(bodies.type[pairs.body[2 * pair + 1]] === DYNAMIC);
  const body = pairs.body[2 * pair + side];
  const ground = pairs.body[2 * pair + 1 - side];
  if (bodies.type[ground] === DYNAMIC) return 0;
  loadPush(own, state, 2 * pair + side);
  relativeVelocity(relative, bodies, ground, body);
  const whole = dot(relative, own);
  let borne = false;
  let before = 0;
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end]) {
    if (pairs.body[end ^ 1] !== ground || pairs.pointCount[end >> 1] === 0) continue;
    loadPush(other, state, end);
    if (dot(own, other) < ONE_CURVE) continue;
    borne ||= contacts.record[pointStart(state, end >> 1, 0) + layout.point.force] > 0;
    if (dot(relative, other) < whole - SAME_APPROACH * approach) before = Math.max(before, dot(relative, other));
  }
  return borne ? before : 0;
}

/** To be called after the substeps, while the tables still hold the start of the step. So many points are now `touching`. Returns whether it landed. */
export function reportLanding(state: State, workspace: Workspace, pair: int, touching: int): boolean {
  const { bodies, pairs, contacts, gravity, dt } = state;
  const { leaves } = state.space;
  const { floats } = workspace;
  const { gap, force } = state.contactLayout.point;
  const a = pairs.body[2 * pair];
  const b = pairs.body[2 * pair + 1];
  const size = pairs.size[pair];
  let landed = 0;
  const applied = floats[workspace.work.laneOf[pair] + LANES * workspace.layouts.contactHead.impulse];
  if (applied === 0 && touching === 0) return false;
  // What strikes a glancing blow has left again by the end of the step.
  let anyStopped = pairs.touching[pair] === 0 && applied > 0;
  let time = dt;
  report.speed = 0;
  copy(anchorA, ORIGIN);
  copy(anchorB, ORIGIN);
  for (let index = 0; index < pairs.pointCount[pair]; index++) {
    if (contacts.record[pointStart(state, pair, index) + force] > 0) continue;
    const lane = pointLane(workspace, aimHit(hit, state, workspace, pair, index));
    const loaded = floats[lane + LANES * force] > 0;
    const stopped = loaded || floats[lane + LANES * gap] <= TOUCH_GAP * size;
    leaves.locateHit(hit, contacts);
    leaves.foreseeLanding(hit, floats, bodies, a, b);
    const fall = Math.abs(gravity.x * hit.normal.x + gravity.y * hit.normal.y + gravity.z * hit.normal.z) * dt;
    if (hit.approach <= LANDING_SPEED * size + fall || hit.time > (loaded ? 2 * dt : dt)) continue;
    landed++;
    anyStopped ||= stopped;
    time = Math.min(time, hit.time);
    report.speed = Math.max(report.speed, hit.approach);
    add(anchorA, anchorA, hit.anchorA);
    add(anchorB, anchorB, hit.anchorB);
  }
  if (landed === 0 || !anyStopped) return false;
  report.speed -= turnedBefore(state, pair, report.speed);
  if (report.speed <= LANDING_SPEED * size) return false;

  divide(copy(hit.anchorA, anchorA), landed);
  divide(copy(hit.anchorB, anchorB), landed);
  leaves.foreseeLanding(hit, floats, bodies, a, b);
  const { point } = report;
  add(point, load(point, bodies.center, b), hit.anchorB);
  load(vector, bodies.velocity, b);
  point.x += time * vector.x;
  point.y += time * vector.y;
  point.z += time * vector.z;
  copy(report.normal, hit.normal);
  // A body that rests on something takes more than a free one would. What the solver applied also bore the weight.
  const free = report.speed / hit.response;
  report.impulse = workspace.stepContext.substep * (applied > SUPPORTED * free ? applied : free);
  report.time = state.time + time;
  reportImpact(state, workspace, pair, report, true);
  return true;
}
