import { isDynamic } from '../../scenes/parts.ts';
import type { Body, Ray, Scenario, Scene, Vector } from '../../scenes/types.ts';
import { type CreateSimulation, type Draw, type Simulation, unsupported } from '../engines/engine.ts';
import { length } from '../engines/geometry.ts';
import { mean } from '../statistics.ts';
import { Stroll } from './walking.ts';

export interface Loaded {
  simulation: Simulation;
  bodies: unknown[];
  joints: unknown[];
  strolls: Stroll[];
}

export function loadScene(create: CreateSimulation, scene: Scene): Loaded {
  const simulation = create(scene);
  try {
    const added = scene.bodies.map((definition) => ({ definition, handle: simulation.add(definition) }));
    const joints = scene.joints.map((joint) => simulation.addJoint(joint, added[joint.a], added[joint.b]));
    for (const vehicle of scene.vehicles ?? [])
      (simulation.addVehicle ?? unsupported('vehicles'))(vehicle, added[vehicle.chassis].handle);
    const strolls = (scene.characters ?? []).map(
      (character) =>
        new Stroll((simulation.addCharacter ?? unsupported('characters'))(character), character, scene.world.gravity),
    );
    simulation.finishLoading?.();
    return { simulation, bodies: added.map(({ handle }) => handle), joints, strolls };
  } catch (error) {
    simulation.free?.();
    throw error;
  }
}

/** Shows whether engines that took different times did the same work. */
export type Outcome = { height: number; speed: number } | { hits: number; distance: number };

/** What the frames have heard and drawn, so that no compiler can leave it out. */
const seen = new Float64Array(2);

function watch(simulation: Simulation, bodies: unknown[]): () => void {
  const hear = (a: number, b: number): void => {
    seen[0] += a + b;
  };
  const draw: Draw = (x, y, a, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0) => {
    seen[1] += x + y + a + b + c + d + e + f + g;
  };
  return (simulation.watch ?? unsupported('adapter for a whole frame'))(bodies, hear, draw);
}

/** One playing of a scenario. */
export class Run {
  simulation: Simulation;
  readonly #scenario: Scenario;
  readonly #rays?: Ray[];
  readonly #reaches: Float64Array;
  /** Oldest first. */
  readonly #moving: unknown[];
  readonly #strolls: Stroll[];
  readonly #frame?: () => void;
  readonly #addCopies?: () => number;
  #step = 0;

  constructor(create: CreateSimulation, scenario: Scenario, scene = scenario.build()) {
    const { simulation, bodies, strolls } = loadScene(create, scene);
    this.#strolls = strolls;
    this.simulation = simulation;
    this.#scenario = scenario;
    this.#moving = bodies.filter((_, index) => isDynamic(scene.bodies[index]));
    this.#rays = scenario.rays?.();
    this.#reaches = new Float64Array(this.#rays?.length ?? 0);
    if (scenario.watched) this.#frame = watch(simulation, this.#moving);
    const copies = scenario.copies?.();
    if (copies) this.#addCopies = () => this.#timeCopies(() => create(scene), copies.body, copies.places);
    // Some engines build their trees in the first step.
    if (this.#rays || strolls.length > 0) simulation.step();
  }

  /** Returns the milliseconds that each step took. Stops early once they add up to `budget`. */
  advance(steps: number, budget = Infinity): number[] {
    const times: number[] = [];
    for (let spent = 0; times.length < steps && (times.length === 0 || spent < budget); ) {
      const time = this.#timeStep();
      times.push(time);
      spent += time;
    }
    return times;
  }

  outcome(): Outcome | undefined {
    if (this.#addCopies) return undefined;
    if (this.#rays) {
      const hits = [...this.#reaches].filter((reach) => reach >= 0);
      return { hits: hits.length, distance: mean(hits) };
    }
    const states = this.#moving.map((body) => this.simulation.read(body));
    if (this.#strolls.length > 0) states.push(...Stroll.read(this.#strolls, () => this.simulation.step()));
    return {
      height: mean(states.map(({ position }) => position.y)),
      speed: mean(states.map(({ velocity }) => length(velocity))),
    };
  }

  #timeStep(): number {
    if (this.#addCopies) return this.#addCopies();
    const arrivals = this.#scenario.arrivals?.(this.#step) ?? [];
    const returns = this.#scenario.returns?.(this.#step) ?? [];
    this.#step++;
    const leaving = this.#moving.splice(0, arrivals.length);
    const returning = this.#moving.splice(0, returns.length);
    this.#moving.push(...returning);
    const start = performance.now();
    for (const [index, body] of returning.entries())
      (this.simulation.place ?? unsupported('way to move a body'))(body, returns[index]);
    for (const body of leaving) this.simulation.remove(body);
    for (const body of arrivals) this.#moving.push(this.simulation.add(body));
    for (const stroll of this.#strolls) stroll.step();
    if (this.#rays) this.#cast(this.#rays);
    else if (this.#frame) this.#frame();
    else this.simulation.step();
    return performance.now() - start;
  }

  /** The step counts, since some engines put work off until then. */
  #timeCopies(createWorld: () => Simulation, body: Body, places: Vector[]): number {
    this.simulation.free?.();
    this.simulation = createWorld();
    return timeEach(1, () => {
      (this.simulation.addCopies ?? unsupported('adapter for shared shapes'))(body, places);
      this.simulation.step();
    });
  }

  #cast(rays: Ray[]): void {
    const castRay = this.simulation.castRay ?? unsupported('ray casts');
    for (let i = 0; i < rays.length; i++) this.#reaches[i] = castRay(rays[i]);
  }
}

/** Plays the scenario on throwaway worlds for about `budget` ms of steps, so that the compilers have done their work. */
export function warmUp(create: CreateSimulation, scenario: Scenario, budget: number): void {
  const scene = scenario.build();
  for (let left = budget; left > 0; ) {
    const run = new Run(create, scenario, scene);
    for (const time of run.advance(scenario.steps, left)) left -= time;
    run.simulation.free?.();
  }
}

/** Mean milliseconds for each of `count` calls. */
export function timeEach(count: number, work: () => void): number {
  const start = performance.now();
  for (let i = 0; i < count; i++) work();
  return (performance.now() - start) / count;
}
