import { addJoint, jointsAt, removeJoint } from '../edits/joints.ts';
import { MOST_JOINTS, refuseBeyond } from '../edits/limits.ts';
import { GROUND } from '../state/table.ts';
import type { Dimension } from './dimension.ts';
import { jointSpecOf } from './joint-frames.ts';
import { JointLink } from './link.ts';
import { Registry } from './registry.ts';

/** The joints of one world. */
export class JointRegistry<D extends Dimension> extends Registry<D, JointLink<D>> {
  add(definition: unknown): JointLink<D> {
    const { core } = this;
    const checked = core.definitions.joint.definition(definition, 'joint');
    const [a, b] = [
      checked.a === undefined ? null : core.bodies.liveLink(checked.a, 'joint.a'),
      core.bodies.liveLink(checked.b, 'joint.b'),
    ];
    if (a === b)
      throw new RangeError(
        `joint.a and joint.b must be two bodies, but both are ${b.label}. Leave out a to join b to the world.`,
      );
    const spec = jointSpecOf(core.dialect, core.state, checked, a?.liveRow ?? GROUND, b.liveRow);
    // Frames that were worked out from far enough away have overflowed, and no snapshot could hold them.
    core.definitions.joint.definition(spec, 'joint');
    refuseBeyond(MOST_JOINTS, this.links.size + 1, 'joints');
    const link = new JointLink(core, core.takeId(), spec.type, a, b);
    link.name = spec.name ?? null;
    link.userData = checked.userData;
    core.edit(() => {
      link.removed = b.removed || (a?.removed ?? false);
      if (link.removed) return;
      this.enter(link, addJoint(core.state, link.id, spec, a?.row ?? GROUND, b.row, checked.angle ?? 0));
    });
    return link;
  }

  remove(link: JointLink<D>): void {
    this.core.edit(() => {
      if (link.removed) return;
      removeJoint(this.core.state, link.row);
      this.release(link);
    });
  }

  private linkAt(row: number): JointLink<D> {
    return this.linkOfRow(row, this.core.state.joints.id);
  }

  removeAllAt(body: number): void {
    for (const row of jointsAt(this.core.state, body)) this.remove(this.linkAt(row));
  }

  removeBroken(): void {
    const { state } = this.core;
    const { items, count } = state.brokenJoints.list();
    for (let i = 0; i < count; i++) {
      const link = this.linkAt(items[i]);
      if (state.heard.has('jointBreak')) {
        state.events.push({ name: 'jointBreak', joint: link.id });
        this.departed.set(link.id, link);
      }
      this.remove(link);
    }
  }
}
