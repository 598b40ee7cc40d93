/** What the components under one `<Physics>` share. */
import { createContext, useContext } from 'react';
import type { Object3D } from 'three';
import type { Body, World } from '../3d.ts';
import { MeshSync } from '../three/sync.ts';

/** What is fitted to each mesh of a body, or `false` for nothing. */
export type AutoCollider = 'cuboid' | 'ball' | 'hull' | 'trimesh' | false;

export class Stage {
  readonly world: World;
  readonly sync: MeshSync;
  readonly objects = new WeakMap<Body, Object3D>();
  /** What has to be done once before the next frame's steps. */
  readonly due = new Set<() => void>();
  /** What is done before, and what after, every frame's steps. */
  readonly before = new Set<() => void>();
  readonly after = new Set<() => void>();
  #isWaiting = false;

  constructor(world: World) {
    this.world = world;
    this.sync = new MeshSync(world);
  }

  /** Has what hangs on a body catch up once React has done with its changes, and not only in the next frame. */
  prepareSoon(): void {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    queueMicrotask(() => {
      this.#isWaiting = false;
      this.prepare();
    });
  }

  prepare(): void {
    for (const task of this.due) {
      this.due.delete(task);
      task();
    }
    for (const task of this.before) task();
  }

  show(): void {
    this.sync.update();
    for (const task of this.after) task();
  }
}

export const StageContext = createContext<Stage | null>(null);
export const AutoColliderContext = createContext<AutoCollider>('cuboid');

export function useStage(user: string): Stage {
  const stage = useContext(StageContext);
  if (!stage) throw new Error(`${user} must be used within <Physics>.`);
  return stage;
}
