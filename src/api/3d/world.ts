import { WorldBase } from '../world.ts';
import { dialect } from './dialect.ts';
import type { Spatial, WorldOptions } from './types.ts';

/** A 3D world. It needs no set-up and no freeing. */
export class World extends WorldBase<Spatial> {
  constructor(options: WorldOptions = {}) {
    super(dialect, options);
  }
}
