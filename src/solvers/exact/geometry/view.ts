import { conjugate, multiply, Quat, rotate, unrotate } from '../../../math/quat.ts';
import { add, subtract, Vec } from '../../../math/vec.ts';
import type { Mover } from '../mover.ts';
import { heightAbove, type Side, type Solid } from './solid.ts';

const between = new Vec();

/** One solid of the two, and the other as seen from it. */
export class View {
  solid!: Solid;
  /** The other's rotation and corners, in this one's frame. */
  readonly turn = new Quat();
  readonly points: Vec[] = [];
  count = 0;
  /** The side that the other's corners are furthest above, and how far the lowest is. */
  side: Side | null = null;
  gap = 0;

  place(own: Mover, other: Mover, { corners }: Solid): void {
    const { turn, points } = this;
    multiply(turn, conjugate(turn, own.rotation), other.rotation);
    unrotate(between, subtract(between, other.center, own.center), own.rotation);
    this.count = corners.length;
    while (points.length < corners.length) points.push(new Vec());
    for (let i = 0; i < corners.length; i++) add(points[i], between, rotate(points[i], corners[i], turn));
  }

  look(own: Mover, other: Mover, solid: Solid): void {
    this.place(own, other, solid);
    this.gap = Number.NEGATIVE_INFINITY;
    this.side = null;
    if (this.count === 0) return;
    for (const side of this.solid.sides) {
      const gap = this.lowest(side);
      if (gap <= this.gap) continue;
      this.gap = gap;
      this.side = side;
    }
  }

  lowest({ origin, normal }: Side): number {
    let least = Number.POSITIVE_INFINITY;
    for (let i = 0; i < this.count; i++) least = Math.min(least, heightAbove(this.points[i], origin, normal));
    return least;
  }
}
