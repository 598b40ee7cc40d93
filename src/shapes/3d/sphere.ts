import { positive } from '../../checks/checks.ts';
import { diagonal } from '../../math/tensor.ts';
import { ORIGIN } from '../../math/vec.ts';
import { Round } from '../round.ts';
import { part, shapeType } from '../shape-type.ts';

export const sphere = shapeType({
  required: { radius: positive },
  build({ radius }) {
    const volume = (4 / 3) * Math.PI * radius * radius * radius;
    const moment = (2 / 5) * volume * radius * radius;
    const inertia = diagonal(moment, moment, moment);
    return { parts: [part(new Round(radius))], solid: { volume, center: ORIGIN, inertia } };
  },
});
