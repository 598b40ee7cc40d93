import { describe, positive } from '../../checks/checks.ts';
import type { Dimension } from '../../checks/dimension.ts';
import type { Walker } from '../../collision/queries/character-controller.ts';
import { upOf } from '../../collision/queries/stance.ts';
import {
  accumulate,
  characterAt,
  finishWalk,
  pushObstacles,
  resizedWalker,
  reviseCharacter,
  rowOfCharacter,
  walkerFor,
} from '../../edits/characters.ts';
import { tripCrossedSensors } from '../../edits/crossings.ts';
import { groundVelocityAt } from '../../edits/footholds.ts';
import { length, loaded, ORIGIN, toVec, Vec } from '../../math/vec.ts';
import { originOf } from '../../state/bodies.ts';
import type { CharacterSpec } from '../../state/specs.ts';
import { LARGEST } from '../../state/tolerances.ts';
import { assignPose, assignSpec } from '../bodies/body-edits.ts';
import { renderPose } from '../bodies/render-poses.ts';
import { Handle } from '../handle.ts';
import { hitOf } from '../queries/queries.ts';
import { characterSize } from './character-definitions.ts';

/** An upright capsule that walks. */
export class Character<D extends Dimension> extends Handle<D> {
  get #spec(): CharacterSpec {
    return characterAt(this.link.core.state, this.link.liveRow) as CharacterSpec;
  }

  get #walker(): Walker {
    return walkerFor(this.link.core.state, this.link.liveRow);
  }

  #revised(changes: object): CharacterSpec {
    return this.link.core.definitions.character({ ...this.#spec, ...changes }, 'character');
  }

  #assign(changes: object): void {
    const { core } = this.link;
    if (core.solving) this.#revised(changes);
    this.link.edit((row) => reviseCharacter(core.state, row, this.#revised(changes)));
  }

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
    return core.conversions.fromVector(originOf(new Vec(), core.state.bodies, liveRow));
  }
  set position(value: D['vector']) {
    assignPose(this.link, toVec(this.link.core.conversions.vector(value, 'character.position')));
  }

  /** In metres, between the last two steps of `advance`; otherwise `position`. */
  get renderPosition(): D['vector'] {
    const { core, liveRow } = this.link;
    return core.conversions.fromVector(renderPose(core, liveRow).position);
  }

  /** Its motion in the last step, in m/s: its moves since the step before, and what carried or shoved it. */
  get velocity(): D['vector'] {
    const { core, liveRow } = this.link;
    return core.conversions.fromVector(loaded(core.state.characters.velocity, rowOfCharacter(core.state, liveRow)));
  }

  /** In metres. Assigning does not ask whether there is room; `resize` does. */
  get radius(): number {
    return this.#spec.radius;
  }
  set radius(value: number) {
    this.#assign({ radius: value });
  }

  /** In metres, with the caps. Assigning keeps its feet in place, and does not ask whether there is room. */
  get height(): number {
    return this.#spec.height;
  }
  set height(value: number) {
    this.#assign({ height: value });
  }

  /** The steepest ground that it can stand on, in radians, below π/2. */
  get maxSlope(): number {
    return this.#spec.maxSlope;
  }
  set maxSlope(value: number) {
    this.#assign({ maxSlope: value });
  }

  /** The highest step that it climbs, in metres. */
  get stepHeight(): number {
    return this.#spec.stepHeight;
  }
  set stepHeight(value: number) {
    this.#assign({ stepHeight: value });
  }

  /** The most that it pushes with, in newtons. With `null` that is its weight, if it has a mass. */
  get maxForce(): number | null {
    return this.#spec.maxForce ?? null;
  }
  set maxForce(value: number | null) {
    this.#assign({ maxForce: value });
  }

  /** Of unit length. Assigning turns it about its centre, and `null` sets it against gravity again. */
  get up(): D['vector'] {
    return this.link.core.conversions.fromVector(upOf(this.link.core.state, this.#spec));
  }
  set up(value: D['vector'] | null) {
    this.#assign({ up: value });
  }

  /** In kg, or `null` if it weighs nothing. */
  get mass(): number | null {
    return this.link.core.state.bodies.spec[this.link.liveRow].mass ?? null;
  }
  set mass(value: number | null) {
    assignSpec(this.link, 'mass', value === null ? value : positive(value, 'character.mass'));
  }

  /** Changes its size and keeps its feet in place. Returns `false`, and changes nothing, where there is no room. */
  resize(size: { readonly height?: number; readonly radius?: number }): boolean {
    const { core, liveRow } = this.link;
    const [before, spec] = [this.#spec, this.#revised(characterSize(size, 'size'))];
    this.#refuseInField('resize');
    const grows = spec.height > before.height || spec.radius > before.radius;
    if (grows && !resizedWalker(core.state, liveRow, spec).hasRoom()) return false;
    reviseCharacter(core.state, liveRow, spec);
    return true;
  }

  #refuseInField(method: string): void {
    if (this.link.core.solving)
      throw new Error(`character.${method} cannot be called from a field. Call it in 'beforeStep'.`);
  }

  /** Whether it is caught between things that leave no room. */
  get crushed(): boolean {
    const walker = this.#walker;
    walker.getClear();
    return walker.isCrushed();
  }

  /** The body that it stands on, or null. */
  get ground(): D['body'] | null {
    const ground = this.#walker.ground();
    return ground && hitOf(this.link.core, ground).body;
  }

  /** The velocity of the surface under its feet, in m/s, a conveyor's included. It is zero in the air. */
  get groundVelocity(): D['vector'] {
    const { conversions, state } = this.link.core;
    const ground = this.#walker.ground();
    return conversions.fromVector(ground ? groundVelocityAt(state, ground) : ORIGIN);
  }

  /** Whether it stands on something no steeper than `maxSlope`, or is wedged between steeper things. */
  get grounded(): boolean {
    return this.#walker.ground() !== null;
  }

  /** The normal of what it stands on, or null. */
  get groundNormal(): D['vector'] | null {
    const ground = this.#walker.ground();
    return ground && this.link.core.conversions.fromVector(ground.normal);
  }

  /** What `addCharacter` takes to make it again where it is now. */
  get definition(): D['characterDefinition'] {
    const { core, liveRow } = this.link;
    const { name, mass, category, mask } = core.state.bodies.spec[liveRow];
    const given = Object.entries({ name, mass, category, mask }).filter(([, value]) => value !== undefined);
    return Object.freeze({ ...this.#spec, position: this.position, ...Object.fromEntries(given) });
  }

  /** Moves it at once by so many metres, or as far as the world lets it. It adds no gravity. */
  move(displacement: D['vector']): D['characterMove'] {
    const { core, liveRow } = this.link;
    const way = toVec(core.conversions.vector(displacement, 'displacement'));
    if (!(length(way) < LARGEST))
      throw new RangeError(`displacement must be shorter than ${LARGEST}, but got ${describe(length(way))}.`);
    this.#refuseInField('move');
    const walker = this.#walker;
    if (core.state.bodies.spec[liveRow].enabled !== false) walker.walk(way);
    tripCrossedSensors(core.state, liveRow, walker, way);
    pushObstacles(core.state, liveRow, walker, way);
    const moved = finishWalk(core.state, liveRow, walker);
    accumulate(core.state.characters.walked, rowOfCharacter(core.state, liveRow), moved);
    // A move that is made for a frame, and not for a step, is drawn at once.
    if (!core.stepping) accumulate(core.state.bodies.previousCenter, liveRow, moved);
    return Object.freeze({
      moved: core.conversions.fromVector(moved),
      hits: Object.freeze(walker.hits.map((hit) => hitOf(core, hit))),
    });
  }
}
