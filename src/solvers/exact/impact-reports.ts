/** Announces a step's impacts. Those of one instant on the pieces of one flat surface are one. */
import { setTouching } from '../../collision/contacts/touching.ts';
import { dot, subtract, Vec } from '../../math/vec.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import {
  describeImpact,
  type Impact,
  type ImpactEvent,
  joinImpact,
  noteKicks,
  recordImpact,
} from '../../state/events.ts';
import type { State } from '../../state/state.ts';
import { isAbandoned } from './results.ts';
import type { Run } from './run.ts';

/** A cosine, and a share of a pair's size: normals and instants that differ only by rounding. */
const [PARALLEL, SAME_PLACE] = [1 - 1e-9, 1e-7];
/** So many of the latest collisions are looked through for the one that an impact belongs to. */
const MOST_LOOKED_AT = 16;

interface Collision {
  readonly pair: number;
  readonly event: number;
  /** The bodies that have heard of it. */
  readonly told: number[];
}

function belongsTo(state: State, { pair: first, event }: Collision, pair: number, impact: Impact): boolean {
  const [{ bodies, pairs }, whole] = [state, state.events[event] as ImpactEvent];
  const facing = dot(whole.normal, impact.normal);
  if (Math.abs(facing) < PARALLEL || Math.abs(whole.time - impact.time) * impact.speed > SAME_PLACE * pairs.size[pair])
    return false;
  const level = dot(subtract(new Vec(), impact.point, whole.point), whole.normal);
  return (
    Math.abs(level) <= SAME_PLACE * pairs.size[pair] &&
    [0, 1].every((side) => {
      const [a, b] = [pairs.body[2 * first + side], pairs.body[2 * pair + (side ^ +(facing < 0))]];
      return a === b || (bodies.type[a] !== DYNAMIC && bodies.type[b] !== DYNAMIC);
    })
  );
}

/** A further body that was struck still hears of its own share. */
function addTo(state: State, { event, told }: Collision, pair: number, impact: Impact): void {
  const { events, pairs, bodies } = state;
  events[event] = joinImpact(events[event] as ImpactEvent, impact);
  state.impacts++;
  noteKicks(state, pair, impact);
  for (const body of pairs.body.subarray(2 * pair, 2 * pair + 2)) {
    if (told.includes(body)) continue;
    told.push(body);
    events.push({ ...describeImpact(state, pair, impact), only: bodies.id[body] });
  }
}

export function reportImpacts(run: Run): void {
  const { state, struck, impacts } = run;
  const collisions: Collision[] = [];
  for (let i = 0; i < struck.count; i++) {
    const pair = struck.items[i];
    if (isAbandoned(run, pair)) continue;
    if (state.pairs.touching[pair] === 0) setTouching(state, pair, 1);
    if (i >= impacts.length) {
      state.impacts++;
      continue;
    }
    const whole = collisions.find((earlier) => earlier.pair !== pair && belongsTo(state, earlier, pair, impacts[i]));
    if (whole) addTo(state, whole, pair, impacts[i]);
    else {
      const told = [state.pairs.body[2 * pair], state.pairs.body[2 * pair + 1]];
      if (collisions.push({ pair, event: state.events.length, told }) > MOST_LOOKED_AT) collisions.shift();
      recordImpact(state, pair, impacts[i]);
    }
  }
}
