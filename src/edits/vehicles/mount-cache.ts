/** What a step reads of each wheel's suspension, packed by row. To fetch it from the objects was to wait for memory. */
import { withRoom } from '../../math/int-list.ts';
import { load, store, Vec } from '../../math/vec.ts';
import { TriangleCache } from '../../shapes/3d/triangle-cache.ts';
import type { ChassisSpec } from '../../state/specs.ts';
import type { State } from '../../state/state.ts';
import { MOUNT_RECORD, type Mount, steer, suspensionAt } from './suspension.ts';

export class MountCache {
  /** The box round the wheels of the vehicle that is open. */
  readonly middle = new Vec();
  readonly half = new Vec();
  /** For each row. It starts with one, so that V8 keeps the class's compiled code when an earlier world is collected. */
  readonly triangles: TriangleCache[] = [new TriangleCache()];
  /** For each row: the spec that it was packed from, which of its wheels it is, and its record. */
  private readonly specs: ChassisSpec[] = [];
  private readonly indices: number[] = [];
  private records: Float64Array = new Float64Array(0);
  /** Two vectors at each vehicle's first row. */
  private boxes: Float64Array = new Float64Array(0);

  /** Turns to the vehicle whose rows run from `first` up to `end`. */
  open(state: State, first: number, end: number): void {
    const spec = state.bodies.spec[state.wheels.body[first]];
    let isPacked = true;
    for (let row = first; row < end; row++) isPacked &&= this.specs[row] === spec && this.indices[row] === row - first;
    if (!isPacked) this.pack(state, first);
    for (let row = first; row < end; row++) this.triangles[row].prefetch();
    load(this.middle, this.boxes, 2 * first);
    load(this.half, this.boxes, 2 * first + 1);
  }

  /** Copies a wheel of the open vehicle, as it is now steered. */
  read(out: Mount, state: State, row: number): void {
    const { wheels, space } = state;
    space.leaves.unpackMount(out, this.records, MOUNT_RECORD * row);
    if (out.steer === wheels.steer[row]) return;
    steer(out, suspensionAt(state, wheels.body[row]), wheels, row);
    space.leaves.packMount(out, this.records, MOUNT_RECORD * row);
  }

  private pack(state: State, first: number): void {
    const { bodies, wheels, space } = state;
    const { mounts, middle, half } = suspensionAt(state, wheels.body[first]);
    this.records = withRoom(this.records, MOUNT_RECORD * wheels.count);
    this.boxes = withRoom(this.boxes, 6 * wheels.count);
    store(this.boxes, 2 * first, middle);
    store(this.boxes, 2 * first + 1, half);
    for (const [index, mount] of mounts.entries()) {
      const row = first + index;
      this.specs[row] = bodies.spec[wheels.body[first]];
      this.indices[row] = index;
      this.triangles[row] ??= new TriangleCache();
      space.leaves.packMount(mount, this.records, MOUNT_RECORD * row);
    }
  }

  /** Lets go of the rows from `count` on. */
  trim(count: number): void {
    if (count < this.specs.length) this.specs.length = this.indices.length = this.triangles.length = count;
  }
}
