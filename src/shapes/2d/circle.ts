import { positive } from '../../checks/checks.ts';
import { diagonal } from '../../math/tensor.ts';
import { ORIGIN } from '../../math/vec.ts';
import { Round } from '../round.ts';
import { part, shapeType } from '../shape-type.ts';

export const circle = shapeType({
  required: { radius: positive },
  build({ radius }) {
    const volume = Math.PI * radius * radius;
    const inertia = diagonal(0, 0, (volume * radius * radius) / 2);
    return { parts: [part(new Round(radius))], solid: { volume, center: ORIGIN, inertia } };
  },
});
