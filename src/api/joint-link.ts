import { addJoint, jointsAt, removeJoint } from '../edits/joints.ts';
import { MOST_JOINTS, refuseBeyond } from '../edits/limits.ts';
import type { JointType } from '../state/joints.ts';
import { GROUND } from '../state/table.ts';
import type { Core } from './core.ts';
import { Joint } from './joint.ts';
import { jointSpecOf } from './joint-definitions.ts';
import { type Link, RowLink } from './link.ts';
import type { Dimension } from './types.ts';

/** What stands behind a joint's handle. */
export class JointLink<D extends Dimension> extends RowLink<D> {
  readonly kind = 'Joint';
  readonly handle: Joint<D> = new Joint(this);
  readonly type: JointType;
  readonly a: Link<D> | null;
  readonly b: Link<D>;

  constructor(core: Core<D>, id: number, type: JointType, a: Link<D> | null, b: Link<D>) {
    super(core, id);
    this.type = type;
    this.a = a;
    this.b = b;
  }
}

/** The joints of one world. */
export class JointRegistry<D extends Dimension> {
  /** By id, in creation order. */
  readonly links = new Map<number, JointLink<D>>();
  /** Broken joints whose events are yet to be delivered. */
  readonly broken = new Map<number, JointLink<D>>();
  /** `links`' handles, or null if they have changed since they were last asked for. */
  handles: readonly Joint<D>[] | null = null;
  private readonly core: Core<D>;

  constructor(core: Core<D>) {
    this.core = core;
  }

  jointHandles(): readonly Joint<D>[] {
    this.handles ??= Object.freeze(Array.from(this.links.values(), (link) => link.handle));
    return this.handles;
  }

  add(definition: unknown): JointLink<D> {
    const { core } = this;
    const checked = core.jointChecks.definition(definition, 'joint');
    const [a, b] = [
      checked.a === undefined ? null : core.liveLink(checked.a, 'joint.a'),
      core.liveLink(checked.b, 'joint.b'),
    ];
    if (a === b)
      throw new RangeError(
        `joint.a and joint.b must be two bodies, but both are ${b.label}. Leave out a to join b to the world.`,
      );
    const spec = jointSpecOf(core.dialect, core.state, checked, a?.liveRow ?? GROUND, b.liveRow);
    // Frames that were worked out from far enough away have overflowed, and no snapshot could hold them.
    core.jointChecks.definition(spec, 'joint');
    refuseBeyond(MOST_JOINTS, this.links.size + 1, 'joints');
    const link = new JointLink(core, core.takeId(), spec.type, a, b);
    link.name = spec.name ?? null;
    link.userData = checked.userData;
    core.edit(() => {
      link.removed = b.removed || (a?.removed ?? false);
      if (link.removed) return;
      link.row = addJoint(core.state, link.id, spec, a?.row ?? GROUND, b.row, checked.angle ?? 0);
      this.links.set(link.id, link);
      this.handles = null;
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

  /** Lets go of a link whose joint is no longer in the state. */
  release(link: JointLink<D>): void {
    link.detach();
    this.links.delete(link.id);
    this.handles = null;
  }

  private linkAt(row: number): JointLink<D> {
    return this.links.get(this.core.state.joints.id[row]) as JointLink<D>;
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
        this.broken.set(link.id, link);
      }
      this.remove(link);
    }
  }
}
