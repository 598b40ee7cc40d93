// What the host calls of the narrow phase. `src/solvers/fast/contacts/compiled.ts` is the other side.
import { BoxAxes, Facing, clipBoxes, separateBoxes } from './collision/narrow-phase/boxes'; // In 3D.
import { expandPolygon } from './collision/narrow-phase/epa-polygon'; // In 2D.
import { expandPolyhedron } from './collision/narrow-phase/epa-polyhedron'; // In 3D.
import { collidePolygons } from './collision/narrow-phase/polygons'; // In 2D.
import { Moment } from './collision/placement';
import { IntList } from './math/int-list';
import { Face } from './shapes/geometry';
import { Manifold } from './shapes/manifold';
import { Placed } from './shapes/placed';
import { context, findManifold } from './solvers/fast/contacts/find-manifolds';
import { NarrowPhaseContext } from './solvers/fast/contacts/narrow-phase-context';
import { LONGEST_OUTCOME, Outcomes } from './solvers/fast/contacts/outcomes';
import { MANY_PAIRS, PREFETCHED, prefetchPairs } from './solvers/fast/contacts/prefetch';
import { PartSurface } from './state/shapes';

// What the interfaces of `geometry.ts` have in common. The classes that implement them extend this.
@global class Geometry {
  kind: i32;
  support(direction: Vec, out: Vec, near: i32): i32 { return unreachable(); }
  corner(index: i32, out: Vec): i32 { return unreachable(); }
  face(direction: Vec, out: Face, near: i32): void { unreachable(); }
  query(box: Float64Column, out: IntList): void { unreachable(); }
  overlaps(index: i32, box: Float64Column): bool { return unreachable(); }
}

// The two columns of objects are at the start of the world's `Mirror`.
@global @unmanaged @final class Geometries {
  [key: number]: Geometry;
  @inline @operator('[]') get(shape: i32): Geometry {
    const address = changetype<Mirror>(0).words[2 * shape];
    if (address == 0) giveUp();
    return changetype<Geometry>(address);
  }
}

@global @unmanaged @final class Surfaces {
  [key: number]: PartSurface;
  @inline @operator('[]') get(shape: i32): PartSurface {
    return changetype<PartSurface>(changetype<Mirror>(0).words[2 * shape + 1]);
  }
}

@global @unmanaged @final class Shapes extends ShapeColumns {
  @inline get geometry(): Geometries { return changetype<Geometries>(0); }
  @inline get surface(): Surfaces { return changetype<Surfaces>(0); }
}

@global @unmanaged @final class Space extends SpaceConstants {
  @inline collideSides(a: Placed, b: Placed, manifold: Manifold, space: Space): bool {
    return collidePolygons(a, b, manifold); // In 2D.
    return separateBoxes(a, b, manifold, space); // In 3D.
  }

  @inline clipSides(a: Placed, b: Placed, manifold: Manifold, space: Space): void {
    clipBoxes(a, b, manifold, space); // In 3D.
  }

  @inline penetrate(): void {
    expandPolygon(); // In 2D.
    expandPolyhedron(); // In 3D.
  }
}

const outcomes = new Outcomes(0);

export function findManifolds(from: i32, to: i32, start: usize, bytes: i32): void {
  const work = changetype<Work>(0);
  const layout = changetype<StepLayout>(0);
  state.dt = context.step.dt = work.numbers[layout.dt];
  context.step.fall = work.numbers[layout.fall];
  state.settings.substeps = work.numbers[layout.leastSubsteps];
  const room = (bytes - 16) >> 3;
  store<i32>(start, room, 12);
  outcomes.numbers = changetype<Float64Column>(start + 16);
  outcomes.end = 0;
  for (let place = from; ; place++) {
    store<i32>(start, place);
    store<i32>(start, outcomes.end, 4);
    if (place == to || outcomes.end + LONGEST_OUTCOME > room) return;
    // Prefetching may read past the end of an array, and uses nothing that it reads.
    if (!CHECKED && work.pendingPairs[0] > MANY_PAIRS && (place - from) % PREFETCHED == 0)
      prefetchPairs(state, work.pendingPairs, place, min(place + PREFETCHED, to));
    findManifold(state, work.pendingPairs[place], outcomes);
  }
}
