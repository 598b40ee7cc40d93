/**
 * A broad phase for a crowd of balls, such as a gas. Each impact changes two paths, and the shared tree would have to be
 * searched again for both. Here each piece of path is entered in a hashed grid that lasts one step, and two balls become
 * a pair only if their paths come near. The shared broad phase is left with every ball marked as moved, and catches up
 * whenever it is next asked.
 */
import { updateBodyBounds } from '../../collision/bounds.ts';
import { findPairs } from '../../collision/broad-phase.ts';
import { shapesMeet } from '../../collision/filter.ts';
import { addPair, findPair } from '../../collision/pair-table.ts';
import { BOX, boxesOverlap } from '../../math/box-tree.ts';
import { IntList, withRoom } from '../../math/int-list.ts';
import { COMPOSITE, PLANE, ROUND } from '../../shapes/geometry.ts';
import { DYNAMIC } from '../../state/bodies.ts';
import { FIXED, SENSOR } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';
import { boundWay, CUBE, END, LINEAR, PATH, PLANE_RECORD, POSITION, SQUARE, START } from './paths.ts';
import type { Run } from './run.ts';
import { NEARBY, ROUNDING } from './tolerances.ts';

/** A crowd has at least this many awake balls, and no more other shapes than this. */
const FEWEST_BALLS = 48;
const MOST_OTHERS = 32;
/** A cell's side, over that of a typical ball's swept box. */
const CELL_SHARE = 1.5;
/** A box that covers more cells than this is compared with every other instead. */
const MOST_CELLS = 512;

/** A ball's record is its box, and then its radius with a margin. */
const RADIUS = BOX;
const RECORD = BOX + 2;

/** A bucket fills a line of the cache: how many balls it has, the next bucket, and the balls. */
const [COUNT, NEXT, FIRST, BUCKET] = [0, 1, 2, 16];

/** The first cell that a box covers along each axis, and then how many it does. */
const cells = new Int32Array(6);

export class Crowd {
  /** Whether it stands in for the shared broad phase in this step. */
  active = false;
  private readonly balls = new IntList();
  /** The shapes of the static and kinematic bodies. */
  private readonly others = new IntList();
  private readonly sprawling = new IntList();
  private cellsPerUnit = 0;
  /** Space is wrapped onto a cube of cells, with 2 to this power along each side. */
  private bits = 0;
  private records: Float64Array = new Float64Array(0);
  /** By cell, the first of a chain of buckets. Balls that were entered for earlier pieces do no harm. */
  private heads: Int32Array = new Int32Array(0);
  private buckets: Int32Array = new Int32Array(0);
  private used = 0;
  /** By body row: the last search that came across it. */
  private seen: Int32Array = new Int32Array(0);
  private search = 0;
  private candidates: Int32Array = new Int32Array(0);
  private found = 0;

  /** Decides whether the world is a crowd, and has the shared broad phase do what it then must. */
  begin(state: State): void {
    const { movedShapes, shapes } = state;
    this.active = state.awakeBodies.size >= FEWEST_BALLS && this.admit(state);
    let settled = this.active && movedShapes.count <= 2 * shapes.count;
    for (let i = 0; settled && i < movedShapes.count; i++) settled = !(shapes.flags[movedShapes.items[i]] & FIXED);
    if (!settled) findPairs(state);
  }

  private admit({ bodies, shapes, awakeBodies }: State): boolean {
    const { balls, others } = this;
    balls.count = others.count = 0;
    if (4 * awakeBodies.size < bodies.count) return false;
    for (let body = 0; body < bodies.count; body++) {
      for (
        let shape = bodies.id[body] > 0 ? bodies.firstShape[body] : NONE;
        shape !== NONE;
        shape = shapes.next[shape]
      ) {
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
  enterAll(run: Run): void {
    const { bodies, awakeBodies } = run.state;
    const { items, count } = this.balls;
    let squares = 0;
    for (let i = 0; i < count; i++) {
      const width = bodies.size[items[i]] + bodies.stride[items[i]] / 2;
      squares += width * width;
    }
    this.cellsPerUnit = 1 / (CELL_SHARE * Math.sqrt(squares / count));
    this.records = withRoom(this.records, RECORD * bodies.count);
    this.candidates = withRoom(this.candidates, count + 1);
    this.seen = withRoom(this.seen, bodies.count).fill(0);
    const { dimensions } = run.state.space;
    this.bits = Math.ceil((32 - Math.clz32(count)) / dimensions);
    const size = 1 << (dimensions * this.bits);
    if (this.heads.length !== size) this.heads = new Int32Array(size);
    this.heads.fill(NONE);
    this.search = this.used = this.sprawling.count = 0;
    for (let i = 0; i < count; i++) {
      run.see(items[i]);
      this.bound(run, items[i]);
    }
    // Sleeping balls have their pairs with each other, so they go in first and look for none.
    for (let i = 0; i < count; i++) if (!awakeBodies.has(items[i])) this.visit(run, items[i], false);
    for (let i = 0; i < count; i++) if (awakeBodies.has(items[i])) this.visit(run, items[i], true);
  }

  /** Enters a ball that has a new piece of path, and makes the pairs that it needs. */
  enter(run: Run, body: number): void {
    this.bound(run, body);
    this.visit(run, body, true);
  }

  private bound({ state, paths }: Run, body: number): void {
    const { records } = this;
    const at = RECORD * body;
    const radius = (1 + NEARBY) * state.shapes.radius[state.bodies.firstShape[body]];
    boundWay(records, at, paths, body);
    for (let k = 0; k < 3; k++) {
      records[at + k] += paths[PATH * body + POSITION + k] - radius;
      records[at + k + 3] += paths[PATH * body + POSITION + k] + radius;
    }
    records[at + RADIUS] = radius;
  }

  private visit(run: Run, body: number, searching: boolean): void {
    const { records, sprawling, balls, cellsPerUnit } = this;
    const at = RECORD * body;
    let covered = 1;
    for (let k = 0; k < 3; k++) {
      const flat = k === run.state.space.dimensions;
      const first = flat ? 0 : Math.floor(records[at + k] * cellsPerUnit);
      const count = flat ? 1 : Math.floor(records[at + k + 3] * cellsPerUnit) - first + 1;
      cells[k] = first;
      cells[k + 3] = count;
      covered *= count;
    }
    this.seen[body] = ++this.search;
    this.meetOthers(run, body);
    this.found = 0;
    const rivals = covered <= MOST_CELLS ? sprawling : balls;
    if (searching) this.collect(rivals.items, 0, rivals.count);
    if (rivals === balls) sprawling.push(body);
    else this.visitCells(body, searching);
    this.meetFound(run, body);
  }

  private visitCells(body: number, searching: boolean): void {
    const { bits } = this;
    const mask = (1 << bits) - 1;
    for (let z = 0; z < cells[5]; z++) {
      for (let y = 0; y < cells[4]; y++) {
        const row = ((((cells[2] + z) & mask) << bits) + ((cells[1] + y) & mask)) << bits;
        for (let x = 0; x < cells[3]; x++) {
          this.visitCell(body, row + ((cells[0] + x) & mask), searching);
        }
      }
    }
  }

  /** Adds to `candidates` the balls that this search has not seen. It does not branch, since no branch could be foreseen. */
  private collect(balls: Int32Array, from: number, to: number): void {
    const { candidates, seen, search } = this;
    let { found } = this;
    for (let i = from; i < to; i++) {
      const other = balls[i];
      candidates[found] = other;
      found += +(seen[other] !== search);
      seen[other] = search;
    }
    this.found = found;
  }

  private visitCell(body: number, cell: number, searching: boolean): void {
    const { heads, buckets } = this;
    let listed = 0;
    for (let at = searching ? heads[cell] : NONE; at !== NONE; at = buckets[at + NEXT]) {
      const end = at + FIRST + buckets[at + COUNT];
      this.collect(buckets, at + FIRST, end);
      for (let i = at + FIRST; i < end; i++) listed |= +(buckets[i] === body);
    }
    if (listed) return;
    if (heads[cell] === NONE || buckets[heads[cell] + COUNT] === BUCKET - FIRST) this.addBucket(cell);
    this.buckets[heads[cell] + FIRST + this.buckets[heads[cell] + COUNT]++] = body;
  }

  private addBucket(cell: number): void {
    const at = this.used;
    this.used += BUCKET;
    this.buckets = withRoom(this.buckets, this.used);
    this.buckets[at + COUNT] = 0;
    this.buckets[at + NEXT] = this.heads[cell];
    this.heads[cell] = at;
  }

  private meetFound(run: Run, body: number): void {
    const { candidates, records, found } = this;
    const { firstShape } = run.state.bodies;
    const own = RECORD * body;
    let kept = 0;
    for (let i = 0; i < found; i++) {
      const at = RECORD * candidates[i];
      let overlap = 1;
      for (let k = 0; k < 3; k++)
        overlap &= +(records[at + k] <= records[own + k + 3]) & +(records[own + k] <= records[at + k + 3]);
      candidates[kept] = candidates[i];
      kept += overlap;
    }
    for (let i = 0; i < kept; i++)
      if (this.comeNear(run, body, candidates[i])) pairUp(run.state, firstShape[body], firstShape[candidates[i]]);
  }

  /** The nearest that they would come in straight lines, less the most that their paths bend from those. */
  private comeNear({ paths, now }: Run, body: number, other: number): boolean {
    const a = PATH * body + POSITION;
    const b = PATH * other + POSITION;
    const s = now - paths[PATH * body + START];
    const t = now - paths[PATH * other + START];
    const span = Math.max(Math.min(paths[PATH * body + END], paths[PATH * other + END]) - now, 0);
    let offsets = 0;
    let mixed = 0;
    let speeds = 0;
    let bent = 0;
    for (let k = 0; k < 3; k++) {
      const cubeA = paths[a + CUBE + k];
      const cubeB = paths[b + CUBE + k];
      const squareA = paths[a + SQUARE + k] + s * cubeA;
      const squareB = paths[b + SQUARE + k] + t * cubeB;
      const lineA = paths[a + LINEAR + k] + s * squareA;
      const lineB = paths[b + LINEAR + k] + t * squareB;
      const offset = paths[b + k] + t * lineB - paths[a + k] - s * lineA;
      const speed = lineB + t * (squareB + t * cubeB) - lineA - s * (squareA + s * cubeA);
      offsets += offset * offset;
      mixed += offset * speed;
      speeds += speed * speed;
      bent += Math.abs(squareB + 2 * t * cubeB - squareA - 2 * s * cubeA) + span * Math.abs(cubeB - cubeA);
    }
    const nearest = mixed < 0 ? Math.min(-mixed / speeds, span) : 0;
    const reach = this.records[RECORD * body + RADIUS] + this.records[RECORD * other + RADIUS] + bent * span * span;
    return offsets + nearest * (2 * mixed + nearest * speeds) <= reach * reach + ROUNDING * offsets;
  }

  private meetOthers({ state, planes }: Run, body: number): void {
    const { records, others } = this;
    const { kind, bounds } = state.shapes;
    const at = RECORD * body;
    for (let i = 0; i < others.count; i++) {
      const shape = others.items[i];
      const plane = PLANE_RECORD * shape;
      let height = -planes[plane + 3];
      for (let k = 0; k < 3; k++) height += planes[plane + k] * records[planes[plane + k] > 0 ? at + k : at + k + 3];
      if (kind[shape] === PLANE ? height <= 0 : boxesOverlap(bounds, BOX * shape, records, at))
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
