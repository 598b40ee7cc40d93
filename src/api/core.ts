/** What stands behind a `World`: its state and solver, and the links, listeners and fields that are not simulated state. */
import { wrongType } from '../checks/checks.ts';
import type { AnyVector } from '../checks/vectors.ts';
import { drawBlueprint } from '../edits/blueprint.ts';
import { addBody, removeBody } from '../edits/bodies.ts';
import { GREATEST_ID, MOST_BODIES, MOST_PARTS, refuseBeyond } from '../edits/limits.ts';
import { NO_TURN } from '../math/quat.ts';
import { isZero, ORIGIN, toVec, type XYZ } from '../math/vec.ts';
import { solverFor } from '../solvers/index.ts';
import type { Solver } from '../solvers/solver.ts';
import { State } from '../state/state.ts';
import { rowsInUse } from '../state/table.ts';
import { type Definitions, definitionsFor, rotationOf } from './definitions.ts';
import type { Dialect } from './dialect.ts';
import { FieldSet } from './fields.ts';
import { linkOf } from './handle.ts';
import type { JointChecks } from './joint-definitions.ts';
import { JointRegistry } from './joint-link.ts';
import { type IgnoreCall, Link } from './link.ts';
import { type Audience, Listeners, WORLD_EVENTS } from './listeners.ts';
import type { Snapshots } from './snapshots.ts';
import type { Dimension } from './types.ts';

const orOrigin = (vector?: AnyVector): XYZ => (vector ? toVec(vector) : ORIGIN);

export function refuseStaticMotion(field: string, motion: XYZ): void {
  if (isZero(motion)) return;
  throw new RangeError(
    `body.${field} must be zero on a static body. Set body.type to 'kinematic' to move it, or give it a surfaceVelocity.`,
  );
}

export class Core<D extends Dimension> implements Audience {
  readonly dialect: Dialect<D>;
  readonly definitions: Definitions;
  state: State;
  solver: Solver;
  /** By id, in creation order. */
  readonly links = new Map<number, Link<D>>();
  /** Removed bodies that events yet to be delivered may name. */
  readonly departed = new Map<number, Link<D>>();
  /** `links`' handles, or null if they have changed since they were last asked for. */
  handles: readonly D['body'][] | null = null;
  readonly listeners = new Listeners(WORLD_EVENTS, this);
  readonly fields = new FieldSet(this);
  readonly joints = new JointRegistry(this);
  /** The calls of `ignore` that stand. */
  readonly ignoreCalls = new Set<IgnoreCall<D>>();
  /** Null until the first snapshot is taken or restored. */
  snapshots: Snapshots<D> | null = null;

  /** How many snapshots have been restored. What is remembered about the bodies is out of date when it changes. */
  restores = 0;
  /** Called before the solver runs. What it returns is called after, before any handler. */
  aroundStep: ((dt: number) => (() => void) | undefined) | null = null;

  /** From the first handler of a step to its last. */
  stepping = false;
  /** While the solver runs, when the only user code that can run is a field's. */
  solving = false;
  /** While events are being handed to their listeners. */
  delivering = false;
  readonly postponed: (() => void)[] = [];
  /** What handlers and fields have thrown in this step. */
  readonly errors: unknown[] = [];
  /** How many of `state.movedShapes` the last step left. Edits put the others there. */
  movedByStep = 0;
  /** The time that `advance` has been fed and has not yet stepped, in seconds. */
  backlog = 0;
  /** How far the render poses are from the previous poses to the present ones. */
  blend = 1;
  private readonly audience = new Map<string, number>();

  constructor(dialect: Dialect<D>, options: unknown) {
    this.dialect = dialect;
    this.definitions = definitionsFor(dialect);
    this.state = new State(dialect.space, this.definitions.settings(options, 'options'));
    this.solver = solverFor(this.state);
  }

  get jointChecks(): JointChecks {
    return this.definitions.joint;
  }

  count(name: string, change: number): void {
    const listeners = (this.audience.get(name) ?? 0) + change;
    this.audience.set(name, listeners);
    if (listeners > 0) this.state.heard.add(name);
    else this.state.heard.delete(name);
  }

  fail(error: unknown): void {
    if (this.errors.length === 0) this.errors.push(error);
  }

  /** Makes a change now, or after the step if a field asks for it. */
  edit(change: () => void): void {
    if (this.solving) this.postponed.push(change);
    else change();
  }

  bodyHandles(): readonly D['body'][] {
    this.handles ??= Object.freeze(Array.from(this.links.values(), (link) => link.handle));
    return this.handles;
  }

  noteIgnoreCall(call: IgnoreCall<D>, stands: boolean): void {
    for (const link of call) link.ignoreCalls ??= new Set();
    for (const { ignoreCalls } of [this, ...call]) {
      if (stands) ignoreCalls?.add(call);
      else ignoreCalls?.delete(call);
    }
  }

  linkAt(row: number): Link<D> {
    return this.links.get(this.state.bodies.id[row]) as Link<D>;
  }

  /** The link of an argument that must be a body of this world, removed or not. */
  ownLink(value: unknown, path: string): Link<D> {
    const link = linkOf<D>(value);
    if (!link) return wrongType(path, 'a body that world.add returned', value);
    if (link.core !== this)
      throw new RangeError(
        `${path} must be a body of this world, but ${link.label} is in another. Add it to this one.`,
      );
    return link;
  }

  /** The same for a body that must still be in the world. */
  liveLink(value: unknown, path: string): Link<D> {
    const link = this.ownLink(value, path);
    if (link.removed)
      throw new RangeError(`${path} must be a body that is in the world, but ${link.label} was removed.`);
    return link;
  }

  checkRoomForParts(more: number): void {
    refuseBeyond(MOST_PARTS, rowsInUse(this.state.shapes) + more, 'convex parts of shapes');
  }

  takeId(): number {
    refuseBeyond(GREATEST_ID, this.state.nextId, 'bodies and joints in its life');
    return this.state.nextId++;
  }

  add(definition: unknown): Link<D> {
    const {
      position,
      angle,
      rotation,
      velocity,
      angularVelocity = ORIGIN,
      userData,
      ...spec
    } = this.definitions.body(definition, 'body');
    if (spec.mass !== undefined && spec.density !== undefined) {
      throw new TypeError(
        `body.mass and body.density cannot both be given, but got ${spec.mass} and ${spec.density}. Give one of them.`,
      );
    }
    const start = {
      position: orOrigin(position),
      rotation: rotationOf({ angle, rotation }) ?? NO_TURN,
      velocity: orOrigin(velocity),
      angularVelocity,
    };
    if (spec.type === 'static') {
      refuseStaticMotion('velocity', start.velocity);
      refuseStaticMotion('angularVelocity', angularVelocity);
    }
    const blueprint = drawBlueprint(this.dialect.space, spec, 'body');
    refuseBeyond(MOST_BODIES, this.links.size + 1, 'bodies');
    this.checkRoomForParts(blueprint.parts.length);
    const link = new Link(this, this.takeId());
    link.name = spec.name ?? null;
    link.userData = userData;
    this.edit(() => {
      link.row = addBody(this.state, link.id, blueprint, start);
      this.state.bodies.givenAngle[link.row] = angle ?? 0;
      this.links.set(link.id, link);
      this.handles = null;
    });
    return link;
  }

  remove(link: Link<D>): void {
    this.edit(() => {
      if (link.removed) return;
      this.joints.removeAllAt(link.row);
      removeBody(this.state, link.row);
      this.release(link);
    });
  }

  /** Lets go of a link whose body is no longer in the state. */
  release(link: Link<D>): void {
    link.detach();
    link.listeners?.attend(-1);
    for (const call of link.ignoreCalls ?? []) this.noteIgnoreCall(call, false);
    this.links.delete(link.id);
    this.handles = null;
    if (this.state.events.length > 0) this.departed.set(link.id, link);
  }
}
