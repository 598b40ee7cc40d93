import type { Dimension } from '../checks/dimension.ts';
import type { BodyLink } from './link.ts';

/** @internal The link behind a body, or null for any other value. */
export let linkOf: <D extends Dimension>(value: unknown) => BodyLink<D> | null;

/** Holds a body's link where neither users nor `console.log` reach it. */
export class Handle<D extends Dimension> {
  readonly #link: BodyLink<D>;

  /** @internal */
  constructor(link: BodyLink<D>) {
    this.#link = link;
  }

  /** @internal */
  protected get link(): BodyLink<D> {
    return this.#link;
  }

  static {
    linkOf = (value) => (typeof value === 'object' && value !== null && #link in value ? (value.#link as never) : null);
  }
}
