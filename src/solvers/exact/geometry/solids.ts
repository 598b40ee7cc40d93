import { loadedQuat, rotate } from '../../../math/quat.ts';
import { add, loaded, Vec } from '../../../math/vec.ts';
import { COMPOSITE, type Geometry } from '../../../shapes/geometry.ts';
import type { BodySpec } from '../../../state/specs.ts';
import type { State } from '../../../state/state.ts';
import { NONE } from '../../../state/table.ts';
import { buildSolid, type Solid } from './solid.ts';

/** A composite keeps the solids of no more children than this. */
const MOST_CHILDREN = 4096;

interface Entry {
  /** What the solids were built from. Any change to a body's shapes or centre replaces its spec. */
  readonly spec: BodySpec;
  readonly geometry: Geometry;
  readonly index: number;
  readonly children: Map<number, Solid>;
}

/** The solids of one world's shapes, built when they are first needed. */
export class Solids {
  /** Those of the pair last fetched. */
  a!: Solid;
  b!: Solid;
  private readonly entries = new Map<number, Entry>();

  /** Sets `a` and `b`. */
  fetch(state: State, pair: number): void {
    this.a = this.at(state, 2 * pair);
    this.b = this.at(state, 2 * pair + 1);
  }

  private at({ bodies, shapes, pairs }: State, end: number): Solid {
    const shape = pairs.shape[end];
    const spec = bodies.spec[pairs.body[end]];
    const geometry = shapes.geometry[shape];
    const index = shapes.index[shape];
    let entry = this.entries.get(shape);
    if (!entry || entry.spec !== spec || entry.geometry !== geometry || entry.index !== index) {
      entry = { spec, geometry, index, children: new Map() };
      this.entries.set(shape, entry);
    }
    const child = geometry.kind === COMPOSITE ? pairs.child[end >> 1] : NONE;
    let solid = entry.children.get(child);
    if (solid !== undefined) return solid;
    const convex = geometry.kind === COMPOSITE ? geometry.child(child) : geometry;
    const [position, rotation] = [loaded(shapes.localPosition, shape), loadedQuat(shapes.localRotation, shape)];
    const center = geometry.kind === COMPOSITE && geometry.centerOf?.(child, new Vec());
    solid = buildSolid(convex, center ? add(center, position, rotate(center, center, rotation)) : position, rotation);
    if (entry.children.size === MOST_CHILDREN) entry.children.clear();
    entry.children.set(child, solid);
    return solid;
  }
}
