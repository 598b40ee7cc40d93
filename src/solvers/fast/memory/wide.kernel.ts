/** What the wide kernels are traced with: the fields of their bundles, and the solver bodies that those point at. */
import { Bundle, constantField, gather, scatter, uniform, variableField } from '../../../lanes/bundle.ts';
import type { Lane } from '../../../lanes/graph.ts';
import type { Lanes } from '../../../lanes/vectors.ts';
import type { Dimensions, Members } from '../../../math/layout.ts';
import { liveComponents } from '../../../math/layout.ts';
import { mapMembers, type Places, pack, packedPlace, unpack } from '../../../state/places.kernel.ts';
import { type Layouts, layoutsFor, SOLVER_BODY, UNIFORM } from './layouts.ts';

export const SUBSTEP = uniform(UNIFORM.substep);
export const SUBSTEP_RATE = uniform(UNIFORM.substepRate);

/** As `setSoftness` wrote it. */
export const softnessAt = (at: number): { bias: Lane; massScale: Lane } => ({
  bias: uniform(at),
  massScale: uniform(at + 1),
});

export const linearOf = (motion: Lanes): Lanes => motion.slice(0, 3);
export const angularOf = (motion: Lanes): Lanes => motion.slice(3);

export class WideScope extends Bundle {
  readonly dimensions: Dimensions;
  readonly layouts: Layouts;

  constructor(dimensions: Dimensions, declaredFields: (layouts: Layouts) => number) {
    super(declaredFields(layoutsFor(dimensions)));
    this.dimensions = dimensions;
    this.layouts = layoutsFor(dimensions);
  }

  /** Declared fields that the kernels only read. */
  inputs<M extends Members>(members: M, offsets: Record<keyof M, number>, start = 0): Places<M> {
    return mapMembers(members, (name) =>
      packedPlace(
        members[name],
        this.dimensions,
        (i) => constantField(start + offsets[name] + i),
        () => {
          throw new Error(`${name} is an input.`);
        },
      ),
    );
  }

  /** Declared fields that they also write. */
  variables<M extends Members>(members: M, offsets: Record<keyof M, number>, start = 0): Places<M> {
    return mapMembers(members, (name) => {
      const field = (i: number): ReturnType<typeof variableField> => variableField(start + offsets[name] + i);
      return packedPlace(
        members[name],
        this.dimensions,
        (i) => field(i).get(),
        (i, value) => field(i).set(value),
      );
    });
  }

  /** One member of the solver bodies whose addresses are in the field `pointer`. */
  read(pointer: number, member: keyof typeof SOLVER_BODY): Lanes {
    const quantity = SOLVER_BODY[member];
    const packed = gather(pointer, this.layouts.solverBody[member], liveComponents(quantity, this.dimensions).length);
    return unpack(quantity, this.dimensions, (i) => packed[i]);
  }

  write(pointer: number, member: keyof typeof SOLVER_BODY, values: Lanes): void {
    scatter(pointer, this.layouts.solverBody[member], pack(SOLVER_BODY[member], this.dimensions, values));
  }
}
