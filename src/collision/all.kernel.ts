/** Every leaf of collision, for the build. */
import type { Leaf } from '../lanes/scalar.ts';
import type { Scope } from '../state/places.kernel.ts';
import { boxLeaves } from './narrow-phase/boxes.kernel.ts';
import { capsuleLeaves } from './narrow-phase/capsules.kernel.ts';
import { roundLeaves } from './narrow-phase/round.kernel.ts';
import { placementLeaves } from './placement.kernel.ts';

/** The same leaves, but empty in 2D. */
const spatial = (all: Record<string, Leaf<Scope>>): typeof all =>
  Object.fromEntries(
    Object.entries(all).map(([name, leaf]) => [
      name,
      { ...leaf, body: (scope) => scope.dimensions === 3 && leaf.body(scope) },
    ]),
  );

export const leaves = { ...placementLeaves, ...roundLeaves, ...spatial(boxLeaves), ...capsuleLeaves };

/** The types that the leaves' parameters name, by the file that exports them, from `src`. */
export const leafTypes = {
  'math/vec.ts': ['Vec', 'XYZ'],
  'shapes/placed.ts': ['Placed'],
  'shapes/manifold.ts': ['Manifold'],
  'state/bodies.ts': ['Bodies'],
  'state/shapes.ts': ['Shapes'],
  'collision/narrow-phase/boxes.ts': ['BoxAxes', 'Facing'],
  'collision/placement.ts': ['Moment'],
};
