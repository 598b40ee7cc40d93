import { WorldBase } from '../world/world.ts';
import { conversions } from './conversions.ts';
import { Body, type Planar } from './planar.ts';
import type { WorldOptions } from './types.ts';

/** A 2D world. It needs no set-up and no freeing. */
export class World extends WorldBase<Planar> {
  /** An empty world. A bad option throws an error that names it. */
  constructor(options: WorldOptions = {}) {
    super(conversions, Body, options);
  }
}
