/** What two surfaces make together. */
import { BOX, CONVEX, PLANE, ROUND } from '../shapes/geometry.ts';
import { DYNAMIC, STATIC } from '../state/bodies.ts';
import { BOUNCY, CONVEYING, ONE_WAY, PLAIN, RESISTING, ROLLING, SENSING, SHAPE_FLAGS } from '../state/pairs.ts';
import { CENTERED } from '../state/shapes.ts';
import type { CombineRule, MaterialPair, Settings, Surface } from '../state/specs.ts';
import type { State } from '../state/state.ts';
import { areCapsules } from './collide.ts';

function combine(out: Float64Array, row: number, rule: CombineRule, a: number, b: number): void {
  if (rule === 'geometric') out[row] = a === b ? a : Math.sqrt(a * b);
  else if (rule === 'average') out[row] = (a + b) / 2;
  else if (rule === 'multiply') out[row] = a * b;
  else out[row] = rule === 'min' ? Math.min(a, b) : Math.max(a, b);
}

/** The last entry of the option `pairs` that names these two materials. */
function overrideFor({ pairs }: Settings, a: Surface, b: Surface): MaterialPair | undefined {
  for (let i = a.material === null ? -1 : pairs.length - 1; i >= 0; i--) {
    const { materials } = pairs[i];
    if (materials[0] === a.material && materials[1] === b.material) return pairs[i];
    if (materials[1] === a.material && materials[0] === b.material) return pairs[i];
  }
  return undefined;
}

/** Whether turning its body leaves the shape where it is. */
function rolls({ bodies, shapes }: State, shape: number): boolean {
  const at = shapes.localPosition;
  const centered = at[3 * shape] === 0 && at[3 * shape + 1] === 0 && at[3 * shape + 2] === 0;
  return bodies.type[shapes.body[shape]] === STATIC || (shapes.kind[shape] === ROUND && centered);
}

/** Sets a pair's size, coefficients and the flags that follow from its shapes. */
export function combineSurfaces(state: State, pair: number): void {
  const { bodies, shapes, pairs, settings } = state;
  const shapeA = pairs.shape[2 * pair];
  const shapeB = pairs.shape[2 * pair + 1];
  const a = shapes.surface[shapeA];
  const b = shapes.surface[shapeB];
  const override = overrideFor(settings, a, b);
  if (override?.friction !== undefined) pairs.friction[pair] = override.friction;
  else combine(pairs.friction, pair, settings.combine.friction, a.friction, b.friction);
  if (override?.restitution !== undefined) pairs.restitution[pair] = override.restitution;
  else combine(pairs.restitution, pair, settings.combine.restitution, a.restitution, b.restitution);

  const dynamicA = bodies.type[shapes.body[shapeA]] === DYNAMIC;
  const dynamicB = bodies.type[shapes.body[shapeB]] === DYNAMIC;
  const thicknessA = shapes.thickness[shapeA];
  const thicknessB = shapes.thickness[shapeB];
  if (dynamicA && dynamicB) pairs.size[pair] = Math.min(thicknessA, thicknessB);
  else if (dynamicA || dynamicB) pairs.size[pair] = dynamicA ? thicknessA : thicknessB;
  else pairs.size[pair] = Math.min(thicknessA || thicknessB, thicknessB || thicknessA) || settings.unitsPerMeter;

  pairs.rollingArm[pair] = Math.max(a.rollingResistance, b.rollingResistance);
  pairs.spinArm[pair] = Math.max(a.spinResistance, b.spinResistance);
  if (pairs.rollingArm[pair] + pairs.spinArm[pair] > 0) {
    const geometryA = shapes.geometry[shapeA];
    const geometryB = shapes.geometry[shapeB];
    const radiusA = dynamicA ? (geometryA.rollingRadius ?? geometryA.radius) : 0;
    const radius = Math.max(radiusA, dynamicB ? (geometryB.rollingRadius ?? geometryB.radius) : 0);
    pairs.rollingArm[pair] *= radius;
    pairs.spinArm[pair] *= radius;
  }

  pairs.flags[pair] =
    (pairs.flags[pair] & ~SHAPE_FLAGS) |
    (a.sensor || b.sensor ? SENSING : 0) |
    (pairs.restitution[pair] > 0 ? BOUNCY : 0) |
    (pairs.rollingArm[pair] + pairs.spinArm[pair] > 0 ? RESISTING : 0) |
    (rolls(state, shapeA) && rolls(state, shapeB) ? ROLLING : 0) |
    (a.surfaceVelocity || b.surfaceVelocity ? CONVEYING : 0) |
    (a.oneWay || b.oneWay ? ONE_WAY : 0);
  if (arePlain(state, shapeA, shapeB) && !(pairs.flags[pair] & (CONVEYING | ONE_WAY))) pairs.flags[pair] |= PLAIN;
}

function arePlain({ shapes: { kind, flags, geometry } }: State, a: number, b: number): boolean {
  if (!(flags[b] & CENTERED)) return false;
  if (kind[a] === PLANE) return kind[b] === ROUND;
  return (
    (flags[a] & CENTERED) !== 0 && (kind[a] <= BOX || (kind[a] === CONVEX && areCapsules(geometry[a], geometry[b])))
  );
}
