import type { Dimension } from '../../checks/dimension.ts';
import type { CharacterBodySpec } from '../../edits/characters.ts';
import { ignoredBy } from '../../edits/ignoring.ts';
import { applyForce, applyImpulse, clearForces, momentOf, setVelocities } from '../../edits/motion.ts';
import { loadedQuat, type Quat, rotate, unrotate } from '../../math/quat.ts';
import { add, isZero, loaded, ORIGIN, subtract, toVec, Vec, type XYZ } from '../../math/vec.ts';
import type { Grid } from '../../shapes/grid.ts';
import { type Bodies, DYNAMIC, originOf, velocityAt } from '../../state/bodies.ts';
import { wake } from '../../state/sleep.ts';
import type { ChassisSpec } from '../../state/specs.ts';
import { BODY_EVENTS, Listeners } from '../events/listeners.ts';
import type { BodyEvents, Pose } from '../types.ts';
import { boundsOf, contactsOf } from '../world/readings.ts';
import { assignCell, assignPose, ignore, locateCell, moveTo } from './body-edits.ts';
import { refuseStaticMotion } from './body-registry.ts';
import { BodySettings } from './body-settings.ts';
import { renderPose } from './render-poses.ts';

/** A rigid body of either dimension. What is read from it is a frozen copy; assign whole values. */
export class BodyBase<D extends Dimension> extends BodySettings<D> {
  get #bodies(): Bodies {
    return this.link.core.state.bodies;
  }

  get #origin(): Vec {
    return originOf(new Vec(), this.#bodies, this.link.liveRow);
  }

  get #rotation(): Quat {
    return loadedQuat(this.#bodies.rotation, this.link.liveRow);
  }

  #checked(vector: unknown, path: string): Vec {
    return toVec(this.link.core.conversions.vector(vector, path));
  }

  #copied(vector: XYZ): D['vector'] {
    return this.link.core.conversions.fromVector(vector);
  }

  #vectorIn(column: Float64Array): D['vector'] {
    return this.#copied(loaded(column, this.link.liveRow));
  }

  #spinIn(column: Float64Array): D['spin'] {
    return this.link.core.conversions.fromSpin(loaded(column, this.link.liveRow));
  }

  #move(field: 'velocity' | 'angularVelocity', value: Vec): void {
    this.link.edit((row) => {
      const { state } = this.link.core;
      if (state.bodies.spec[row].type === 'static') return refuseStaticMotion(field, value);
      const { velocity, angularVelocity } = state.bodies;
      if (field === 'velocity') setVelocities(state, row, value, loaded(angularVelocity, row));
      else setVelocities(state, row, loaded(velocity, row), value);
    });
  }

  /** Applies a force or an impulse: a vector at a point, and a moment beside it. */
  #push(apply: typeof applyForce, vector: XYZ, point?: XYZ, moment?: XYZ): void {
    const { core } = this.link;
    this.link.edit((row) => apply(core.state, row, vector, moment ?? momentOf(core.state, row, vector, point)));
  }

  /** A number that no other body or joint of its world has. It survives snapshots. */
  get id(): number {
    return this.link.id;
  }

  /** Yours: kept by reference, and never frozen, hashed or saved. */
  get userData(): unknown {
    return this.link.userData;
  }
  set userData(value: unknown) {
    this.link.userData = value;
  }

  /** Whether it has left its world. It then still reads its `id`, `name` and `userData`. */
  get removed(): boolean {
    return this.link.removed;
  }

  /** Whether it is dynamic and has come to rest, so that steps pass it over. */
  get sleeping(): boolean {
    const row = this.link.liveRow;
    return this.#bodies.type[row] === DYNAMIC && !this.link.core.state.awakeBodies.has(row);
  }

  /** Of its own origin, in metres. Assigning puts it there at once, through whatever lies between. */
  get position(): D['vector'] {
    return this.#copied(this.#origin);
  }
  set position(value: D['vector']) {
    assignPose(this.link, this.#checked(value, 'body.position'));
  }

  /** In metres, between the last two steps of `advance`; otherwise `position`. */
  get renderPosition(): D['vector'] {
    return this.#copied(renderPose(this.link.core, this.link.liveRow).position);
  }

  /** In the world, in metres. */
  get centerOfMass(): D['vector'] {
    return this.#vectorIn(this.#bodies.center);
  }

  /** The least upright box around its shapes, in metres. For a grid, or a turned chain, mesh or heightfield, it may be larger. */
  get bounds(): D['bounds'] {
    return boundsOf(this.link.core, this.link.liveRow);
  }

  /** Of its centre of mass, in m/s. */
  get velocity(): D['vector'] {
    return this.#vectorIn(this.#bodies.velocity);
  }
  set velocity(value: D['vector']) {
    this.#move('velocity', this.#checked(value, 'body.velocity'));
  }

  /** In rad/s; in 3D a vector in the world's frame. */
  get angularVelocity(): D['spin'] {
    return this.#spinIn(this.#bodies.angularVelocity);
  }
  set angularVelocity(value: D['spin']) {
    this.#move('angularVelocity', this.link.core.conversions.spin(value, 'body.angularVelocity'));
  }

  /** The change in its velocity over the last step, divided by that step, in m/s². */
  get lastAcceleration(): D['vector'] {
    return this.#vectorIn(this.#bodies.lastAcceleration);
  }

  /** Applied so far for the next step, in newtons. */
  get force(): D['vector'] {
    return this.#vectorIn(this.#bodies.force);
  }

  /** Applied so far for the next step, about the centre of mass, in N·m. */
  get torque(): D['spin'] {
    return this.#spinIn(this.#bodies.torque);
  }

  /** For the next step, in newtons, at a point of the world or else at the centre of mass. */
  applyForce(force: D['vector'], point?: D['vector']): void {
    this.#push(applyForce, this.#checked(force, 'force'), point === undefined ? point : this.#checked(point, 'point'));
  }

  /** For the next step, in newtons, with the force and the point in the body's frame. */
  applyLocalForce(localForce: D['vector'], localPoint?: D['vector']): void {
    const force = rotate(new Vec(), this.#checked(localForce, 'localForce'), this.#rotation);
    this.#push(applyForce, force, localPoint === undefined ? localPoint : toVec(this.toWorld(localPoint)));
  }

  /** For the next step, in N·m. */
  applyTorque(torque: D['spin']): void {
    this.#push(applyForce, ORIGIN, undefined, this.link.core.conversions.spin(torque, 'torque'));
  }

  /** Takes back the forces and torques applied since the last step. */
  clearForces(): void {
    this.link.edit((row) => clearForces(this.link.core.state, row));
  }

  /** At once, in N·s, at a point of the world or else at the centre of mass. */
  applyImpulse(impulse: D['vector'], point?: D['vector']): void {
    this.#push(
      applyImpulse,
      this.#checked(impulse, 'impulse'),
      point === undefined ? point : this.#checked(point, 'point'),
    );
  }

  /** At once, in N·m·s. */
  applyAngularImpulse(impulse: D['spin']): void {
    this.#push(applyImpulse, ORIGIN, undefined, this.link.core.conversions.spin(impulse, 'impulse'));
  }

  /** The velocity, in m/s, of the body's point that is at `point` in the world. */
  velocityAt(point: D['vector']): D['vector'] {
    return this.#copied(velocityAt(new Vec(), this.#bodies, this.link.liveRow, this.#checked(point, 'point')));
  }

  /** A point, from the body's frame to the world's, in metres. */
  toWorld(localPoint: D['vector']): D['vector'] {
    const point = this.#checked(localPoint, 'localPoint');
    return this.#copied(add(point, rotate(point, point, this.#rotation), this.#origin));
  }

  /** A point, from the world's frame to the body's, in metres. */
  toLocal(point: D['vector']): D['vector'] {
    const local = this.#checked(point, 'point');
    return this.#copied(unrotate(local, subtract(local, local, this.#origin), this.#rotation));
  }

  /**
   * A kinematic body gets there during the next step, or evenly over those of the next `advance`, carrying and pushing what it
   * meets. Any other is put there at once.
   */
  moveTo(pose: Pose<D>): void {
    moveTo(this.link, pose);
  }

  /** Wakes it, and all that sleep with it. */
  wake(): void {
    this.link.edit((row) => wake(this.link.core.state, row));
  }

  /** Changes one cell of a grid, in constant time, and wakes only what is at it. 0 is empty. `shape` is an index into `shapes`. */
  setCell(cell: D['vector'], value: number, shape = 0): void {
    assignCell(this.link, cell, value, shape);
  }

  /** One cell of a grid, in constant time. */
  getCell(cell: D['vector'], shape = 0): number {
    const [row, index] = locateCell(this.link, cell, shape);
    return (this.link.core.state.shapes.geometry[row] as Grid).cells.at(index);
  }

  /** Its contact points, with `a` this body. */
  contacts(): D['contact'][] {
    return contactsOf(this.link.core, this.link.liveRow);
  }

  /** Listens to the events that this body takes part in, with `a` this body. Returns the function that stops it. */
  on<Name extends keyof BodyEvents<D>>(name: Name, handler: (event: BodyEvents<D>[Name]) => void): () => void {
    const { link } = this;
    link.refuseIfRemoved();
    link.listeners ??= new Listeners(BODY_EVENTS, link.core);
    return link.listeners.add(name, handler);
  }

  /** The bodies that `ignore`, called on either, keeps from this one. */
  get ignored(): readonly D['body'][] {
    const { core, liveRow } = this.link;
    return Object.freeze(ignoredBy(core.state, liveRow).map((id) => core.bodies.links.get(id)?.handle as D['body']));
  }

  /** What `add` takes to make this body again as it is now: the settings that were given, and its pose and velocities. */
  get definition(): D['bodyDefinition'] {
    const row = this.link.liveRow;
    const { velocity, angularVelocity, spec } = this.#bodies;
    const { character, vehicle, ...settings }: CharacterBodySpec & ChassisSpec = spec[row];
    return Object.freeze({
      ...settings,
      shape: this.shape,
      position: this.position,
      ...(!isZero(this.#rotation) && this.turned),
      ...(!isZero(loaded(velocity, row)) && { velocity: this.velocity }),
      ...(!isZero(loaded(angularVelocity, row)) && { angularVelocity: this.angularVelocity }),
    });
  }

  /** @internal */
  protected get turned(): object {
    return this.link.core.conversions.fromTurn(this.#rotation);
  }

  /** The two bodies make no contact until the returned function is called. */
  ignore(other: D['body']): () => void {
    return ignore(this.link, other);
  }
}
