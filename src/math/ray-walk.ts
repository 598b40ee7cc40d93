/** Walks a tree of boxes along a ray, nearer boxes first, so that an early hit spares the rest. */
import { BOX, type BoxTree } from './box-tree.ts';
import { withRoom } from './int-list.ts';
import { Vec, type XYZ } from './vec.ts';

/** Of a distance: boxes are entered this much early, so that rounding cannot hide a hit on their very surface. */
const EARLY = 1 - 1e-12;
/** Stands for 1/0, and gives 0 rather than NaN when multiplied by 0. */
const STEEPEST = 1e200;
const MISSED = Number.POSITIVE_INFINITY;
export const DONE = -1;

interface Path {
  readonly origin: XYZ;
  readonly direction: XYZ;
  /** It may be shortened during the walk. */
  readonly distance: number;
}

export class RayWalk {
  /** Half the sides of a box that is carried along the ray. */
  readonly half = new Vec();
  private nodes: Int32Array = new Int32Array(64);
  private entries: Float64Array = new Float64Array(64);
  private count = 0;
  /** For each axis: where in a box its near side is, the origin as that side and the far one see it, and 1/direction. */
  private readonly nearSide = new Int32Array(3);
  private readonly slabs = new Float64Array(9);

  begin(tree: BoxTree, { origin, direction }: Path): void {
    const { half } = this;
    tree.refresh();
    this.aim(0, origin.x, direction.x, half.x);
    this.aim(1, origin.y, direction.y, half.y);
    this.aim(2, origin.z, direction.z, half.z);
    this.nodes[0] = tree.root;
    this.entries[0] = 0;
    this.count = tree.root < 0 ? 0 : 1;
  }

  /** The next item whose box the path may cross, or `DONE`. */
  next(tree: BoxTree, path: Path): number {
    const { boxes } = tree;
    const { distance } = path;
    const { nearSide, slabs } = this;
    const [x, y, z] = [nearSide[0], nearSide[1], nearSide[2]];
    let { count, nodes, entries } = this;
    while (count > 0) {
      const node = nodes[--count];
      if (entries[count] > distance) continue;
      if (tree.left(node) < 0) {
        this.count = count;
        return tree.right(node);
      }
      if (count + 2 > nodes.length) {
        nodes = this.nodes = withRoom(nodes, count + 2);
        entries = this.entries = withRoom(entries, count + 2);
      }
      let firstEntry = MISSED;
      for (let side = 0; side < 2; side++) {
        const child = side === 0 ? tree.left(node) : tree.right(node);
        const at = BOX * child;
        const enterX = (boxes[at + x] - slabs[0]) * slabs[2];
        const enterY = (boxes[at + 1 + y] - slabs[3]) * slabs[5];
        const enterZ = (boxes[at + 2 + z] - slabs[6]) * slabs[8];
        const enter = EARLY * Math.max(enterX, enterY, enterZ, 0);
        if (
          enter > distance ||
          enter > (boxes[at + 3 - x] - slabs[1]) * slabs[2] ||
          enter > (boxes[at + 4 - y] - slabs[4]) * slabs[5] ||
          enter > (boxes[at + 5 - z] - slabs[7]) * slabs[8]
        )
          continue;
        // The nearer child goes on top.
        const slot = enter > firstEntry ? count - 1 : count;
        nodes[count] = nodes[slot];
        entries[count++] = firstEntry;
        nodes[slot] = child;
        entries[slot] = firstEntry = enter;
      }
    }
    this.count = 0;
    return DONE;
  }

  private aim(axis: number, origin: number, direction: number, half: number): void {
    const sense = direction < 0 ? -1 : 1;
    // A ray that runs along a side of a box must count as inside it.
    const room = half + (direction === 0 ? (1 - EARLY) * Math.abs(origin) + 1e-100 : 0);
    this.nearSide[axis] = direction < 0 ? 3 : 0;
    this.slabs[3 * axis] = origin + sense * room;
    this.slabs[3 * axis + 1] = origin - sense * room;
    this.slabs[3 * axis + 2] = sense * Math.min(1 / Math.abs(direction), STEEPEST);
  }
}
