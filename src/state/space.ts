import type { Leaves } from '../generated/leaves.ts';
import type { Dimensions } from '../math/layout.ts';
import type { Manifold } from '../shapes/manifold.ts';
import type { MeshProbe } from '../shapes/mesh-probe.ts';
import type { Placed } from '../shapes/placed.ts';
import type { ShapeTypes } from '../shapes/shape-type.ts';
import type { JointTypes } from './joint-type.ts';
import type { KernelLibrary } from './kernel-library.ts';

/** All that differs between 2D and 3D below the public interface. */
export interface Space {
  readonly dimensions: Dimensions;
  readonly shapeTypes: ShapeTypes;
  readonly jointTypes: JointTypes;
  readonly leaves: Leaves;
  /** Collides shapes by their flat sides alone, if it can: boxes, and in 2D small polygons. */
  readonly collideSides: (a: Placed, b: Placed, manifold: Manifold, space: Space) => boolean;
  /** Finds the points of a manifold that this has left unfinished. Only that of 3D does. */
  readonly clipSides: (a: Placed, b: Placed, manifold: Manifold, space: Space) => void;
  /** Finds the least way out for two convex cores that overlap. */
  readonly penetrate: () => void;
  /** Null where there are no triangles. */
  readonly createMeshProbe: (() => MeshProbe) | null;
  readonly kernels: KernelLibrary;
}
