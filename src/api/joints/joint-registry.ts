import { wrongType } from '../../checks/checks.ts';
import type { Dimension } from '../../checks/dimension.ts';
import { gearsOn } from '../../edits/gears.ts';
import { addJoint, jointsAt, removeJoint } from '../../edits/joints.ts';
import { MOST_JOINTS, refuseBeyond } from '../../edits/limits.ts';
import { NO_TURN } from '../../math/quat.ts';
import { ORIGIN } from '../../math/vec.ts';
import { isGearable } from '../../state/joints.ts';
import { GROUND } from '../../state/table.ts';
import { type BodyLink, JointLink } from '../link.ts';
import { Registry } from '../registry.ts';
import { jointLinkOf } from './joint.ts';
import type { CheckedJoint } from './joint-definitions.ts';
import { frameAt, jointSpecOf } from './joint-frames.ts';

type Ends<D extends Dimension> = [BodyLink<D> | null, BodyLink<D>];

/** The joints of one world. */
export class JointRegistry<D extends Dimension> extends Registry<D, JointLink<D>> {
  add(definition: unknown): JointLink<D> {
    const { core } = this;
    const { fields, ...checks } = core.definitions.joint;
    const checked = checks.definition(definition, 'joint');
    const geared = checked.joints?.map((joint, k) => this.gearedLink(joint, `joint.joints[${k}]`)) ?? [];
    const [a, b] = geared.length > 0 ? this.bodiesOfGear(geared, checked) : this.bodiesOf(checked);
    const frame = frameAt(core.conversions, ORIGIN, NO_TURN);
    const gear = checked.joints && {
      joints: Object.freeze(geared.map(({ id }) => id)),
      localFrameA: frame,
      localFrameB: frame,
    };
    const spec = jointSpecOf(
      core.conversions,
      core.state,
      { ...checked, ...gear },
      fields[checked.type],
      a?.liveRow ?? GROUND,
      b.liveRow,
    );
    // Among the rest: frames that were worked out from far enough away have overflowed, and no snapshot could hold them.
    checks.spec(spec, 'joint');
    refuseBeyond(MOST_JOINTS, this.links.size + 1, 'joints');
    const link = new JointLink(core, core.takeId(), spec.type, a, b);
    link.name = spec.name ?? null;
    link.userData = checked.userData;
    core.edit(() => {
      link.removed = [a, b, ...geared].some((needed) => needed?.removed);
      if (link.removed) return;
      this.enter(link, addJoint(core.state, link.id, spec, a?.row ?? GROUND, b.row, checked.angle ?? 0));
    });
    return link;
  }

  private bodiesOf({ type, ...joint }: CheckedJoint): Ends<D> {
    const { bodies, state } = this.core;
    const needsA = state.space.jointTypes[type].joins === 'both';
    const a = joint.a === undefined && !needsA ? null : bodies.liveLink(joint.a, 'joint.a');
    const b = bodies.liveLink(joint.b, 'joint.b');
    if (a !== b) return [a, b];
    const hint = needsA ? '' : ' Leave out a to join b to the world.';
    throw new RangeError(`joint.a and joint.b must be two bodies, but both are ${b.label}.${hint}`);
  }

  private gearedLink(value: unknown, path: string): JointLink<D> {
    const link = jointLinkOf<D>(value) ?? wrongType(path, 'a hinge or slider joint', value);
    if (!isGearable(link.type))
      throw new RangeError(`${path} must be a hinge or slider, but ${link.label} is a ${link.type} joint.`);
    if (link.core !== this.core || link.removed)
      throw new RangeError(
        `${path} must be in this world, but ${link.label} ${link.removed ? 'was removed' : 'is in another'}.`,
      );
    return link;
  }

  private bodiesOfGear(
    [first, second]: readonly JointLink<D>[],
    { a = first.b.handle, b = second.b.handle }: CheckedJoint,
  ): Ends<D> {
    if (first === second) throw new RangeError(`joint.joints must be two joints, but both are ${first.label}.`);
    if (a !== first.b.handle || b !== second.b.handle)
      throw new RangeError('joint.a and joint.b of a gear are the b of each of its joints. Leave them out.');
    return [first.b === second.b ? null : first.b, second.b];
  }

  /** With the gears on it. */
  remove(link: JointLink<D>): void {
    const { core } = this;
    core.edit(() => {
      if (link.removed) return;
      for (const gone of [...gearsOn(core.state, link.row).map((row) => this.linkAt(row)), link]) {
        removeJoint(core.state, gone.row);
        this.release(gone);
      }
    });
  }

  private linkAt(row: number): JointLink<D> {
    return this.linkOfRow(row, this.core.state.joints.id);
  }

  removeAllAt(body: number): void {
    for (const link of jointsAt(this.core.state, body).map((row) => this.linkAt(row))) this.remove(link);
  }

  removeBroken(): void {
    const { state } = this.core;
    const { items, count } = state.brokenJoints.list();
    if (count === 0) return;
    for (const link of Array.from(items.subarray(0, count), this.linkAt, this)) {
      if (state.heard.has('jointBreak')) {
        state.events.push({ name: 'jointBreak', joint: link.id });
        this.departed.set(link.id, link);
      }
      this.remove(link);
    }
  }
}
