/**
 * The exact distance query: how far two solids are apart, and at which features they touch. It keeps nothing between
 * calls and has no slop beyond the `touch` that it is given. Polytopes are separated by the axis of the widest gap.
 */
import { rotate, unrotate } from '../../../math/quat.ts';
import { addScaled, copy, cross, dot, length, scale, set, subtract, Vec, type XYZ } from '../../../math/vec.ts';
import { COST } from '../budget.ts';
import type { Mover } from '../mover.ts';
import { NEVER } from '../roots.ts';
import { RIM } from '../tolerances.ts';
import { CurvedGauge } from './curved-gauge.ts';
import { ALIGNED, CROSSING, Feature, ON_CORNER, ON_EDGE, ON_SIDE } from './feature.ts';
import { beyondRims, type Edge, heightAbove, type Side, type Solid } from './solid.ts';
import { View } from './view.ts';

/** A sine. Edges that are more nearly parallel have no normal to speak of. */
const PARALLEL = 1e-3;
/** The same for an axis that only has to separate. */
export const DEGENERATE = 1e-7;

const [between, axis, spot, turnedEdge, firstWing, secondWing] = Array.from({ length: 6 }, () => new Vec());

const isCapsule = ({ corners, sides }: Solid): boolean => corners.length === 2 && sides.length === 0;

/** Whether the curved gauge is needed. Against a ball or a plane, a capsule is only a polytope with a skin. */
export const areCurved = (a: Solid, b: Solid): boolean =>
  (a.ends ?? b.ends) !== null || ((isCapsule(a) || isCapsule(b)) && a.corners.length > 0 && b.corners.length > 1);

export class Gauge {
  /** No more than the distance, and the depth of any overlap as a negative number. */
  separation = 0;
  /** A plane of the host that the guest's corners are that far above, less the radii. It is in the host's frame. */
  flipped = false;
  readonly origin = new Vec();
  readonly normal = new Vec();
  /** After `findFeatures`. */
  readonly features: Feature[] = [];
  count = 0;

  readonly a = new View();
  readonly b = new View();
  touch = 0;
  /** Once two polytopes touch, their other features do too if they are this near. */
  flush = 0;
  private radii = 0;
  /** The nearest feature, if the plane is not that of a side of a polytope. */
  readonly nearest = new Feature();
  single = false;
  readonly curved = new CurvedGauge();
  isCurved = false;

  /** The guest's corners in the host's frame, followed by spare ones. */
  get points(): readonly XYZ[] {
    return this.flipped ? this.b.points : this.a.points;
  }

  /** Whether the plane is that of two edges or curves. */
  get crossing(): boolean {
    return this.isCurved ? !this.curved.faced : this.nearest.kind === CROSSING;
  }

  /** The work that the last measurement counts for. */
  get cost(): number {
    const probe = this.isCurved ? (this.curved.fine ? COST.fineProbe : COST.curvedProbe) : COST.probe;
    return probe * (1 + this.a.solid.edges.length * (this.b.solid.edges.length / 16));
  }

  /** If either solid is a ball, it must be B. A separation that is `enough` need not be the widest. */
  measure(
    moverA: Mover,
    solidA: Solid,
    moverB: Mover,
    solidB: Solid,
    touch: number,
    flush = touch,
    enough = NEVER,
  ): void {
    const { a, b } = this;
    this.touch = touch;
    this.flush = flush;
    this.radii = solidA.radius + solidB.radius;
    this.flipped = false;
    a.solid = solidA;
    b.solid = solidB;
    this.isCurved = areCurved(solidA, solidB);
    if (this.isCurved) {
      this.measureCurved(moverA, moverB);
      return;
    }
    a.look(moverA, moverB, solidB);
    this.single = solidB.corners.length === 1;
    if (this.single) this.measureBall();
    else {
      b.look(moverB, moverA, solidA);
      this.flipped = b.gap > a.gap + touch / 4;
      const { side, gap } = this.flipped ? b : a;
      this.useSide(side as Side, gap);
      if (this.separation < enough) this.measureEdges();
    }
    this.nearest.gap = this.separation;
  }

  /** Gaps that differ by less are the same. */
  get tie(): number {
    return this.isCurved ? this.touch : this.flush;
  }

  /** Whether more than one plane may part the solids where they touch. A skin or a half space leaves only one. */
  get isSharp(): boolean {
    return this.radii === 0 && this.a.solid.corners.length > 0;
  }

  /** A plane that is no face is fixed to the body that turns less, since it then stays clear for longer. */
  private measureCurved(moverA: Mover, moverB: Mover): void {
    const { a, b, curved, normal } = this;
    curved.measure(moverA, a.solid, moverB, b.solid, this.touch);
    this.separation = curved.separation;
    this.flipped = curved.faced ? curved.faced === curved.b : length(moverB.spin) < length(moverA.spin);
    const [host, guest] = this.flipped ? [curved.b, curved.a] : [curved.a, curved.b];
    const [view, other] = this.flipped ? [b, a] : [a, b];
    view.look(host.mover, guest.mover, other.solid);
    scale(axis, curved.normal, this.flipped ? -1 : 1);
    const height = host.reachAlong(axis) - dot(axis, host.position) - view.solid.radius;
    scale(this.origin, unrotate(normal, axis, host.mover.rotation), height);
  }

  private useSide(side: Side, gap: number): void {
    this.separation = gap - this.radii;
    this.nearest.kind = ON_SIDE;
    this.nearest.side = side;
    copy(this.origin, side.origin);
    copy(this.normal, side.normal);
  }

  private measureBall(): void {
    const { a, nearest, origin, normal } = this;
    const { corners, edges, sides } = a.solid;
    const center = a.points[0];
    const rim = RIM * this.touch;
    copy(nearest.point, this.b.solid.corners[0]);
    for (const side of sides) {
      const gap = heightAbove(center, side.origin, side.normal);
      if (gap < a.gap - rim || (a.gap >= -rim && beyondRims(side, center) > rim)) continue;
      this.useSide(side, gap);
      return;
    }
    let least = Number.POSITIVE_INFINITY;
    for (const corner of corners) {
      const distance = length(subtract(between, center, corner));
      if (distance >= least) continue;
      least = distance;
      nearest.kind = ON_CORNER;
      copy(origin, corner);
      copy(normal, between);
    }
    for (const edge of edges) {
      const along = dot(subtract(between, center, corners[edge.from]), edge.direction);
      if (along < -rim || along > edge.length + rim) continue;
      // Distances tie near a corner, so the edge is told by its region.
      addScaled(between, between, edge.direction, -along);
      if (edge.wings.some((into) => dot(into, between) > rim)) continue;
      least = length(between);
      nearest.kind = ON_EDGE;
      nearest.edge = edge;
      copy(origin, corners[edge.from]);
      copy(normal, between);
      break;
    }
    this.separation = least - this.radii;
    if (least > 0) scale(normal, normal, 1 / least);
    else set(normal, 0, 1, 0);
  }

  /** An axis across two edges counts if each is the furthest part of its solid along it. */
  private measureEdges(): void {
    const { a, b, nearest } = this;
    if (a.solid.edges.length === 0) return;
    for (const edgeB of b.solid.edges) {
      rotate(turnedEdge, edgeB.direction, a.turn);
      rotate(firstWing, edgeB.wings[0], a.turn);
      rotate(secondWing, edgeB.wings[1], a.turn);
      for (const edgeA of a.solid.edges) {
        const first = dot(cross(axis, edgeA.direction, turnedEdge), edgeA.wings[0]);
        const second = dot(axis, edgeA.wings[1]);
        if (first * second < 0) continue;
        const sense = first + second > 0 ? -1 : 1;
        if (sense * dot(axis, firstWing) < 0 || sense * dot(axis, secondWing) < 0) continue;
        const sine = length(axis);
        if (sine < DEGENERATE) continue;
        scale(axis, axis, sense / sine);
        const gap = heightAbove(a.points[edgeB.from], a.solid.corners[edgeA.from], axis) - this.radii;
        if (gap <= this.separation + this.flush / 4) continue;
        this.separation = gap;
        this.single = true;
        this.flipped = false;
        copy(this.origin, a.solid.corners[edgeA.from]);
        copy(this.normal, axis);
        nearest.kind = CROSSING;
        nearest.edge = edgeA;
        nearest.guestEdge = edgeB;
        nearest.sense = sense;
        copy(nearest.point, b.solid.corners[edgeB.from]);
      }
    }
  }

  /** Lists the features of the last measurement that touch or overlap. */
  findFeatures(): void {
    this.count = 0;
    if (this.separation > this.tie || (this.isCurved ? this.curved.meetAtRimsOnly() : this.meetsAtRimsOnly())) return;
    this.listFeatures();
  }

  /** The same for polytopes, even if they meet only at their rims. */
  findFeaturesAtRims(): void {
    this.count = 0;
    if (this.separation <= this.touch && this.isSharp && !this.isCurved) this.listFeatures();
  }

  listFeatures(): void {
    const { nearest } = this;
    if (this.isCurved) {
      this.curved.findFeatures(() => this.add());
      return;
    }
    if (this.single) {
      copy(this.add().copy(nearest).origin, this.origin);
      return;
    }
    const [host, guest] = this.flipped ? [this.b, this.a] : [this.a, this.b];
    const side = nearest.side as Side;
    this.addCorners(host, guest, side, false);
    if (side.rims.length === 0) return;
    if (this.count < host.count) this.addCoveredCorners(host, guest, side);
    for (const edge of guest.solid.edges) this.addCrossings(host, guest, side, edge);
    if (this.count === 0 && this.separation < -this.touch) this.addCorners(host, guest, side, true);
  }

  /** Polytopes that meet corner to corner, like a box and the next floor tile, have no normal and do not touch yet. */
  private meetsAtRimsOnly(): boolean {
    const { a, b, touch } = this;
    if (b.solid.sides.length === 0 || a.solid.corners.length === 0) return false;
    const [host, guest] = this.flipped ? [b, a] : [a, b];
    const apart = (view: View, side: Side): boolean => view.lowest(side) - this.radii > -touch / 2;
    // A segment's other side is no second way out.
    const across = (normal: XYZ, side: Side): boolean => Math.abs(dot(normal, side.normal)) < ALIGNED;
    rotate(axis, this.normal, guest.turn);
    return (
      host.solid.sides.some((side) => across(this.normal, side) && apart(host, side)) ||
      guest.solid.sides.some((side) => across(axis, side) && apart(guest, side))
    );
  }

  private add(): Feature {
    if (this.count === this.features.length) this.features.push(new Feature());
    return this.features[this.count++];
  }

  private addFeature(kind: number, host: View, gap: number, origin: XYZ, point: XYZ, pinned: boolean): Feature {
    const feature = this.add();
    feature.kind = kind;
    feature.flipped = host === this.b;
    feature.gap = gap;
    feature.pinned = pinned;
    copy(feature.origin, origin);
    copy(feature.point, point);
    return feature;
  }

  private addOnSide(host: View, side: Side, gap: number, point: XYZ, pinned: boolean): void {
    this.addFeature(ON_SIDE, host, gap, side.origin, point, pinned).side = side;
  }

  private addCorners(host: View, guest: View, side: Side, anywhere: boolean): void {
    for (let i = 0; i < host.count; i++) {
      const gap = heightAbove(host.points[i], side.origin, side.normal) - this.radii;
      if (gap > this.flush || (!anywhere && beyondRims(side, host.points[i]) > RIM * this.touch)) continue;
      this.addOnSide(host, side, gap, guest.solid.corners[i], anywhere);
    }
  }

  /** The side's own corners, where a side of the guest lies flat on them. One that slopes is only being left, as a ledge is. */
  private addCoveredCorners(host: View, guest: View, side: Side): void {
    const rim = RIM * this.touch;
    rotate(axis, side.normal, guest.turn);
    for (const corner of side.corners) {
      const point = guest.points[corner];
      // Where two corners meet, the guest's has been listed.
      const shared = (other: XYZ): boolean => {
        subtract(between, other, host.solid.corners[corner]);
        return length(cross(between, between, side.normal)) <= rim && beyondRims(side, other) <= rim;
      };
      for (const facing of guest.solid.sides) {
        if (length(addScaled(spot, facing.normal, axis, 1)) > PARALLEL || beyondRims(facing, point) > rim) continue;
        const gap = heightAbove(point, facing.origin, facing.normal) - this.radii;
        if (gap > this.flush || facing.corners.some((other) => shared(host.points[other]))) continue;
        this.addOnSide(guest, facing, gap, host.solid.corners[corner], false);
        break;
      }
    }
  }

  /** Where an edge of the guest passes over a rim of the side. */
  private addCrossings(host: View, guest: View, side: Side, edge: Edge): void {
    const [from, to] = [host.points[edge.from], host.points[edge.to]];
    const start = guest.solid.corners[edge.from];
    const rim = RIM * this.touch;
    for (const { corner, outward, edge: bound } of side.rims) {
      const before = heightAbove(from, corner, outward);
      const after = heightAbove(to, corner, outward);
      if (!bound || Math.max(before, after) <= rim || Math.min(before, after) >= 0) continue;
      const share = before / (before - after);
      addScaled(spot, from, subtract(spot, to, from), share);
      const gap = heightAbove(spot, side.origin, side.normal) - this.radii;
      if (gap > this.flush || beyondRims(side, spot) > rim) continue;
      const sine = length(cross(axis, bound.direction, rotate(turnedEdge, edge.direction, host.turn)));
      const facing = dot(axis, side.normal);
      if (sine < PARALLEL) {
        this.addOnSide(host, side, gap, addScaled(spot, start, edge.direction, share * edge.length), true);
      } else if (Math.abs(facing) > ALIGNED * sine) {
        const feature = this.addFeature(CROSSING, host, gap, host.solid.corners[bound.from], start, false);
        feature.edge = bound;
        feature.guestEdge = edge;
        feature.sense = facing > 0 ? 1 : -1;
      }
    }
  }
}
