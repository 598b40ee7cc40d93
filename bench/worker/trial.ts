// Plays a scene, and measures how far its joints part or its balls sink into each other.
import { isDynamic } from '../../scenes/parts.ts';
import type { Body, Scene, Vector } from '../../scenes/types.ts';
import { type BodyState, type CreateSimulation, unsupported } from '../engines/engine.ts';
import { addScaled, distance, rotate, toLocal, turnAboutZ } from '../engines/geometry.ts';
import { type Loaded, loadScene, timeEach } from './run.ts';

/** Of the longer of its two bodies. */
function widestParting({ bodies, joints }: Scene, states: BodyState[]): number {
  const carried = (index: number, anchor: Vector): Vector => {
    const { position, angle = 0, spin } = states[index];
    return addScaled(position, rotate(spin?.rotation ?? turnAboutZ(angle), toLocal(bodies[index], anchor)), 1);
  };
  return joints.reduce((widest, joint) => {
    if (joint.type === 'distance') return widest;
    const { a, b, anchor } = joint;
    const link = Math.max(lengthOf(bodies[a]), lengthOf(bodies[b]));
    return Math.max(widest, distance(carried(a, anchor), carried(b, anchor)) / link);
  }, 0);
}

function lengthOf({ shape }: Body): number {
  if ('height' in shape) return Math.max(shape.height, 'width' in shape ? shape.width : 0);
  return 'radius' in shape ? 2 * shape.radius : unsupported('length of such a shape');
}

/** Of two balls, as a share of their width. */
function deepestOverlap({ bodies }: Scene, states: BodyState[]): number {
  const isBall = (body: Body): boolean => isDynamic(body) && 'radius' in body.shape && !('height' in body.shape);
  const balls = bodies.flatMap((body, i) => (isBall(body) ? { at: states[i].position, width: lengthOf(body) } : []));
  let deepest = 0;
  for (const [i, a] of balls.entries())
    for (const b of balls.slice(0, i))
      deepest = Math.max(deepest, 1 - (2 * distance(a.at, b.at)) / (a.width + b.width));
  return deepest;
}

export class Trial {
  readonly #scene: Scene;
  readonly #loaded: Loaded;

  constructor(create: CreateSimulation, scene: Scene, refinement: number) {
    this.#scene = scene;
    this.#loaded = loadScene(create, scene);
    if (refinement > 1) (this.#loaded.simulation.refine ?? unsupported('setting for substeps'))(refinement);
  }

  /** Returns milliseconds. */
  advance(steps: number): number {
    return steps * timeEach(steps, this.#loaded.simulation.step);
  }

  error(): number {
    const { simulation, bodies } = this.#loaded;
    const states = bodies.map((body) => simulation.read(body));
    return (this.#scene.joints.length > 0 ? widestParting : deepestOverlap)(this.#scene, states);
  }

  free(): void {
    this.#loaded.simulation.free?.();
  }
}
