/**
 * A broad phase for a crowd of balls, such as a gas. Each impact changes two paths, and the shared tree would have to be
 * searched again for both. Here each piece of path is entered in a grid that lasts one step, and two balls become
 * a pair only if their paths come near. The shared broad phase is left with every ball marked as moved, and catches up
 * whenever it is next asked.
 */
import { updateBodyBounds } from '../../collision/broad-phase/bounds.ts';
import { findPairs } from '../../collision/broad-phase/broad-phase.ts';
import { shapesMeet } from '../../collision/broad-phase/filter.ts';
import { addPair, findPair } from '../../collision/broad-phase/pair-table.ts';
import { BOX, boxesOverlap } from '../../math/box-tree.ts';
import { IntList, withRoom } from '../../math/int-list.ts';
import { store } from '../../math/vec.ts';
import { COMPOSITE, PLANE, ROUND } from '../../shapes/geometry.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { FIXED, SENSOR } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { Grid } from './grid.ts';
import { boundWay, CUBE, END, LINEAR, PATH, PLANE_RECORD, POSITION, SQUARE, START } from './paths.ts';
import { NEARBY, ROUNDING } from './tolerances.ts';

/** A crowd has at least this many awake balls, and no more other shapes than this. */
const FEWEST_BALLS = 48;
const MOST_OTHERS = 32;
/** For each shape: the moves that may wait for the shared broad phase. */
const MOST_MOVES = 4;
/** A cell's side, over that of a typical ball's swept box. */
const CELL_SHARE = 2.5;

/**
 * A ball's chord is the straight line between the ends of its piece, as seen from a frame that falls freely: where that
 * line is at the start of the step, its velocity, and how far from it the ball can reach. Chords are float32, so that
 * those of a large gas stay in the cache.
 */
const [PLACE, PACE, REACH, CHORD] = [0, 3, 6, 8];
/** Of a coordinate of a chord. */
const CHORD_ROUNDING = 2e-7;

/** The swept box of the ball in hand. */
const box = new Float64Array(BOX);
const gravity = new Float64Array(3);

/** Where the bodies and planes are going, from the moment in hand. */
interface Flights {
  readonly state: State;
  readonly now: number;
  readonly paths: Float64Array;
  readonly planes: Float64Array;
  /** Makes sure that a body has a path. */
  see(body: number): void;
}

export class Crowd {
  /** Whether it stands in for the shared broad phase in this step. */
  active = false;
  private readonly balls = new IntList();
  /** The shapes of the static and kinematic bodies. */
  private readonly others = new IntList();
  private readonly grid = new Grid();
  /** By body row. */
  private chords: Float32Array = new Float32Array(0);

  /** Decides whether the world is a crowd, and has the shared broad phase do what it then must. */
  begin(state: State): void {
    this.active = state.awakeBodies.size >= FEWEST_BALLS && this.admit(state);
    if (!this.active || this.needsSharedPairs(state)) findPairs(state);
  }

  /** Whether the list of moved shapes has grown long, or a static shape in it may have been put beside a sleeping ball. */
  private needsSharedPairs({ movedShapes, shapes, awakeBodies }: State): boolean {
    if (movedShapes.count > MOST_MOVES * shapes.count) return true;
    const some = ({ items, count }: IntList, test: (row: number) => unknown): boolean =>
      items.subarray(0, count).some(test);
    return (
      some(this.balls, (ball) => !awakeBodies.has(ball)) && some(movedShapes, (shape) => shapes.flags[shape] & FIXED)
    );
  }

  private admit({ bodies, shapes, awakeBodies, awakeSensors, pairFilter }: State): boolean {
    const { balls, others } = this;
    balls.count = others.count = 0;
    if (4 * awakeBodies.size < bodies.count || pairFilter || awakeSensors.size > 0) return false;
    for (let body = 0; body < bodies.count; body++) {
      if (bodies.id[body] === 0 || bodies.spec[body].enabled === false) continue;
      for (let shape = bodies.firstShape[body]; shape !== NONE; shape = shapes.next[shape]) {
        const kind = shapes.kind[shape];
        if (shapes.flags[shape] & SENSOR) return false;
        if (bodies.type[body] === DYNAMIC) {
          if (kind !== ROUND || bodies.reach[body] > 0 || shapes.next[shape] !== NONE) return false;
          balls.push(body);
        } else {
          if (kind === COMPOSITE || (kind === PLANE && !(shapes.flags[shape] & FIXED))) return false;
          if (others.count === MOST_OTHERS) return false;
          others.push(shape);
        }
      }
    }
    return balls.count >= FEWEST_BALLS;
  }

  /** Enters every ball, with the path that it starts the step on. */
  enterAll(run: Flights): void {
    const { bodies, awakeBodies } = run.state;
    const { items, count } = this.balls;
    let squares = 0;
    for (let i = 0; i < count; i++) {
      const width = bodies.size[items[i]] + bodies.stride[items[i]] / 2;
      squares += width * width;
    }
    this.grid.reset(run.state.space.dimensions, CELL_SHARE * Math.sqrt(squares / count), count);
    this.chords = withRoom(this.chords, CHORD * bodies.count).fill(0);
    // Sleeping balls have their pairs with each other, so they go in first and look for none.
    for (let i = 0; i < count; i++) if (!awakeBodies.has(items[i])) this.enter(run, items[i], false);
    for (let i = 0; i < count; i++) if (awakeBodies.has(items[i])) this.enter(run, items[i], true);
  }

  /** Enters a ball that has a new piece of path, and makes the pairs that it needs. */
  enter(run: Flights, body: number, searching: boolean): void {
    run.see(body);
    this.measure(run, body);
    this.meetOthers(run, body);
    const bounded = this.grid.enter(body, box);
    if (searching) this.meetBalls(run, body, bounded ? this.grid.found : this.balls);
  }

  /** Sets `box`, and the ball's chord. */
  private measure({ state, paths }: Flights, body: number): void {
    const { chords } = this;
    const radius = (1 + NEARBY) * state.shapes.radius[state.bodies.firstShape[body]];
    const start = paths[PATH * body + START];
    const span = paths[PATH * body + END] - start;
    let reach = radius;
    boundWay(box, 0, paths, body);
    store(gravity, 0, state.gravity);
    for (let k = 0; k < 3; k++) {
      const at = PATH * body + POSITION + k;
      const fall = gravity[k] / 2;
      const pace =
        paths[at + LINEAR] + span * (paths[at + SQUARE] + span * paths[at + CUBE]) - fall * (2 * start + span);
      const place = paths[at] - start * (fall * start + pace);
      const bend = Math.abs(paths[at + SQUARE] - fall) + 3 * span * Math.abs(paths[at + CUBE]);
      reach += (bend * span * span) / 4 + CHORD_ROUNDING * (radius + Math.abs(place) + Math.abs(pace) * state.dt);
      chords[CHORD * body + PLACE + k] = place;
      chords[CHORD * body + PACE + k] = pace;
      box[k] += paths[at] - radius;
      box[k + 3] += paths[at] + radius;
    }
    chords[CHORD * body + REACH] = reach;
  }

  private meetBalls({ state, now }: Flights, body: number, { items, count }: IntList): void {
    const { firstShape } = state.bodies;
    for (let i = 0; i < count; i++) {
      const other = items[i];
      if (other !== body && this.chords[CHORD * other + REACH] > 0 && !this.keepApart(body, other, now, state.dt))
        pairUp(state, firstShape[body], firstShape[other]);
    }
  }

  /** Whether two bodies are balls that have been entered, and whose chords stay out of reach between two moments. */
  keepApart(first: number, second: number, from: number, to: number): boolean {
    const { chords } = this;
    const a = CHORD * first;
    const b = CHORD * second;
    if (chords[a + REACH] === 0 || chords[b + REACH] === 0) return false;
    const vx = chords[b + PACE] - chords[a + PACE];
    const vy = chords[b + PACE + 1] - chords[a + PACE + 1];
    const vz = chords[b + PACE + 2] - chords[a + PACE + 2];
    const x = chords[b + PLACE] - chords[a + PLACE] + from * vx;
    const y = chords[b + PLACE + 1] - chords[a + PLACE + 1] + from * vy;
    const z = chords[b + PLACE + 2] - chords[a + PLACE + 2] + from * vz;
    const closing = -(x * vx + y * vy + z * vz);
    const speeds = vx * vx + vy * vy + vz * vz;
    const reach = chords[a + REACH] + chords[b + REACH];
    const span = to - from;
    // Their distance squared, less the reach's, is clear − 2·closing·t + speeds·t². No branch could be foreseen.
    const clear = (1 - ROUNDING) * (x * x + y * y + z * z) - reach * reach;
    const atEnds = +(clear > 0) & +(clear > span * (2 * closing - span * speeds));
    return (atEnds & (+(closing <= 0) | +(closing >= span * speeds) | +(clear * speeds > closing * closing))) > 0;
  }

  private meetOthers({ state, planes }: Flights, body: number): void {
    const { items, count } = this.others;
    const { kind, bounds } = state.shapes;
    for (let i = 0; i < count; i++) {
      const shape = items[i];
      const at = PLANE_RECORD * shape;
      const lowest =
        planes[at] * box[planes[at] > 0 ? 0 : 3] +
        planes[at + 1] * box[planes[at + 1] > 0 ? 1 : 4] +
        planes[at + 2] * box[planes[at + 2] > 0 ? 2 : 5];
      if (kind[shape] === PLANE ? lowest <= planes[at + 3] : boxesOverlap(bounds, BOX * shape, box, 0))
        pairUp(state, shape, state.bodies.firstShape[body]);
    }
  }

  /** Gives the awake bodies their bounds for the next step, and marks them as moved. */
  finish(state: State): void {
    const { movedShapes, awakeBodies, shapes } = state;
    const moved = movedShapes.count;
    movedShapes.count = 0;
    for (let i = 0; i < moved; i++)
      if (!awakeBodies.has(shapes.body[movedShapes.items[i]])) movedShapes.push(movedShapes.items[i]);
    const { items, count } = awakeBodies.list();
    for (let i = 0; i < count; i++) updateBodyBounds(state, items[i], true);
  }
}

/** Makes a pair of a shape and a ball, in the order that the shared broad phase would. */
function pairUp(state: State, shape: number, ball: number): void {
  const { kind, flags } = state.shapes;
  const first = kind[shape] !== ROUND || flags[shape] & FIXED || shape < ball;
  const a = first ? shape : ball;
  const b = first ? ball : shape;
  if (findPair(state, a, b, NONE) === NONE && shapesMeet(state, a, b)) addPair(state, a, b, NONE);
}
