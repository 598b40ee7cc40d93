/** The handles of a world's characters. */

import type { Dimension } from '../../checks/dimension.ts';
import { standing, upOf } from '../../collision/queries/stance.ts';
import type { CharacterBodySpec } from '../../edits/characters.ts';
import { addOwnedRows } from '../../state/table.ts';
import { type BodyLink, sealed } from '../link.ts';
import type { Core } from '../world/core.ts';
import { Character } from './character.ts';
import { characterDefinition } from './character-definitions.ts';

/** Of its height: a stair of 0.3 m for someone of 1.8 m. */
const DEFAULT_STEP = 1 / 6;

export class CharacterRegistry<D extends Dimension> {
  private readonly core: Core<D>;
  private readonly handles = new WeakMap<BodyLink<D>, Character<D>>();

  constructor(core: Core<D>) {
    this.core = core;
  }

  add(definition: unknown): Character<D> {
    const { core } = this;
    const { conversions, state } = core;
    const checked = characterDefinition(definition, 'character');
    const {
      radius,
      height,
      maxSlope = Math.PI / 4,
      stepHeight = DEFAULT_STEP * height,
      maxForce,
      up,
      position,
      ...rest
    } = checked;
    const character = core.definitions.character({ radius, height, maxSlope, stepHeight, maxForce, up }, 'character');
    const link = core.bodies.add({
      ...rest,
      type: 'kinematic',
      shape: { type: 'capsule', radius, height },
      position: position === undefined ? position : conversions.vector(position, 'character.position'),
      ...conversions.fromTurn(standing(upOf(state, character))),
    });
    core.edit(() => {
      const spec: CharacterBodySpec = { ...state.bodies.spec[link.row], character };
      state.bodies.spec[link.row] = spec;
      addOwnedRows(state.characters, link.row, 1);
    });
    return this.handleOf(link);
  }

  list(): readonly Character<D>[] {
    const { bodies, state } = this.core;
    const rows = state.characters.body.subarray(0, state.characters.count);
    return Object.freeze(Array.from(rows, (row) => this.handleOf(bodies.linkAt(row))));
  }

  private handleOf(link: BodyLink<D>): Character<D> {
    const handle = this.handles.get(link) ?? sealed(new Character(link));
    this.handles.set(link, handle);
    return handle;
  }
}
