import type { Dimension } from '../../checks/dimension.ts';
import { drawBlueprint } from '../../edits/blueprint.ts';
import { loadTensor, Tensor } from '../../math/tensor.ts';
import { loaded, ORIGIN, toVec } from '../../math/vec.ts';
import { type BodySpec, DEFAULT_SURFACE } from '../../state/specs.ts';
import { Handle } from '../handle.ts';
import type { BodyType, CombineRule } from '../types.ts';
import { assignSpec } from './body-edits.ts';

/** What a body is made of: the half of `Body` that steps do not change. Assigning wakes what it affects. */
export class BodySettings<D extends Dimension> extends Handle<D> {
  get #spec(): BodySpec {
    return this.link.core.state.bodies.spec[this.link.liveRow];
  }

  /** Yours. It appears in errors and scene files, and need not be unique. */
  get name(): string | null {
    return this.link.name;
  }
  set name(value: string | null) {
    assignSpec(this.link, 'name', value);
  }

  /** Its one shape, or the array if it has several. Assign it to replace them; those that stay as they were keep their contacts. */
  get shape(): D['shape'] | readonly D['shape'][] {
    return this.shapes.length === 1 ? this.shapes[0] : this.shapes;
  }
  set shape(value: D['shape'] | readonly D['shape'][]) {
    assignSpec(this.link, 'shape', value);
  }

  /** Its shapes. Events and contacts name them by their index here. */
  get shapes(): readonly D['shape'][] {
    return this.#spec.shape;
  }

  /** In kg. Of `mass` and `density`, the one assigned last holds when the shapes change. */
  get mass(): number {
    return this.link.core.state.bodies.mass[this.link.liveRow];
  }
  set mass(value: number | null) {
    assignSpec(this.link, 'mass', value);
  }

  /** In 1/kg. It is 0 unless the body is dynamic and enabled. */
  get inverseMass(): number {
    return this.link.core.state.bodies.inverseMass[this.link.liveRow];
  }

  /** The sum over the shapes that give it mass, in m³; in 2D their area. */
  get volume(): number {
    return drawBlueprint(this.link.core.conversions.space, this.#spec, 'body').volume;
  }

  /** In kg/m² or kg/m³. If a mass was given, it is the density that gives that mass. */
  get density(): number {
    const spec = this.#spec;
    if (spec.mass === undefined) return spec.density ?? 1;
    return spec.mass / drawBlueprint(this.link.core.conversions.space, spec, 'body').naturalMass;
  }
  set density(value: number | null) {
    assignSpec(this.link, 'density', value);
  }

  /** About the centre of mass, in kg·m²: a number in 2D, nine numbers in the body's frame in 3D. `null` gives the shapes' again. */
  get inertia(): D['inertia'] {
    const { conversions, state } = this.link.core;
    return conversions.fromInertia(loadTensor(new Tensor(), state.bodies.inertia, this.link.liveRow));
  }
  set inertia(value: D['inertia'] | null) {
    assignSpec(this.link, 'inertia', value);
  }

  /** In the body's frame, in metres. `null` gives the shapes' again. */
  get localCenterOfMass(): D['vector'] {
    const { conversions, state } = this.link.core;
    return conversions.fromVector(loaded(state.bodies.localCenter, this.link.liveRow));
  }
  set localCenterOfMass(value: D['vector'] | null) {
    assignSpec(this.link, 'localCenterOfMass', value);
  }

  /** A constant acceleration of its own, in m/s². */
  get acceleration(): D['vector'] {
    return this.link.core.conversions.fromVector(toVec(this.#spec.acceleration ?? ORIGIN));
  }
  set acceleration(value: D['vector'] | null) {
    assignSpec(this.link, 'acceleration', value);
  }

  /** A kinematic body moves at its `velocity` and yields to nothing. */
  get type(): BodyType {
    return this.#spec.type ?? 'dynamic';
  }
  set type(value: BodyType) {
    assignSpec(this.link, 'type', value);
  }

  /** Coulomb's coefficient, for the shapes that have none of their own. */
  get friction(): number {
    return this.#spec.friction ?? DEFAULT_SURFACE.friction;
  }
  set friction(value: number) {
    assignSpec(this.link, 'friction', value);
  }

  /** What holds a contact that does not slip. `null` makes it `friction` again. */
  get staticFriction(): number {
    return this.#spec.staticFriction ?? this.friction;
  }
  set staticFriction(value: number | null) {
    assignSpec(this.link, 'staticFriction', value);
  }

  /** How its friction combines with another's, or `null` for the world's rule. */
  get frictionCombine(): CombineRule | null {
    return this.#spec.frictionCombine ?? null;
  }
  set frictionCombine(value: CombineRule | null) {
    assignSpec(this.link, 'frictionCombine', value);
  }

  /** How its restitution combines with another's, or `null` for the world's rule. */
  get restitutionCombine(): CombineRule | null {
    return this.#spec.restitutionCombine ?? null;
  }
  set restitutionCombine(value: CombineRule | null) {
    assignSpec(this.link, 'restitutionCombine', value);
  }

  /** Newton's coefficient. Above 1 it adds energy, as a bumper does. */
  get restitution(): number {
    return this.#spec.restitution ?? DEFAULT_SURFACE.restitution;
  }
  set restitution(value: number) {
    assignSpec(this.link, 'restitution', value);
  }

  /** The torque against rolling is this × radius × normal force. */
  get rollingResistance(): number {
    return this.#spec.rollingResistance ?? DEFAULT_SURFACE.rollingResistance;
  }
  set rollingResistance(value: number) {
    assignSpec(this.link, 'rollingResistance', value);
  }

  /** In 3D, the same against turning about a contact's normal. */
  get spinResistance(): number {
    return this.#spec.spinResistance ?? DEFAULT_SURFACE.spinResistance;
  }
  set spinResistance(value: number) {
    assignSpec(this.link, 'spinResistance', value);
  }

  /** A name for the world's option `pairs`. */
  get material(): string | null {
    return this.#spec.material ?? DEFAULT_SURFACE.material;
  }
  set material(value: string | null) {
    assignSpec(this.link, 'material', value);
  }

  /** The motion that friction sees, in m/s in each shape's frame. */
  get surfaceVelocity(): D['vector'] | null {
    return this.#spec.surfaceVelocity ?? DEFAULT_SURFACE.surfaceVelocity;
  }
  set surfaceVelocity(value: D['vector'] | null) {
    assignSpec(this.link, 'surfaceVelocity', value);
  }

  /** The outward normal, in each shape's frame, of the one face that is solid. */
  get oneWay(): D['vector'] | null {
    return this.#spec.oneWay ?? DEFAULT_SURFACE.oneWay;
  }
  set oneWay(value: D['vector'] | null) {
    assignSpec(this.link, 'oneWay', value);
  }

  /** A sensor reports what overlaps it, and stops nothing. */
  get sensor(): boolean {
    return this.#spec.sensor ?? DEFAULT_SURFACE.sensor;
  }
  set sensor(value: boolean) {
    assignSpec(this.link, 'sensor', value);
  }

  /** On a sensor: whether it reports other sensors too. */
  get detectSensors(): boolean {
    return this.#spec.detectSensors ?? DEFAULT_SURFACE.detectSensors;
  }
  set detectSensors(value: boolean) {
    assignSpec(this.link, 'detectSensors', value);
  }

  /** On a sensor: it buoys and drags the dynamic bodies that are in it. */
  get fluid(): D['fluid'] | null {
    return this.#spec.fluid ?? DEFAULT_SURFACE.fluid;
  }
  set fluid(value: D['fluid'] | null) {
    assignSpec(this.link, 'fluid', value);
  }

  /** A disabled body keeps its state and joints, but is not moved, touched, sensed or found by queries. */
  get enabled(): boolean {
    return this.#spec.enabled ?? true;
  }
  set enabled(value: boolean) {
    assignSpec(this.link, 'enabled', value);
  }

  /** 32 bits. Two shapes meet if each one's category is in the other's mask. */
  get category(): number {
    return this.#spec.category ?? DEFAULT_SURFACE.category;
  }
  set category(value: number) {
    assignSpec(this.link, 'category', value);
  }

  /** 32 bits: the categories that it meets. */
  get mask(): number {
    return this.#spec.mask ?? DEFAULT_SURFACE.mask;
  }
  set mask(value: number) {
    assignSpec(this.link, 'mask', value);
  }

  /** Per second: dv/dt = −damping · v. */
  get linearDamping(): number {
    return this.#spec.linearDamping ?? 0;
  }
  set linearDamping(value: number) {
    assignSpec(this.link, 'linearDamping', value);
  }

  /** Per second: dω/dt = −damping · ω. */
  get angularDamping(): number {
    return this.#spec.angularDamping ?? 0;
  }
  set angularDamping(value: number) {
    assignSpec(this.link, 'angularDamping', value);
  }

  /** Its share of the world's gravity. */
  get gravityScale(): number {
    return this.#spec.gravityScale ?? 1;
  }
  set gravityScale(value: number) {
    assignSpec(this.link, 'gravityScale', value);
  }

  /** Whether it cannot turn; in 3D also per world axis. */
  get lockRotation(): D['rotationLock'] {
    return this.#spec.lockRotation ?? false;
  }
  set lockRotation(value: D['rotationLock']) {
    assignSpec(this.link, 'lockRotation', value);
  }

  /** Whether its centre of mass cannot move, also per world axis. Assigning `position` still moves it. */
  get lockPosition(): D['positionLock'] {
    return this.#spec.lockPosition ?? false;
  }
  set lockPosition(value: D['positionLock']) {
    assignSpec(this.link, 'lockPosition', value);
  }

  /** A bullet is always swept against moving bodies. Others are when they were struck, stopped or turned far in a step. */
  get bullet(): boolean {
    return this.#spec.bullet ?? false;
  }
  set bullet(value: boolean) {
    assignSpec(this.link, 'bullet', value);
  }
}
