/** Walks a tree of boxes along a ray, nearer boxes first, so that an early hit spares the rest. */
import { BOX, type BoxTree, LEFT, LINKS, RIGHT } from './box-tree.ts';
import { withRoom } from './int-list.ts';
import { add, subtract, Vec, type XYZ } from './vec.ts';

/** Of a distance: boxes are entered this much early, so that rounding cannot hide a hit on their very surface. */
const EARLY = 1 - 1e-12;
/** These stand for 0, so that no product overflows or is NaN. Their ratio is beyond any distance. */
const [LEAST_SLOPE, LEAST_ROOM] = [1e-200, 1e-100];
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
  /** Whether the ray runs in a plane that all boxes lie in. */
  private flat = false;
  /** For each axis, where in a box its near side is. */
  private readonly nearSide = new Int32Array(3);
  /** The origin as the near sides and the far sides see it, and 1/direction. */
  private readonly near = new Vec();
  private readonly far = new Vec();
  private readonly inverse = new Vec();

  begin(tree: BoxTree, { origin, direction }: Path): void {
    const { half, nearSide, near, far, inverse } = this;
    tree.refresh();
    this.count = tree.root < 0 ? 0 : 1;
    if (this.count === 0) return;
    inverse.x = 1 / (Math.abs(direction.x) < LEAST_SLOPE ? LEAST_SLOPE : direction.x);
    inverse.y = 1 / (Math.abs(direction.y) < LEAST_SLOPE ? LEAST_SLOPE : direction.y);
    inverse.z = 1 / (Math.abs(direction.z) < LEAST_SLOPE ? LEAST_SLOPE : direction.z);
    nearSide[0] = inverse.x < 0 ? 3 : 0;
    nearSide[1] = inverse.y < 0 ? 3 : 0;
    nearSide[2] = inverse.z < 0 ? 3 : 0;
    // A ray that runs along a side of a box must count as inside it.
    const room = (1 - EARLY) * (Math.abs(origin.x) + Math.abs(origin.y) + Math.abs(origin.z)) + LEAST_ROOM;
    far.x = Math.sign(inverse.x) * (half.x + room);
    far.y = Math.sign(inverse.y) * (half.y + room);
    far.z = Math.sign(inverse.z) * (half.z + room);
    add(near, origin, far);
    subtract(far, origin, far);
    const top = BOX * tree.root;
    this.flat = direction.z === 0 && tree.boxes[top + 2] === origin.z && tree.boxes[top + 5] === origin.z;
    this.nodes[0] = tree.root;
    this.entries[0] = 0;
  }

  /** The next item whose box the path may cross, or `DONE`. */
  next(tree: BoxTree, path: Path): number {
    const { boxes, links } = tree;
    const { distance } = path;
    const { nearSide, flat } = this;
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
      if (links[LINKS * node + LEFT] < 0) {
        this.count = count;
        return links[LINKS * node + RIGHT];
      }
      if (count + 2 > nodes.length) {
        nodes = this.nodes = withRoom(nodes, count + 2);
        entries = this.entries = withRoom(entries, count + 2);
      }
      // The child that the ray enters first goes on top. No step branches, as each is as likely as not.
      const base = count;
      for (let side = LEFT; side <= RIGHT; side++) {
        const child = links[LINKS * node + side];
        const at = BOX * child;
        let enter = greater((boxes[at + x] - nearX) * earlyX, (boxes[at + 1 + y] - nearY) * earlyY);
        const leaveX = (boxes[at + 3 - x] - farX) * perX;
        const leaveY = (boxes[at + 4 - y] - farY) * perY;
        if (!flat) enter = greater(enter, (boxes[at + 2 + z] - nearZ) * earlyZ);
        let hit = +(enter <= leaveX) & +(enter <= leaveY) & +(enter <= distance);
        if (!flat) hit &= +(enter <= (boxes[at + 5 - z] - farZ) * perZ);
        nodes[count] = child;
        entries[count] = enter;
        count += hit;
      }
      const swap = +(count - base === 2) & +(entries[base] < entries[base + 1]);
      const lower = nodes[base];
      const lowerEntry = entries[base];
      nodes[base] = nodes[base + swap];
      entries[base] = entries[base + swap];
      nodes[base + swap] = lower;
      entries[base + swap] = lowerEntry;
    }
    this.count = 0;
    return DONE;
  }
}

/** The greater of two numbers and 0, but for rounding. */
export function greater(a: number, b: number): number {
  const first = 0.25 * (a + Math.abs(a));
  const second = 0.25 * (b + Math.abs(b));
  return first + second + Math.abs(first - second);
}
