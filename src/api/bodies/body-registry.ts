import { wrongType } from '../../checks/checks.ts';
import type { Dimension } from '../../checks/dimension.ts';
import type { AnyVector } from '../../checks/vectors.ts';
import { type Blueprint, drawBlueprint } from '../../edits/blueprint.ts';
import { addBody, removeBody } from '../../edits/bodies.ts';
import { MOST_BODIES, MOST_PARTS, refuseBeyond } from '../../edits/limits.ts';
import { removePositionLock, renewPositionLock } from '../../edits/position-locks.ts';
import { Recent } from '../../edits/recent.ts';
import { turnOf } from '../../edits/turns.ts';
import { isZero, ORIGIN, toVec, type XYZ } from '../../math/vec.ts';
import type { BodySpec } from '../../state/specs.ts';
import { rowsInUse } from '../../state/table.ts';
import { linkOf } from '../handle.ts';
import { BodyLink, type IgnoreCall } from '../link.ts';
import { Registry } from '../registry.ts';
import type { Placement } from './definitions.ts';
import { placementOfRepeat } from './repeats.ts';

const orOrigin = (vector?: AnyVector): XYZ => (vector ? toVec(vector) : ORIGIN);

export function refuseStaticMotion(field: string, motion: XYZ): void {
  if (isZero(motion)) return;
  throw new RangeError(
    `body.${field} must be zero on a static body. Set body.type to 'kinematic' to move it, or give it a surfaceVelocity.`,
  );
}

/** The bodies of one world. */
export class BodyRegistry<D extends Dimension> extends Registry<D, BodyLink<D>> {
  /** The calls of `ignore` that stand. */
  readonly ignoreCalls = new Set<IgnoreCall<D>>();
  private readonly shapes = new Recent((shapes: BodySpec['shape']) => shapes);
  private readonly blueprints = new Recent((spec: BodySpec) =>
    drawBlueprint(this.core.conversions.space, spec, 'body'),
  );

  noteIgnoreCall(call: IgnoreCall<D>, stands: boolean): void {
    for (const link of call) link.ignoreCalls ??= new Set();
    for (const { ignoreCalls } of [this, ...call]) {
      if (stands) ignoreCalls?.add(call);
      else ignoreCalls?.delete(call);
    }
  }

  linkAt(row: number): BodyLink<D> {
    return this.linkOfRow(row, this.core.state.bodies.id);
  }

  /** The link of an argument that must be a body of this world, removed or not. */
  ownLink(value: unknown, path: string): BodyLink<D> {
    const link = linkOf<D>(value);
    if (!link) return wrongType(path, 'a body that world.add returned', value);
    if (link.core !== this.core)
      throw new RangeError(
        `${path} must be a body of this world, but ${link.label} is in another. Add it to this one.`,
      );
    return link;
  }

  /** The same for a body that must still be in the world. */
  liveLink(value: unknown, path: string): BodyLink<D> {
    const link = this.ownLink(value, path);
    if (link.removed)
      throw new RangeError(`${path} must be a body that is in the world, but ${link.label} was removed.`);
    return link;
  }

  checkRoomForParts(more: number): void {
    refuseBeyond(MOST_PARTS, rowsInUse(this.core.state.shapes) + more, 'convex parts of shapes');
  }

  /** A checked definition without its pose, velocities and `userData`. */
  private specOf(checked: BodySpec): BodySpec {
    const spec: Partial<Record<keyof BodySpec, unknown>> = {};
    let key: keyof BodySpec;
    for (key in checked) if (key in this.core.definitions.spec) spec[key] = checked[key];
    spec.shape = this.shapes.get(checked.shape);
    return spec as BodySpec;
  }

  add(definition: unknown): BodyLink<D> {
    const { definitions } = this.core;
    const { latest } = this.blueprints;
    const placement = latest && placementOfRepeat(definition, latest.spec, definitions);
    if (placement) return this.place(latest.spec, placement, latest);
    const checked = definitions.body(definition, 'body');
    const spec = this.specOf(checked);
    if (spec.mass !== undefined && spec.density !== undefined) {
      throw new TypeError(
        `body.mass and body.density cannot both be given, but got ${spec.mass} and ${spec.density}. Give one of them.`,
      );
    }
    return this.place(spec, checked);
  }

  private place(spec: BodySpec, placement: Placement, known?: Blueprint): BodyLink<D> {
    const { core } = this;
    const { position, angle, velocity, angularVelocity = ORIGIN, userData } = placement;
    const start = {
      position: orOrigin(position),
      rotation: turnOf(placement),
      velocity: orOrigin(velocity),
      angularVelocity,
    };
    if (spec.type === 'static') {
      refuseStaticMotion('velocity', start.velocity);
      refuseStaticMotion('angularVelocity', angularVelocity);
    }
    const blueprint = known ?? this.blueprints.get(spec);
    refuseBeyond(MOST_BODIES, this.links.size + 1, 'bodies');
    this.checkRoomForParts(blueprint.parts.length);
    const link = new BodyLink(core, core.takeId());
    link.name = spec.name ?? null;
    link.userData = userData;
    core.edit(() => {
      this.enter(link, addBody(core.state, link.id, blueprint, start));
      core.state.bodies.givenAngle[link.row] = angle ?? 0;
      if (spec.lockPosition) renewPositionLock(core.state, link.row);
    });
    return link;
  }

  remove(link: BodyLink<D>): void {
    const { core } = this;
    core.edit(() => {
      if (link.removed) return;
      removePositionLock(core.state, link.row);
      core.joints.removeAllAt(link.row);
      removeBody(core.state, link.row);
      this.release(link);
    });
  }

  override release(link: BodyLink<D>): void {
    super.release(link);
    link.listeners?.attend(-1);
    for (const call of link.ignoreCalls ?? []) this.noteIgnoreCall(call, false);
    if (this.core.state.events.length > 0) this.departed.set(link.id, link);
  }
}
