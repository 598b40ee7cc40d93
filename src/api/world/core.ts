/** What stands behind a `World`: its state and solver, and the links, listeners and fields that are not simulated state. */

import type { Check } from '../../checks/checks.ts';
import type { Dimension } from '../../checks/dimension.ts';
import { GREATEST_ID, refuseBeyond } from '../../edits/limits.ts';
import { Loads } from '../../edits/loads.ts';
import { solverFor } from '../../solvers/index.ts';
import type { Solver } from '../../solvers/solver.ts';
import type { VehicleSpec } from '../../state/specs.ts';
import { State } from '../../state/state.ts';
import { BodyRegistry } from '../bodies/body-registry.ts';
import { type Definitions, definitionsFor } from '../bodies/definitions.ts';
import type { Conversions } from '../conversions.ts';
import { Announcer } from '../events/announcer.ts';
import { Listeners, WORLD_EVENTS } from '../events/listeners.ts';
import { Joint } from '../joints/joint.ts';
import { JointRegistry } from '../joints/joint-registry.ts';
import type { Host } from '../link.ts';
import { FieldSet } from './fields.ts';
import { PairFilters } from './pair-filters.ts';

/** What a world that can have vehicles adds to one that cannot. */
export interface Vehicles {
  readonly checkSpec: Check<VehicleSpec>;
  /** Returns false if the value is no vehicle. */
  remove(value: unknown): boolean;
  /** Adds the wheels' forces for the next step. */
  load(loads: Loads): void;
  /** After that step, while its ties remain. */
  settle(): void;
}

export class Core<D extends Dimension> implements Host<D> {
  readonly conversions: Conversions<D>;
  readonly definitions: Definitions;
  readonly Body: Host<D>['Body'];
  readonly Joint: Host<D>['Joint'] = Joint;
  state: State;
  solver: Solver;
  /** It belongs to the machine, so it is not among the state's settings. */
  threads: number;
  readonly bodies: BodyRegistry<D> = new BodyRegistry(this);
  readonly joints: JointRegistry<D> = new JointRegistry(this);
  readonly listeners = new Listeners(WORLD_EVENTS, this);
  readonly announcer = new Announcer();
  readonly fields: FieldSet<D> = new FieldSet(this);
  readonly pairFilters: PairFilters<D> = new PairFilters(this);
  readonly loads = new Loads();
  /** Null in 2D. */
  vehicles: Vehicles | null = null;
  /** Null until the first snapshot is taken or restored. */
  snapshots: Host<D>['snapshots'] = null;

  /** Whether a name has ever been assigned. If not, a rollback need not look at the names. */
  renamed = false;

  /** From the first handler of a step to its last. */
  stepping = false;
  /** While the solver runs, when the only user code that can run is a field's or a pair filter's. */
  solving = false;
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

  constructor(conversions: Conversions<D>, Body: Host<D>['Body'], options: unknown) {
    this.Body = Body;
    this.conversions = conversions;
    this.definitions = definitionsFor(conversions);
    const { threads = 1, ...settings } = this.definitions.settings(options, 'options');
    this.threads = threads;
    this.state = new State(conversions.space, Object.freeze(settings));
    this.solver = solverFor(this.state, threads);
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

  takeId(): number {
    refuseBeyond(GREATEST_ID, this.state.nextId, 'bodies and joints in its life');
    return this.state.nextId++;
  }
}
