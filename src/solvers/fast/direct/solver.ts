/**
 * The direct solver, for islands that iteration cannot get right: those with joints, and those in which light bodies
 * carry heavy ones. It solves all of an island's rows at once, by sparse Cholesky factoring, so neither a mass ratio
 * nor a long lever slows it. No rule of its substep can add energy, and a free island keeps both its momenta.
 */
import { IntList, withRoom } from '../../../math/int-list.ts';
import { addScaled, load, set, Vec } from '../../../math/vec.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { Fields, Stage } from '../../../state/fields.ts';
import { INTRICATE } from '../../../state/joints.ts';
import { RowSet } from '../../../state/row-set.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { STRAYING } from '../../../state/tolerances.ts';
import type { ContactEvents } from '../contacts/contact-events.ts';
import { DIRECT } from '../islands/effort.ts';
import type { Work } from '../memory/work.ts';
import type { WorkingMemory } from '../memory/working-memory.ts';
import { CompiledSolver } from './compiled.ts';
import { Gathering } from './gather.ts';
import type { Island } from './island.ts';
import { loadSystem } from './load.ts';
import { solveIsland } from './solve.ts';
import { storeSystem } from './store.ts';
import { takeSubstep } from './substep.ts';
import { System } from './system.ts';

/** The joints of a figure. One with more is a net or a cloth, and is left soft. */
const MOST_PROJECTED = 128;

export class DirectSolver {
  /** The first `count` are loaded. */
  private readonly systems: System[] = [];
  private count = 0;
  private readonly island = new Gathering();
  private readonly projected = new RowSet();
  /** For each island that waits its turn: a body, and its order. */
  private readonly queue = new IntList();
  /** By body row: the system that it is or was in during this step, and its link there. */
  private systemOf: Int32Array = new Int32Array(0);
  private linkOf: Int32Array = new Int32Array(0);

  private readonly contactEvents: ContactEvents;
  private readonly compiled: CompiledSolver;

  constructor(contactEvents: ContactEvents) {
    this.contactEvents = contactEvents;
    this.compiled = new CompiledSolver(contactEvents);
  }

  /** Other threads may solve islands ahead of their turn. Their results are still taken in this order. */
  solveAll(state: State, awake: RowSet, memory: WorkingMemory): void {
    const { island, compiled, queue } = this;
    compiled.begin(state, memory);
    queue.count = 0;
    for (let place = this.firstPlace(state, awake); place !== NONE; place = this.nextPlace(state, awake, place)) {
      const first = awake.list().items[place];
      const system = this.gather(state, first);
      if (memory.threads === 1) this.solveGathered(state, system, memory);
      else {
        queue.push(first);
        queue.push(isIntricate(state, island) ? NONE : compiled.enqueue(state, island, memory));
      }
    }
    compiled.solveQueue(state, memory);
    for (let i = 0; i < queue.count; i += 2) {
      const order = queue.items[i + 1];
      if (order === NONE || !compiled.commit(state, memory, order))
        this.solveGathered(state, this.gather(state, queue.items[i]), memory);
    }
    compiled.end(memory);
  }

  /** After iteration: closes the joints of each figure that has a body which has left its course. */
  projectAll(state: State, awake: RowSet, memory: WorkingMemory): void {
    const { island, compiled, projected } = this;
    projected.clear();
    this.systems[0] ??= new System(state.space, this.contactEvents);
    compiled.begin(state, memory);
    // The order of the stray bodies' own list depends on the threads, and that of a walk reaches the result.
    const { items, count } = awake.list();
    for (let i = 0; i < count; i++) {
      const body = items[i];
      const { firstJointEnd, type, effort, offCourse, size } = state.bodies;
      if (firstJointEnd[body] === NONE || type[body] !== DYNAMIC || effort[body] === DIRECT) continue;
      if (!(offCourse[body] > STRAYING * size[body]) || projected.has(body)) continue;
      const isSmall = island.gatherFigure(state, body, MOST_PROJECTED);
      for (let k = 0; k < (isSmall ? island.dynamic : island.bodies.count); k++) projected.add(island.bodies.items[k]);
      if (isSmall) this.solveGathered(state, this.systems[0], memory);
    }
    compiled.end(memory);
  }

  private solveGathered(state: State, system: System, memory: WorkingMemory): void {
    const { island, compiled } = this;
    if (isIntricate(state, island) || !compiled.solve(state, island, memory))
      solveIsland(system, state, island, memory.work);
  }

  /** For a step that is taken a substep at a time, in all islands together. */
  loadAll(state: State, awake: RowSet, substeps: number): void {
    for (let place = this.firstPlace(state, awake); place !== NONE; place = this.nextPlace(state, awake, place)) {
      const system = this.gather(state, awake.list().items[place]);
      loadSystem(system, state, this.island);
      system.substep = system.piece = state.dt / substeps;
      for (let link = 0; link < system.dynamic; link++) this.linkOf[system.links.body[link]] = link;
      this.count++;
    }
  }

  /** Asks the fields for their forces on the loaded bodies. */
  applyFields({ bodies, gravity }: State, fields: Fields, stage: Stage): void {
    const force = new Vec();
    for (let i = 0; i < this.count; i++) {
      const { links, leaves, dynamic } = this.systems[i];
      for (let link = 0; link < dynamic; link++)
        leaves.loadLinkForce(
          links,
          link,
          bodies,
          links.body[link],
          gravity,
          fields.force(force, links.body[link], stage),
        );
    }
  }

  /** Of a loaded body, halfway through its next substep: a force that is taken there adds no energy. */
  read(center: Vec, velocity: Vec, body: number): void {
    const { links, substep } = this.systems[this.systemOf[body]];
    const link = this.linkOf[body];
    set(velocity, links.velocity[6 * link], links.velocity[6 * link + 1], links.velocity[6 * link + 2]);
    addScaled(center, load(center, links.center, link), velocity, 0.5 * substep);
  }

  takeSubstep(state: State): void {
    for (let i = 0; i < this.count; i++) takeSubstep(this.systems[i], state);
  }

  storeAll(state: State, work: Work): void {
    for (let i = 0; i < this.count; i++) storeSystem(this.systems[i], state, work);
    this.count = 0;
  }

  private firstPlace(state: State, awake: RowSet): number {
    const { items, count } = awake.list();
    this.systemOf = withRoom(this.systemOf, state.bodies.capacity);
    this.linkOf = withRoom(this.linkOf, state.bodies.capacity);
    for (let i = 0; i < count; i++) this.systemOf[items[i]] = NONE;
    return this.nextPlace(state, awake, -1);
  }

  /** In the list of awake bodies: that of the next whose island is yet to be loaded. */
  private nextPlace({ bodies }: State, awake: RowSet, last: number): number {
    const { items, count } = awake.list();
    for (let i = last + 1; i < count; i++)
      if (bodies.effort[items[i]] === DIRECT && this.systemOf[items[i]] === NONE) return i;
    return NONE;
  }

  /** Finds a body's island, and returns the system that it is to be loaded into. */
  private gather(state: State, first: number): System {
    const { island } = this;
    this.systems[this.count] ??= new System(state.space, this.contactEvents);
    const system = this.systems[this.count];
    island.gather(state, first);
    for (let i = 0; i < island.dynamic; i++) this.systemOf[island.bodies.items[i]] = this.count;
    return system;
  }
}

function isIntricate({ joints }: State, { joints: { items, count } }: Island): boolean {
  for (let i = 0; i < count; i++) if (joints.flags[items[i]] & INTRICATE) return true;
  return false;
}
