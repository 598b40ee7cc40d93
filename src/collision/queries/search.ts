/** What rays and probes share: which shapes count, and which of two hits is the answer. */
import { REAL_ZERO } from '../../math/real.ts';
import { copy, Vec } from '../../math/vec.ts';
import { SENSOR } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { NONE } from '../../state/table.ts';

export interface Admitting {
  admits(state: State, shape: number): boolean;
}

export class Filter implements Admitting {
  /** A shape counts if its category has one of these bits. */
  mask = -1;
  sensors = false;
  /** Rows of bodies. */
  readonly ignored = new Set<number>();

  /** Rows of shapes. */
  readonly refused = new Set<number>();

  admits({ shapes }: State, shape: number): boolean {
    if (this.refused.size > 0 && this.refused.has(shape)) return false;
    if ((!this.sensors && shapes.flags[shape] & SENSOR) || !(shapes.surface[shape].category & this.mask)) return false;
    return this.ignored.size === 0 || !this.ignored.has(shapes.body[shape]);
  }
}

/** The nearest hit so far. The point and the outward normal are on the shape that was hit. */
export class Found {
  shape = NONE;
  child = NONE;
  distance = REAL_ZERO;
  /** It counts as so much nearer. Where pieces meet, that puts the hit with the surface's own normal before one with a corner's. */
  lead = REAL_ZERO;
  readonly point = new Vec();
  readonly normal = new Vec();

  /** If this is set, a search lists every hit here, and its reach stays as it was. */
  all: Found[] | null = null;

  /** A copy with another distance. */
  at(distance: number): Found {
    const made = new Found();
    made.shape = this.shape;
    made.child = this.child;
    made.distance = distance;
    made.lead = this.lead;
    copy(made.point, this.point);
    copy(made.normal, this.normal);
    return made;
  }

  /** To be called when a hit has been written here, by a search whose reach was so far. */
  accept(reach: number): void {
    if (!this.all) return;
    this.all.push(this.at(this.distance));
    this.shape = NONE;
    this.distance = reach;
    this.lead = 0;
  }

  /** Whether a hit comes before this one. Ties go by id, so that the form of the trees cannot reach the answer. */
  yieldsTo({ bodies, shapes }: State, shape: number, child: number, distance: number, lead = 0): boolean {
    if (this.shape === NONE) return distance <= this.distance;
    if (distance - lead !== this.distance - this.lead) return distance - lead < this.distance - this.lead;
    const order = bodies.id[shapes.body[shape]] - bodies.id[shapes.body[this.shape]];
    return (order || shapes.index[shape] - shapes.index[this.shape] || shape - this.shape || child - this.child) < 0;
  }
}

/** The first hit on each of the bodies' shapes, however many parts that has, in order. */
export function firstOfEach(state: State, hits: Found[]): Found[] {
  const { body, index } = state.shapes;
  const seen = new Set<string>();
  return hits
    .sort((a, b) => (b.yieldsTo(state, a.shape, a.child, a.distance, a.lead) ? -1 : 1))
    .filter(({ shape }) => seen.size < seen.add(`${body[shape]} ${index[shape]}`).size);
}
