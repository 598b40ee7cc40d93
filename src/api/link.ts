import { describe } from '../checks/checks.ts';
import type { Dimension } from '../checks/dimension.ts';
import type { Solver } from '../solvers/solver.ts';
import type { State } from '../state/state.ts';
import { NONE } from '../state/table.ts';
import type { Definitions } from './bodies/definitions.ts';
import type { Conversions } from './conversions.ts';
import type { Announcer } from './events/announcer.ts';
import type { Audience, Listeners } from './events/listeners.ts';

/** What links, and the handles and registries that are built on them, need of their world's `Core`. */
export interface Host<D extends Dimension> extends Audience {
  readonly conversions: Conversions<D>;
  readonly definitions: Definitions;
  readonly Body: new (link: BodyLink<D>) => D['body'];
  readonly Joint: new (link: JointLink<D>) => D['joint'];
  readonly state: State;
  readonly solver: Solver;
  readonly announcer: Announcer;
  readonly bodies: {
    readonly links: ReadonlyMap<number, BodyLink<D>>;
    readonly ignoreCalls: ReadonlySet<IgnoreCall<D>>;
    linkAt(row: number): BodyLink<D>;
    ownLink(value: unknown, path: string): BodyLink<D>;
    liveLink(value: unknown, path: string): BodyLink<D>;
    noteIgnoreCall(call: IgnoreCall<D>, stands: boolean): void;
    checkRoomForParts(more: number): void;
  };
  readonly joints: {
    named(id: number): JointLink<D>;
    removeAllAt(body: number): void;
  };
  readonly snapshots: { readonly relinker: { retire(link: RowLink<D>): void } } | null;
  renamed: boolean;
  readonly stepping: boolean;
  readonly solving: boolean;
  readonly blend: number;
  edit(change: () => void): void;
  takeId(): number;
}

/** Has a handle refuse an assignment to a member that it lacks, which would else be taken and do nothing. */
export const sealed = <Handle extends object>(handle: Handle): Handle => Object.preventExtensions(handle);

/** What stands behind a handle. It is not simulated state: a row names a body or joint only while its link says so. */
export abstract class RowLink<D extends Dimension> {
  abstract readonly handle: object;
  readonly core: Host<D>;
  readonly id: number;
  /** `NONE` once it is removed, and before what a field added has joined the world. */
  row = NONE;
  removed = false;
  /** Its name, for when it has no row. */
  name: string | null = null;
  userData: unknown;

  constructor(core: Host<D>, id: number) {
    this.core = core;
    this.id = id;
  }

  get label(): string {
    return `${this instanceof JointLink ? 'Joint' : 'Body'} ${this.id}${this.name === null ? '' : ` (${describe(this.name)})`}`;
  }

  rename(name: string | undefined): void {
    if (this.name === (name ?? null)) return;
    this.name = name ?? null;
    this.core.renamed = true;
  }

  refuseIfRemoved(): void {
    if (this.removed)
      throw new TypeError(
        `${this.label} was removed from its world. Only its id, name and userData can still be read.`,
      );
  }

  /** Its row, or an error that says why it has none. */
  get liveRow(): number {
    if (this.row !== NONE) return this.row;
    this.refuseIfRemoved();
    throw new TypeError(`${this.label} was added from a field, and joins its world when the step is over.`);
  }

  /** Changes it now, or after the step if a field asks for it. */
  edit(change: (row: number) => void): void {
    this.refuseIfRemoved();
    this.core.edit(() => {
      if (this.row !== NONE) change(this.row);
    });
  }

  attach(row: number): void {
    this.row = row;
    this.removed = false;
  }

  detach(): void {
    this.row = NONE;
    this.removed = true;
    this.core.snapshots?.relinker.retire(this);
  }
}

/** What stands behind a body's handle. */
export class BodyLink<D extends Dimension> extends RowLink<D> {
  readonly handle: D['body'] = sealed(new this.core.Body(this));
  listeners: Listeners | null = null;
  ignoreCalls: Set<IgnoreCall<D>> | null = null;
}

/** What stands behind a joint's handle. */
export class JointLink<D extends Dimension> extends RowLink<D> {
  readonly handle: D['joint'] = sealed(new this.core.Joint(this));
  readonly type: string;
  readonly a: BodyLink<D> | null;
  readonly b: BodyLink<D>;

  constructor(core: Host<D>, id: number, type: string, a: BodyLink<D> | null, b: BodyLink<D>) {
    super(core, id);
    this.type = type;
    this.a = a;
    this.b = b;
  }
}

/** Stands for one call of `ignore`, so that its remover takes back that call, and only once. */
export type IgnoreCall<D extends Dimension> = readonly [BodyLink<D>, BodyLink<D>];
