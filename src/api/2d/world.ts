import { WorldBase } from '../world.ts';
import { dialect } from './dialect.ts';
import type { Planar, WorldOptions } from './types.ts';

/** A 2D world. It needs no set-up and no freeing. */
export class World extends WorldBase<Planar> {
  constructor(options: WorldOptions = {}) {
    super(dialect, options);
  }
}
