/**
 * The gauge's method for capsules, cylinders and cones. The closest points of each two elements give an axis, and the solids'
 * gap along any axis is no more than their distance. So the widest is the distance, or the depth of a shallow overlap.
 */
import { AXES } from '../../../math/axes.ts';
import { unrotate } from '../../../math/quat.ts';
import { cos, sin } from '../../../math/trig.ts';
import {
  addScaled,
  copy,
  cross,
  dot,
  length,
  negate,
  normalize,
  scale,
  subtract,
  Vec,
  type XYZ,
} from '../../../math/vec.ts';
import { FLOAT } from '../hot.ts';
import type { Mover } from '../mover.ts';
import { FLAT_RIM, RIM } from '../tolerances.ts';
import { ClosestPoints } from './closest-points.ts';
import { CIRCLE, Element, elementsOf, FACE, LINE, POINT, RIM_POINT } from './element.ts';
import { ALIGNED, CURVED, type Feature } from './feature.ts';
import type { Solid } from './solid.ts';

/** A circle is searched from so many points, and stands on them when it lies flat. Each is an eighth of a turn on. */
const SPOKES = 8;
/** If that leaves an overlap unexplained, it is searched from so many, and each dip is narrowed so often. */
const [FINE_SPOKES, NARROWINGS] = [64, 16];
/** Of a radius. An element this far behind the plane of contact cannot touch, */
const BEHIND = 1e-3;
/** and contacts that are nearer to each other than this are one. */
const SAME_PLACE = 1e-6;
/** Of a radius in a second, or in a second squared. A slower slip or a weaker pull has no direction. */
const FAINT = 1e-6;

const [axis, opposite, term, spot, dip] = Array.from({ length: 5 }, () => new Vec());
const spokes = Array.from({ length: SPOKES }, () => new Vec());
const distances = new Float64Array(SPOKES);

/** Sets `out` to the part of a vector that is in a circle's plane, and returns its length. */
const flatten = (out: Vec, vector: XYZ, { direction }: Element): number =>
  length(cross(out, cross(out, direction, vector), direction));

/** Spreads `spokes` round a circle, from the one that is along `first`. */
function spreadSpokes({ origin, direction, extent }: Element, first: Vec): void {
  scale(first, normalize(first, first), extent);
  for (const spoke of spokes) {
    addScaled(spoke, origin, first, 1);
    scale(first, addScaled(first, first, cross(spot, direction, first), 1), Math.SQRT1_2);
  }
}

/** From an element's skin to a point, as if it had no bounds. */
function gapTo(element: Element, point: XYZ): number {
  const skin = element.skinAt(element.project(copy(term, element.origin), point));
  return length(subtract(term, term, point)) - skin;
}

function anyWayAcross(out: Vec, circle: Element): Vec {
  flatten(out, AXES[Math.abs(circle.direction.x) < 0.7 ? 0 : 2], circle);
  return out;
}

/** A solid's elements, turned as in the world, and from the centre of the pair's A. */
class PlacedSolid {
  mover!: Mover;
  readonly position = new Vec();
  readonly elements: Element[] = [];
  /** The faces come first, and the points or circles last. */
  faces = 0;
  firstEnd = 0;
  count = 0;

  place(solid: Solid, mover: Mover, from: XYZ): void {
    const { elements, position } = this;
    const sources = elementsOf(solid);
    this.mover = mover;
    this.count = sources.length;
    this.firstEnd = this.count - solid.corners.length;
    this.faces = this.firstEnd - solid.edges.length;
    subtract(position, mover.center, from);
    while (elements.length < sources.length) elements.push(new Element());
    for (let i = 0; i < sources.length; i++) elements[i].place(sources[i], mover.rotation, position);
  }

  /** For a plane, the direction must be its normal. */
  reachAlong(direction: XYZ): number {
    const { elements, count, firstEnd } = this;
    let most = firstEnd === count ? dot(direction, elements[0].origin) : Number.NEGATIVE_INFINITY;
    for (let i = firstEnd; i < count; i++) most = Math.max(most, elements[i].reachAlong(direction));
    return most;
  }

  toLocal(out: Vec, point: XYZ): Vec {
    return unrotate(out, subtract(out, point, this.position), this.mover.rotation);
  }
}

export class CurvedGauge {
  separation = FLOAT;
  /** The axis of that gap, from A to B, and the solid whose face gave it, if any did. */
  readonly normal = new Vec();
  faced: PlacedSolid | null = null;
  readonly a = new PlacedSolid();
  readonly b = new PlacedSolid();

  private readonly points = new ClosestPoints();
  private touch = FLOAT;
  /** The least radius of what is round in the pair. */
  private radius = FLOAT;
  /** The least distance between any two points of the surfaces that have been seen. */
  private bound = FLOAT;
  /** Whether circles need the fine search. */
  fine = false;
  /**
   * An overlap has no feature with its normal, as when a cone's tip is driven into a crease, or a rim that has sunk a
   * little slides off a face. Points that touch where it is are listed then, whichever way they face.
   */
  standingIn = false;
  /** While features are listed: where they go, and the places of those so far. */
  private addFeature: (() => Feature) | null = null;
  private readonly places: Vec[] = [];
  private placeCount = 0;

  measure(moverA: Mover, solidA: Solid, moverB: Mover, solidB: Solid, touch: number): void {
    const radiusOf = ({ radius, ends }: Solid): number =>
      (ends ? Math.max(ends[0].rim + ends[0].skin, ends[1].rim + ends[1].skin) : radius) || Number.POSITIVE_INFINITY;
    this.a.place(solidA, moverA, moverA.center);
    this.b.place(solidB, moverB, moverA.center);
    this.touch = touch;
    this.radius = Math.min(radiusOf(solidA), radiusOf(solidB));
    this.separation = Number.NEGATIVE_INFINITY;
    this.bound = Number.POSITIVE_INFINITY;
    this.addFeature = null;
    this.fine = false;
    this.visitPairs();
    // An overlap that no two points bear out may only mean that the axis which parts the solids was missed.
    this.fine = this.separation < -touch / 2 && Math.abs(this.separation + this.bound) > touch / 2;
    if (this.fine) this.visitPairs();
  }

  /** Lists the features of the last measurement that touch or overlap. */
  findFeatures(addFeature: () => Feature): void {
    this.addFeature = addFeature;
    this.placeCount = 0;
    this.standingIn = false;
    this.visitPairs();
    this.standingIn = this.placeCount === 0 && this.separation < -this.touch / 2;
    if (this.standingIn) this.visitPairs();
  }

  /** Whether they meet only where a rim passes an edge, as at the next floor tile, and so do not touch yet. */
  meetAtRimsOnly(): boolean {
    const { a, b } = this;
    if (a.firstEnd === a.count || a.elements[a.count - 1].skin + b.elements[b.count - 1].skin > 0) return false;
    for (const own of [a, b]) {
      for (let i = 0; i < own.faces; i++) {
        const { direction } = own.elements[i];
        if (Math.abs(dot(direction, this.normal)) < ALIGNED && this.gapAlong(own, direction) > -this.touch / 2)
          return true;
      }
    }
    return false;
  }

  /** Along a direction that leads out of `own`. */
  gapAlong(own: PlacedSolid, direction: XYZ): number {
    return -(own === this.a ? this.b : this.a).reachAlong(negate(opposite, direction)) - own.reachAlong(direction);
  }

  /** The measurement is over once the gap along an axis is that between two points of the surfaces. */
  private get isSettled(): boolean {
    const { separation, bound, touch } = this;
    return !this.addFeature && separation > -4 * touch && Math.abs(Math.abs(separation) - bound) <= touch / 4;
  }

  /** The flattest first, so that where two features meet it is the one that is kept. */
  private visitPairs(): void {
    const { a, b } = this;
    this.visitFaces(a, b);
    if (a.firstEnd === a.count) return;
    this.visitFaces(b, a);
    for (let i = a.faces; i < a.count && !this.isSettled; i++) {
      const ofA = a.elements[i];
      if (this.isBehind(a, ofA)) continue;
      for (let j = b.faces; j < b.count && !this.isSettled; j++) {
        const ofB = b.elements[j];
        if (this.isBehind(b, ofB)) continue;
        if (ofA.kind >= ofB.kind) this.visitCurves(a, ofA, ofB);
        else this.visitCurves(b, ofB, ofA);
      }
    }
  }

  private isBehind(own: PlacedSolid, element: Element): boolean {
    if (!this.addFeature) return false;
    scale(axis, this.normal, own === this.a ? 1 : -1);
    return element.reachAlong(axis) < own.reachAlong(axis) + Math.min(this.separation, 0) - BEHIND * this.radius;
  }

  private visitFaces(own: PlacedSolid, other: PlacedSolid): void {
    for (let i = 0; i < own.faces; i++) {
      const face = own.elements[i];
      if (!this.addFeature) this.tryAxis(own, face.direction, own);
      if (dot(face.direction, this.normal) * (own === this.a ? 1 : -1) < ALIGNED) continue;
      for (let j = other.firstEnd; j < other.count; j++) {
        const end = other.elements[j];
        if (end.kind === POINT) this.visit(own, face, end, face.origin, end.origin);
        else this.visitRim(own, other, face, end);
      }
    }
  }

  private visitRim(own: PlacedSolid, other: PlacedSolid, face: Element, rim: Element): void {
    const tilt = flatten(term, negate(term, face.direction), rim);
    const highest = dot(face.direction, subtract(spot, rim.origin, face.origin)) + tilt * rim.extent - face.skin;
    if (tilt > FLAT_RIM && (highest > this.touch || !this.addFeature)) {
      this.visit(own, face, rim, face.origin, addScaled(term, rim.origin, term, rim.extent / tilt));
      return;
    }
    // It stands on its lowest point, or else on the one over which it would tip.
    const faint = FAINT * rim.extent;
    const isLevel =
      tilt * rim.extent < this.touch / 16 &&
      flatten(term, subtract(term, other.mover.velocity, own.mover.velocity), rim) < faint &&
      flatten(term, (other.mover.dynamic ? other : own).mover.load, rim) < faint;
    spreadSpokes(rim, isLevel ? anyWayAcross(term, rim) : term);
    for (const spoke of spokes) this.visit(own, face, RIM_POINT, face.origin, spoke);
  }

  private visitCurves(own: PlacedSolid, host: Element, guest: Element): void {
    const most = this.addFeature ? this.touch : this.bound + this.touch;
    if (host.kind !== POINT && guest.kind !== LINE && host.leastGapTo(guest) > most) return;
    if (guest.kind !== CIRCLE) {
      if (host.kind === CIRCLE) addScaled(term, host.origin, normalize(term, anyWayAcross(term, host)), host.extent);
      this.visit(own, host, guest, host.kind === CIRCLE ? term : host.origin, guest.origin);
      return;
    }
    spreadSpokes(guest, anyWayAcross(term, guest));
    for (let i = 0; i < SPOKES; i++) distances[i] = gapTo(host, spokes[i]);
    // Two closest points may lie near each other, so the search also starts from either side of a least distance.
    const isLeast = (i: number): boolean =>
      distances[i % SPOKES] <= Math.min(distances[(i + 1) % SPOKES], distances[(i + SPOKES - 1) % SPOKES]);
    for (let i = 0; i < SPOKES && !this.isSettled; i++) {
      if (isLeast(i) || isLeast(i + 1) || isLeast(i + SPOKES - 1))
        this.visit(own, host, guest, host.project(copy(term, host.origin), spokes[i]), spokes[i]);
    }
    // What lies across a cap touches its rim twice, and the spokes may show only one of those.
    const isAcross = this.addFeature && host.kind === LINE && Math.abs(dot(guest.direction, this.normal)) > ALIGNED;
    if (this.fine || isAcross) this.visitDips(own, host, guest);
  }

  /** Starts from each point of a circle that is nearer to the host than its neighbours. `spokes` are spread round it. */
  private visitDips(own: PlacedSolid, host: Element, circle: Element): void {
    const gapAt = (angle: number): number => {
      const [cosine, sine] = [cos(angle), sin(angle)];
      addScaled(dip, scale(dip, circle.origin, 1 - cosine - sine), spokes[0], cosine);
      return gapTo(host, addScaled(dip, dip, spokes[SPOKES / 4], sine));
    };
    const pitch = (2 * Math.PI) / FINE_SPOKES;
    let [before, here] = [gapAt(-pitch), gapAt(0)];
    for (let i = 0; i < FINE_SPOKES && !this.isSettled; i++) {
      const after = gapAt((i + 1) * pitch);
      if (here < before - this.touch && here <= after + this.touch) {
        let [angle, least] = [i * pitch, here];
        for (let round = 0, stride = pitch / 2; round < NARROWINGS; round++, stride /= 2) {
          const [left, right] = [gapAt(angle - stride), gapAt(angle + stride)];
          if (Math.min(left, right) < least) angle += left < right ? -stride : stride;
          least = Math.min(least, left, right);
        }
        gapAt(angle);
        this.visit(own, host, circle, host.project(copy(term, host.origin), dip), dip);
      }
      [before, here] = [here, after];
    }
  }

  private visit(own: PlacedSolid, host: Element, guest: Element, onHost: XYZ, onGuest: XYZ): void {
    const { points } = this;
    points.host = host;
    points.guest = guest;
    points.sense = 1;
    copy(points.onHost, onHost);
    copy(points.onGuest, onGuest);
    const found = points.find();
    // At a cone's tip the two points are one, and the way between them is no axis.
    if (
      this.fine &&
      !this.addFeature &&
      points.sloped &&
      guest.kind !== POINT &&
      points.across > 0 &&
      host.kind !== FACE
    )
      for (const sense of [-1, 1]) this.tryAxis(own, points.normalAcross(axis, sense), null);
    if (!found) return;
    const within = points.beyond <= RIM * this.touch;
    if (this.addFeature) {
      if (within || (this.standingIn && points.beyond < -RIM * this.separation)) this.list(own, this.addFeature);
      return;
    }
    // A tip that has just passed a rim is still parted by the axis that it had.
    if (within) this.bound = Math.min(this.bound, Math.abs(points.gap));
    else if (points.beyond > BEHIND * this.radius) return;
    if (host.kind !== FACE) this.tryAxis(own, points.normal, null);
    if (points.crossing) this.tryAxis(own, negate(term, points.normal), null);
  }

  private tryAxis(own: PlacedSolid, direction: XYZ, faced: PlacedSolid | null): void {
    const gap = this.gapAlong(own, direction);
    if (!(gap > this.separation + this.touch / 16)) return;
    this.separation = gap;
    this.faced = faced;
    scale(this.normal, direction, own === this.a ? 1 : -1);
  }

  private isInOverlap(point: XYZ): boolean {
    const { a, normal, separation, touch } = this;
    return Math.abs(a.reachAlong(normal) + separation / 2 - dot(point, normal)) < 2 * touch - separation;
  }

  private list(own: PlacedSolid, addFeature: () => Feature): void {
    const { points, places, touch } = this;
    const { host, guest } = points;
    const facing = dot(points.normal, this.normal) * (own === this.a ? 1 : -1);
    const sense = points.crossing && facing < 0 ? -1 : 1;
    const gap = sense * points.gap;
    const hasNormal = host.kind === FACE || points.crossing || host.skin + guest.skin > 0;
    if (!hasNormal || gap > touch || gap < this.separation - 2 * touch) return;
    addScaled(spot, points.onGuest, points.normal, -guest.skinAt(points.onGuest) - (sense * gap) / 2);
    if (this.standingIn ? !this.isInOverlap(spot) : sense * facing < ALIGNED) return;
    for (let i = 0; i < this.placeCount; i++)
      if (length(subtract(term, spot, places[i])) < SAME_PLACE * this.radius) return;
    if (this.placeCount === places.length) places.push(new Vec());
    copy(places[this.placeCount++], spot);

    const feature = addFeature();
    feature.kind = CURVED;
    feature.flipped = own === this.b;
    feature.gap = this.standingIn ? this.separation : gap;
    feature.sense = sense;
    feature.pinned = false;
    feature.hostElement = host.source;
    feature.guestElement = guest.source;
    own.toLocal(feature.origin, points.onHost);
    (own === this.a ? this.b : this.a).toLocal(feature.point, points.onGuest);
  }
}
