/**
 * The memory of a wide kernel. It runs over bundles: four items side by side, each field four floats wide.
 * A field may hold the byte addresses of records elsewhere, which are read and written four floats at a time.
 */
import { neg } from './arithmetic.ts';
import { isNode, type Lane, ordered, type Program, pure } from './graph.ts';
import type { Lanes } from './vectors.ts';

/** A field that no kernel writes while it uses this value. */
export const constantField = (index: number): Lane => pure('constantField', [], { index });

/** The float at `index` from the start of memory, the same in every lane. */
export const uniform = (index: number): Lane => pure('uniform', [], { index });

export interface Variable {
  readonly index: number;
  get(): Lane;
  set(value: Lane): void;
}

export function variableField(index: number): Variable {
  return {
    index,
    get: () => ordered('field', [], { index }),
    set: (value) => void ordered('store', [value], { index }),
  };
}

const quadsFor = (count: number): number[] => Array.from({ length: Math.ceil(count / 4) }, (_, quad) => quad);

/** Reads `count` floats from `offset` (a multiple of four) in the records that the field `pointer` names. */
export function gather(pointer: number, offset: number, count: number): Lanes {
  return quadsFor(count)
    .map((quad) => ordered('gather', [], { index: pointer, quad: offset / 4 + quad }))
    .flatMap((quad) => [0, 1, 2, 3].map((part) => pure('part', [quad], { index: part })))
    .slice(0, count);
}

/** The reverse of `gather`. What is left of the last four floats is overwritten with no useful value. */
export function scatter(pointer: number, offset: number, values: Lanes): void {
  for (const quad of quadsFor(values.length)) {
    ordered('scatter', values.slice(4 * quad, 4 * quad + 4), { index: pointer, quad: offset / 4 + quad });
  }
}

/** Hands out the fields after a bundle's declared ones, so that what kernels pass each other needs no layout. */
export class Bundle {
  size: number;
  private readonly kept = new Map<Lane, Lane>();
  private readonly replaced = new Map<Lane, Lane>();

  constructor(declaredFields: number) {
    this.size = declaredFields;
  }

  /** Stores a value for the kernels that run later, and returns it as they will read it. */
  keep(value: Lane): Lane {
    if (!isNode(value) || value.op === 'constantField') return value;
    if (value.op === 'neg') return neg(this.keep(neg(value)));
    if (!this.kept.has(value)) {
      this.kept.set(value, constantField(this.size));
      const variable = this.variable();
      this.replaced.set(constantField(variable.index), variable.get());
      variable.set(value);
    }
    return this.kept.get(value) as Lane;
  }

  keepAll(values: Lanes): Lanes {
    return values.map((value) => this.keep(value));
  }

  /** For the kernel that keeps a value: what its field held before, from the last time that the kernel ran. */
  recall(kept: Lane): Lane {
    return isNode(kept) && kept.op === 'neg' ? neg(this.recall(neg(kept))) : (this.replaced.get(kept) ?? kept);
  }

  variable(): Variable {
    return variableField(this.size++);
  }
}

/** Kernels that run over the same bundles. */
export interface KernelSet {
  readonly fields: number;
  readonly kernels: Readonly<Record<string, Program>>;
}

export interface WideKernel {
  readonly name: string;
  readonly fields: number;
  readonly program: Program;
}
