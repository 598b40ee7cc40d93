/** How joints and ignored pairs name bodies: by name, or by index in `bodies`. */
import { describe } from './json.ts';

interface Named {
  readonly name: string | null;
}

const SHARED = -1;

export class References<Body extends Named> {
  private readonly bodies: readonly Body[];
  private readonly byName = new Map<string, number>();
  private readonly indices = new Map<Body, number>();

  constructor(bodies: readonly Body[]) {
    this.bodies = bodies;
    bodies.forEach((body, index) => {
      this.indices.set(body, index);
      if (body.name !== null) this.byName.set(body.name, this.byName.has(body.name) ? SHARED : index);
    });
  }

  /** A body's name if no other has it, or else its index. */
  to(body: Body): string | number {
    return body.name !== null && this.byName.get(body.name) !== SHARED ? body.name : (this.indices.get(body) as number);
  }

  resolve(reference: unknown, path: string): Body {
    const got = describe(reference);
    if (typeof reference !== 'string' && typeof reference !== 'number') {
      throw new TypeError(`${path} must be a body's name or index, but got ${got}.`);
    }
    const index = typeof reference === 'number' ? reference : this.byName.get(reference);
    if (index === undefined) throw new RangeError(`${path} is ${got}, but no body has that name.`);
    if (typeof reference === 'string' && index === SHARED) {
      throw new RangeError(`${path} is ${got}, but several bodies have that name. Rename one, or give an index.`);
    }
    if (index in this.bodies) return this.bodies[index];
    throw new RangeError(
      `${path} must be the index, from 0, of one of the ${this.bodies.length} bodies, but got ${got}.`,
    );
  }
}
