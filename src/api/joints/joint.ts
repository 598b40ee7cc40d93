import type { Dimension } from '../../checks/dimension.ts';
import { reviseJoint } from '../../edits/joints.ts';
import { turnOf } from '../../edits/turns.ts';
import type { BallMotor, BallSpring } from '../../joints/ball.ts';
import type { Limits, Motor, Spring } from '../../joints/definition.ts';
import type { Axes, Range } from '../../joints/generic.ts';
import type { JointDefinition } from '../../joints/index.ts';
import { X_AXIS } from '../../math/axes.ts';
import { loadedQuat, NO_TURN, rotate } from '../../math/quat.ts';
import { dot, loaded, subtract, toVec, Vec } from '../../math/vec.ts';
import { angleOf } from '../../solvers/joint-angles.ts';
import { type JointSpec, type Joints, WINDS } from '../../state/joints.ts';
import type { JointLink } from '../link.ts';
import { anchorInWorld, frameAt, lengthOf } from './joint-frames.ts';

/** @internal The link behind a joint, or null for any other value. */
export let jointLinkOf: <D extends Dimension>(value: unknown) => JointLink<D> | null;

/** A joint, as `world.addJoint` returns it. Assigning wakes its bodies, and `null` clears a setting. */
export class Joint<D extends Dimension> {
  readonly #link: JointLink<D>;

  static {
    jointLinkOf = (value) =>
      typeof value === 'object' && value !== null && #link in value ? (value.#link as never) : null;
  }

  /** @internal */
  constructor(link: JointLink<D>) {
    this.#link = link;
  }

  get #joints(): Joints {
    return this.#link.core.state.joints;
  }

  get #spec(): JointSpec {
    return this.#joints.spec[this.#link.liveRow];
  }

  #bodyRow(side: 0 | 1): number {
    return this.#joints.body[2 * this.#link.liveRow + side];
  }

  #anchor(side: 0 | 1): Vec {
    const geared = this.joints?.[side];
    if (geared) return geared.#anchor(1);
    return anchorInWorld(
      this.#link.core.state,
      this.#bodyRow(side),
      side ? this.#spec.localFrameB : this.#spec.localFrameA,
    );
  }

  #revise(change: (spec: JointSpec) => JointSpec): void {
    const link = this.#link;
    link.edit((row) => {
      const spec = change(this.#spec);
      link.core.state.space.jointTypes[spec.type].check?.(spec);
      reviseJoint(link.core.state, row, spec);
      link.rename(spec.name);
    });
  }

  #assign(key: string, value: unknown): void {
    const { required, settings } = this.#link.core.definitions.joint.fields[this.type];
    const check = required?.[key] ?? settings[key];
    if (!check) throw new TypeError(`joint.${key} cannot be set on a ${this.type} joint.`);
    const checked = value === null && key !== 'length' && !required?.[key] ? undefined : check(value, `joint.${key}`);
    this.#revise(({ [key as 'name']: _, ...rest }) => (checked === undefined ? rest : { ...rest, [key]: checked }));
  }

  /** A number that no other joint or body of its world has. It survives snapshots. */
  get id(): number {
    return this.#link.id;
  }

  /** As given to `addJoint`. */
  get type(): JointDefinition<D>['type'] {
    return this.#link.type as JointDefinition<D>['type'];
  }

  /** `null` if `b` is joined to the world. */
  get a(): D['body'] | null {
    return this.#link.a?.handle ?? null;
  }

  /** The body that it holds. Its force, torque, angle and translation are those of this one. */
  get b(): D['body'] {
    return this.#link.b.handle;
  }

  /** A removed or broken joint still reads its `id`, `type`, `a`, `b`, `name` and `userData`. */
  get removed(): boolean {
    return this.#link.removed;
  }

  /** Yours. It appears in errors and scene files. */
  get name(): string | null {
    return this.#link.name;
  }
  set name(value: string | null) {
    this.#assign('name', value);
  }

  /** Yours: kept by reference, and never frozen, hashed or saved. */
  get userData(): unknown {
    return this.#link.userData;
  }
  set userData(value: unknown) {
    this.#link.userData = value;
  }

  /** What `addJoint` takes, beside `a` and `b`, to make this joint again as it is now, however far it is bent. */
  get definition(): D['jointData'] {
    const wound = this.#joints.flags[this.#link.liveRow] & WINDS && Math.abs(this.angle) > Math.PI / 2;
    const { joints, localFrameA, localFrameB, ...settings } = this.#spec;
    return Object.freeze({
      ...(joints ? { ...settings, joints: this.joints } : this.#spec),
      ...(wound && { angle: this.angle }),
    });
  }

  /** A gear's two joints. */
  get joints(): readonly [Joint<D>, Joint<D>] | null {
    const handles = this.#spec.joints?.map((id) => this.#link.core.joints.named(id).handle);
    return handles ? Object.freeze(handles as [Joint<D>, Joint<D>]) : null;
  }

  /** Where it is on `a`, or in the world if there is no `a`: a position in metres, and a turn. */
  get localFrameA(): D['frame'] {
    return this.#spec.localFrameA;
  }

  /** Where it is on `b`: a position in metres, and a turn. */
  get localFrameB(): D['frame'] {
    return this.#spec.localFrameB;
  }

  /** Where its anchor on `a` is now, in the world, in metres. */
  get anchorA(): D['vector'] {
    return this.#link.core.conversions.fromVector(this.#anchor(0));
  }

  /** Where its anchor on `b` is now, in the world, in metres. */
  get anchorB(): D['vector'] {
    return this.#link.core.conversions.fromVector(this.#anchor(1));
  }

  /** On `b` in the last step, in newtons. */
  get force(): D['vector'] {
    return this.#link.core.conversions.fromVector(loaded(this.#joints.force, this.#link.liveRow));
  }

  /** On `b` about the anchor in the last step, in N·m. */
  get torque(): D['spin'] {
    return this.#link.core.conversions.fromSpin(loaded(this.#joints.torque, this.#link.liveRow));
  }

  /** How far `b` has turned from `a` about the axis, in radians. On a hinge or wheel it counts whole turns. */
  get angle(): number {
    return angleOf(this.#link.core.state, this.#link.liveRow) + 0;
  }

  /** How far `b` has moved from `a` along the axis, in metres. */
  get translation(): number {
    const axis = rotate(new Vec(), X_AXIS, turnOf(this.#spec.localFrameA));
    rotate(axis, axis, loadedQuat(this.#link.core.state.bodies.rotation, this.#bodyRow(0)));
    return dot(axis, subtract(new Vec(), this.#anchor(1), this.#anchor(0))) + 0;
  }

  /** The distance between its anchors, or a pulley's lengthA + ratio × lengthB, in metres. */
  get currentLength(): number {
    return lengthOf(this.#link.core.state, this.#spec, this.#bodyRow(0), this.#bodyRow(1));
  }

  /** Where a drag joint pulls its anchor to, in the world, in metres. */
  get target(): D['vector'] {
    return this.anchorA;
  }
  set target(value: D['vector']) {
    const { conversions } = this.#link.core;
    if (this.type !== 'drag')
      throw new TypeError(`joint.target cannot be set on a ${this.type} joint. A spring has its own target.`);
    const localFrameA = frameAt(conversions, toVec(conversions.vector(value, 'joint.target')), NO_TURN);
    this.#revise((spec) => ({ ...spec, localFrameA }));
  }

  /** The range of its angle in radians, or of its translation or length in metres. */
  get limits(): Limits | null {
    return this.#spec.limits ?? null;
  }
  set limits(value: Limits | null) {
    this.#assign('limits', value);
  }

  /** Drives it at a speed, with at most a force or torque. A ball joint's reads as a `BallMotor`. */
  get motor(): Motor | null {
    return (this.#spec.motor as Motor | undefined) ?? null;
  }
  set motor(value: Motor | BallMotor<D> | null) {
    this.#assign('motor', value);
  }

  /** Pulls it towards a target. A ball joint's reads as a `BallSpring`. */
  get spring(): Spring | null {
    return (this.#spec.spring as Spring | undefined) ?? null;
  }
  set spring(value: Spring | BallSpring<D> | null) {
    this.#assign('spring', value);
  }

  /** The most that it resists motion with: a torque in N·m where it turns, else a force in newtons. */
  get friction(): number {
    return this.#spec.friction ?? 0;
  }
  set friction(value: number | null) {
    this.#assign('friction', value);
  }

  /** It breaks when its force is greater than this, in newtons. */
  get breakForce(): number | null {
    return this.#spec.breakForce ?? null;
  }
  set breakForce(value: number | null) {
    this.#assign('breakForce', value);
  }

  /** It breaks when its torque is greater than this, in N·m. */
  get breakTorque(): number | null {
    return this.#spec.breakTorque ?? null;
  }
  set breakTorque(value: number | null) {
    this.#assign('breakTorque', value);
  }

  /** Whether its two bodies still collide. */
  get collide(): boolean {
    return this.#spec.collide ?? false;
  }
  set collide(value: boolean) {
    this.#assign('collide', value);
  }

  /** A distance joint's length at rest, or a pulley's greatest, in metres. */
  get length(): number {
    return this.#spec.length ?? 0;
  }
  set length(value: number) {
    this.#assign('length', value);
  }

  /** How far a 3D wheel's axle is turned about its axis, in radians. */
  get steer(): number {
    return this.#spec.steer ?? 0;
  }
  set steer(value: number) {
    this.#assign('steer', value);
  }

  /** The half angle of a ball joint's cone, in radians. */
  get swing(): number | null {
    return this.#spec.swing ?? null;
  }
  set swing(value: number | null) {
    this.#assign('swing', value);
  }

  /** The range of a ball joint's turn about its axis, in radians. */
  get twist(): Limits | null {
    return this.#spec.twist ?? null;
  }
  set twist(value: Limits | null) {
    this.#assign('twist', value);
  }

  /** What each axis of a generic joint may do. */
  get axes(): Axes<D> | null {
    return this.type === 'generic' ? ((this.#spec.axes ?? {}) as Axes<D>) : null;
  }
  set axes(value: Axes<D> | null) {
    this.#assign('axes', value);
  }

  /** A generic joint's limits over several axes, and its soft ones. */
  get ranges(): readonly Range<D>[] | null {
    return (this.#spec.ranges as readonly Range<D>[] | undefined) ?? null;
  }
  set ranges(value: readonly Range<D>[] | null) {
    this.#assign('ranges', value);
  }

  /** What the second measure of a gear or pulley is multiplied by. */
  get ratio(): number {
    return this.#spec.ratio ?? 1;
  }
  set ratio(value: number | null) {
    this.#assign('ratio', value);
  }

  /** The point of the world that a pulley's rope runs over from `a`, in metres. */
  get overA(): D['vector'] | null {
    return this.#spec.overA ?? null;
  }
  set overA(value: D['vector']) {
    this.#assign('overA', value);
  }

  /** The same from `b`, in metres. */
  get overB(): D['vector'] | null {
    return this.#spec.overB ?? null;
  }
  set overB(value: D['vector']) {
    this.#assign('overB', value);
  }

  /** The most that a drag joint pulls with, in newtons. */
  get maxForce(): number | null {
    return this.#spec.maxForce ?? null;
  }
  set maxForce(value: number | null) {
    this.#assign('maxForce', value);
  }
}
