/** Walks a tree of boxes along a ray, nearer boxes first, so that an early hit spares the rest. */
import { BOX, type BoxTree } from './box-tree.ts';
import { withRoom } from './int-list.ts';
import { add, subtract, Vec, type XYZ } from './vec.ts';

/** Of a distance: boxes are entered this much early, so that rounding cannot hide a hit on their very surface. */
const EARLY = 1 - 1e-12;
/** These stand for 0, so that no product is NaN. Their ratio is beyond any distance. */
const [LEAST_SLOPE, LEAST_ROOM] = [1e-200, 1e-100];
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
  /** For each axis, where in a box its near side is. */
  private readonly nearSide = new Int32Array(3);
  /** The origin as the near sides and the far sides see it, and 1/direction. */
  private readonly near = new Vec();
  private readonly far = new Vec();
  private readonly inverse = new Vec();

  begin(tree: BoxTree, { origin, direction }: Path): void {
    const { half, nearSide, near, far, inverse } = this;
    tree.refresh();
    inverse.x = 1 / (direction.x || LEAST_SLOPE);
    inverse.y = 1 / (direction.y || LEAST_SLOPE);
    inverse.z = 1 / (direction.z || LEAST_SLOPE);
    nearSide[0] = direction.x < 0 ? 3 : 0;
    nearSide[1] = direction.y < 0 ? 3 : 0;
    nearSide[2] = direction.z < 0 ? 3 : 0;
    // A ray that runs along a side of a box must count as inside it.
    const room = (1 - EARLY) * (Math.abs(origin.x) + Math.abs(origin.y) + Math.abs(origin.z)) + LEAST_ROOM;
    far.x = Math.sign(inverse.x) * (half.x + room);
    far.y = Math.sign(inverse.y) * (half.y + room);
    far.z = Math.sign(inverse.z) * (half.z + room);
    add(near, origin, far);
    subtract(far, origin, far);
    this.nodes[0] = tree.root;
    this.entries[0] = 0;
    this.count = tree.root < 0 ? 0 : 1;
  }

  /** The next item whose box the path may cross, or `DONE`. */
  next(tree: BoxTree, path: Path): number {
    const { boxes } = tree;
    const { distance } = path;
    const { nearSide } = this;
    const x = nearSide[0];
    const y = nearSide[1];
    const z = nearSide[2];
    const { x: nearX, y: nearY, z: nearZ } = this.near;
    const { x: farX, y: farY, z: farZ } = this.far;
    const { x: perX, y: perY, z: perZ } = this.inverse;
    const earlyX = EARLY * perX;
    const earlyY = EARLY * perY;
    const earlyZ = EARLY * perZ;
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
        const enterX = (boxes[at + x] - nearX) * earlyX;
        const enterY = (boxes[at + 1 + y] - nearY) * earlyY;
        const enterZ = (boxes[at + 2 + z] - nearZ) * earlyZ;
        const leaveX = (boxes[at + 3 - x] - farX) * perX;
        const leaveY = (boxes[at + 4 - y] - farY) * perY;
        const leaveZ = (boxes[at + 5 - z] - farZ) * perZ;
        // One branch for all, since each by itself is as likely as not.
        const missed =
          +(enterX > leaveY) |
          +(enterX > leaveZ) |
          +(enterY > leaveX) |
          +(enterY > leaveZ) |
          +(enterZ > leaveX) |
          +(enterZ > leaveY) |
          +(leaveX < 0) |
          +(leaveY < 0) |
          +(leaveZ < 0);
        if (missed !== 0) continue;
        const enter = Math.max(enterX, enterY, enterZ);
        if (enter > distance) continue;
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
}
