// Kuula, as users get it: the built entries, not the sources.
import type { Body, Quaternion, Ray, Scene, Vector } from '../../scenes/types.ts';
import {
  type Builds,
  type CreateSimulation,
  type LoadOptions,
  type Simulation,
  TIME_STEP,
  unsupported,
} from './engine.ts';
import { IDENTITY, length, ZERO } from './geometry.ts';

// The part of the interface that is used here, in a form that fits both dimensions.
interface KuulaBody {
  id: number;
  angle: number;
  position: Vector;
  velocity: Vector;
  rotation: Quaternion;
  angularVelocity: Vector;
}

interface KuulaJoint {
  force: Vector;
}

interface KuulaCharacter {
  position: Vector;
  grounded: boolean;
  move(displacement: Vector): void;
}

interface World {
  stats: { awake: number; threads: number };
  add(definition: Body): KuulaBody;
  remove(body: KuulaBody): void;
  step(dt: number): void;
  on(name: 'contactBegin', handler: (event: { a: KuulaBody; b: KuulaBody }) => void): void;
  addJoint?(definition: object): KuulaJoint;
  addVehicle?(definition: object): object;
  addCharacter(definition: object): KuulaCharacter;
  castRay?(ray: Ray): { distance: number } | null;
  snapshot?(spare?: ArrayBufferLike): Uint8Array;
  restore?(bytes: Uint8Array): void;
}

type Backend = 'wasm' | 'js';

interface Entry {
  World: new (options: Scene['world'] & { backend: Backend; threads?: number }) => World;
}

/** It waits at least once, since the workers are replaced after the last world has been collected. */
async function whenStarted(world: World, threads: number): Promise<void> {
  for (let waited = 0; waited < 10_000; waited += 50) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    if (world.stats.threads >= threads) return;
  }
  unsupported(`${threads} threads`);
}

export async function load(
  { dimensions, builds, threads = 1 }: LoadOptions,
  build: keyof Builds,
  backend: Backend,
): Promise<CreateSimulation> {
  const { World }: Entry = await import(`${builds[build]}/${dimensions}d.js`);
  // Older builds know no `threads`.
  const options = threads > 1 ? { backend, threads } : { backend };
  return (scene): Simulation<KuulaBody, KuulaJoint> => {
    const world = new World({ ...scene.world, ...options });
    return {
      add: (body) => world.add(body),
      addCopies(body, places) {
        for (const position of places) world.add({ ...body, position });
      },
      addJoint: (joint, a, b) => world.addJoint?.({ ...joint, a: a.handle, b: b.handle }) ?? unsupported('joints'),
      addVehicle: ({ wheels }, chassis) => world.addVehicle?.({ chassis, wheels }) ?? unsupported('vehicles'),
      addCharacter({ speed, heading, turning, ...definition }) {
        const character = world.addCharacter(definition);
        return {
          walk({ x, y, z }) {
            character.move({ x: x * TIME_STEP, y: y * TIME_STEP, z: z * TIME_STEP });
            return character.grounded;
          },
          position: () => character.position,
        };
      },
      remove: (body) => world.remove(body),
      place: (body, position) =>
        Object.assign(body, { position, rotation: IDENTITY, velocity: ZERO, angularVelocity: ZERO }),
      step: () => world.step(TIME_STEP),
      watch(bodies, hear, draw) {
        world.on('contactBegin', ({ a, b }) => hear(a.id, b.id));
        return () => {
          world.step(TIME_STEP);
          if (dimensions === 2) for (const { position: p, angle } of bodies) draw(p.x, p.y, angle);
          else for (const { position: p, rotation: q } of bodies) draw(p.x, p.y, p.z as number, q.x, q.y, q.z, q.w);
        };
      },
      read: ({ position, velocity, angle, rotation, angularVelocity }) => ({
        position,
        velocity,
        angle,
        spin: dimensions === 3 ? { rotation, angularVelocity } : undefined,
      }),
      castRay: world.castRay && ((ray) => world.castRay?.(ray)?.distance ?? -1),
      jointForce: (joint) => length(joint.force),
      snapshot: (spare) => world.snapshot?.(spare) ?? unsupported('snapshots'),
      restore: (bytes) => world.restore?.(bytes),
      awakeBodies: () => world.stats.awake,
      ready: () => whenStarted(world, threads),
    };
  };
}
