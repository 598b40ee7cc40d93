/** The checks of a character's fields. */
import { anything, bits, type Check, nonNegative, numberWhere, positive, record, text } from '../../checks/checks.ts';
import { type AnyVector, direction } from '../../checks/vectors.ts';
import { checkCapsule } from '../../shapes/capsule.ts';
import type { CharacterSpec } from '../../state/specs.ts';

const size = { radius: positive, height: positive };
const gait = {
  maxSlope: numberWhere('an angle in radians, at least 0 and below π/2', (angle) => angle >= 0 && angle < Math.PI / 2),
  stepHeight: nonNegative,
};

export const characterSize = record({}, size);

export const characterDefinition = record(size, {
  position: anything,
  ...gait,
  maxForce: anything,
  up: anything,
  mass: positive,
  category: bits,
  mask: bits,
  name: text,
  userData: anything,
});

/** The check of what a character's body keeps in its spec. */
export function characterSpec(vector: Check<AnyVector>): Check<CharacterSpec> {
  const fields = record({ ...size, ...gait }, { maxForce: nonNegative, up: direction(vector) });
  return (value, path) => {
    const spec = fields(value, path);
    checkCapsule(spec.radius, spec.height, path);
    return spec;
  };
}
