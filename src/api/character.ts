import { describe } from '../checks/checks.ts';
import { characterAt, finishWalk, pushObstacles, walkerFor } from '../edits/characters.ts';
import { tripCrossedSensors } from '../edits/crossings.ts';
import { length, toVec, Vec } from '../math/vec.ts';
import { originOf } from '../state/bodies.ts';
import type { CharacterSpec } from '../state/specs.ts';
import { LARGEST } from '../state/tolerances.ts';
import { assignPose } from './body-edits.ts';
import type { Dimension } from './dimension.ts';
import { Handle } from './handle.ts';
import { hitOf } from './queries.ts';

/** An upright capsule that walks. Up is against gravity. All that it knows follows from where its body is. */
export class Character<D extends Dimension> extends Handle<D> {
  /** The kinematic body that stands for it in contacts, sensors and queries. */
  get body(): D['body'] {
    return this.link.handle;
  }

  /** Whether it, or its body, has been removed from the world. */
  get removed(): boolean {
    return this.link.removed;
  }

  /** Of its centre, in metres. Assigning puts it there, past anything between. */
  get position(): D['vector'] {
    const { core, liveRow } = this.link;
    return core.dialect.fromVector(originOf(new Vec(), core.state.bodies, liveRow));
  }
  set position(value: D['vector']) {
    assignPose(this.link, toVec(this.link.core.dialect.vector(value, 'character.position')));
  }

  /** Whether it stands on something no steeper than `maxSlope`. */
  get grounded(): boolean {
    return this.groundNormal !== null;
  }

  /** The normal of what it stands on, or null. */
  get groundNormal(): D['vector'] | null {
    const { core, liveRow } = this.link;
    const ground = walkerFor(core.state, liveRow).ground();
    return ground && core.dialect.fromVector(ground.normal);
  }

  /** What `addCharacter` takes to make it again where it is now. */
  get definition(): D['characterDefinition'] {
    const { core, liveRow } = this.link;
    const { name, mass, category, mask } = core.state.bodies.spec[liveRow];
    const given = Object.entries({ name, mass, category, mask }).filter(([, value]) => value !== undefined);
    const spec = characterAt(core.state, liveRow) as CharacterSpec;
    return Object.freeze({ ...spec, position: this.position, ...Object.fromEntries(given) });
  }

  /** Moves it at once by so many metres, or as far as the world lets it. It adds no gravity. */
  move(displacement: D['vector']): D['characterMove'] {
    const { core, liveRow } = this.link;
    const way = toVec(core.dialect.vector(displacement, 'displacement'));
    if (!(length(way) < LARGEST))
      throw new RangeError(`displacement must be shorter than ${LARGEST}, but got ${describe(length(way))}.`);
    if (core.solving) throw new Error("character.move cannot be called from a field. Call it in 'beforeStep'.");
    const walker = walkerFor(core.state, liveRow);
    walker.walk(way);
    tripCrossedSensors(core.state, liveRow, walker, way);
    pushObstacles(core.state, liveRow, walker, way);
    return Object.freeze({
      moved: core.dialect.fromVector(finishWalk(core.state, liveRow, walker)),
      hits: Object.freeze(walker.hits.map((hit) => hitOf(core, hit))),
    });
  }
}
