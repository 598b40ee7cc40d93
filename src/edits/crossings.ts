/** Sensors that a character passes between two steps, and that no step would see it in. */
import { shapesMeet } from '../collision/broad-phase/filter.ts';
import type { Walker } from '../collision/queries/character-controller.ts';
import { Probe } from '../collision/queries/probe.ts';
import { Filter, Found } from '../collision/queries/search.ts';
import { copy, isZero, length, normalize, scale, subtract, Vec, type XYZ } from '../math/vec.ts';
import { originOf } from '../state/bodies.ts';
import { SENSOR } from '../state/shapes.ts';
import type { State } from '../state/state.ts';
import { NONE } from '../state/table.ts';
import { capsuleAt, walkerFor } from './characters.ts';

/** A long move is followed in legs of one radius, but in no more than this many. */
const MOST_LEGS = 256;
/** Of its radius: it must go this far into a sensor, so that rounding makes no crossing of a mere touch. */
const GRAZE = 0.01;

const probe = new Probe();

/** Finds the sensors that one shape would trip, and each shape of a body only once, however many parts it has. */
class SensorFilter extends Filter {
  private readonly own: number;
  private readonly passed: number[] = [];

  constructor(own: number) {
    super();
    this.own = own;
  }

  pass(shape: number): void {
    this.passed.push(shape);
  }

  override admits(state: State, shape: number): boolean {
    const { flags, body, index } = state.shapes;
    if (!(flags[shape] & SENSOR) || !shapesMeet(state, this.own, shape)) return false;
    return !this.passed.some((other) => body[other] === body[shape] && index[other] === index[shape]);
  }
}

/** Points on the way of a move, short of its end, since slopes and walls bend it. A short move has none. */
function waypoints(state: State, body: number, displacement: XYZ): XYZ[] {
  const legs = Math.min(Math.ceil(length(displacement) / capsuleAt(state, body).radius), MOST_LEGS);
  if (legs < 2) return [];
  const [scout, leg] = [walkerFor(state, body), scale(new Vec(), displacement, 1 / legs)];
  return Array.from({ length: legs - 1 }, () => {
    scout.walk(leg);
    return copy(new Vec(), scout.position);
  });
}

/** After a walk, and before its body is moved: records an entry and an exit for each sensor that it has left behind. */
export function tripCrossedSensors(
  state: State,
  body: number,
  { position, rotation }: Walker,
  displacement: XYZ,
): void {
  const { bodies, shapes, pairs, heard } = state;
  if (!heard.has('sensorEnter') && !heard.has('sensorExit')) return;
  const names = (['sensorEnter', 'sensorExit'] as const).filter((name) => heard.has(name));
  const own = bodies.firstShape[body];
  const filter = new SensorFilter(own);
  const capsule = capsuleAt(state, body);
  // The next step reports the sensors that the last one found it in, and those that it ends in.
  for (let end = bodies.firstEnd[body]; end !== NONE; end = pairs.nextEnd[end])
    if (pairs.touching[end >> 1] > 0) filter.pass(pairs.shape[end ^ 1]);
  probe.place(capsule, position, rotation).meet(state, filter, 0, (shape) => filter.pass(shape));

  const nextSensor = (from: XYZ, way: XYZ): number => {
    const found = new Found();
    found.distance = length(way);
    probe.place(capsule, from, rotation).placed.radius *= 1 - GRAZE;
    if (!isZero(way)) probe.sweep(state, normalize(new Vec(), way), filter, found);
    return found.shape;
  };
  let from: XYZ = originOf(new Vec(), bodies, body);
  for (const to of [...waypoints(state, body, displacement), position]) {
    const way = subtract(new Vec(), to, from);
    for (let sensor = nextSensor(from, way); sensor !== NONE; sensor = nextSensor(from, way)) {
      filter.pass(sensor);
      const [a, b] = [bodies.id[shapes.body[sensor]], bodies.id[body]];
      for (const name of names)
        state.events.push({ name, a, b, shapeA: shapes.index[sensor], shapeB: shapes.index[own] });
    }
    from = to;
  }
}
