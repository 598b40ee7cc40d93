/** An island is the dynamic bodies that constraints join. These are the sums by which its effort is chosen. */
import type { int } from '../../../math/int.ts';
import { REAL_ZERO } from '../../../math/real.ts';
import { set, Vec } from '../../../math/vec.ts';
import { NONE } from '../../../state/table.ts';

const SEVERAL = -2;

export class Island {
  /** Its lowest body row. */
  root: int = 0;
  bodies: int = 0;
  /** The last kinematic body that it touches, and the one of its own that the ground or a force holds up. Else `NONE`, or `SEVERAL`. */
  driver: int = 0;
  carrier: int = 0;
  /** The sums of their sizes, reaches and strides. Strides are as seen from the driver, or else the carrier. */
  sizes = REAL_ZERO;
  reaches = REAL_ZERO;
  strides = REAL_ZERO;
  smallest = REAL_ZERO;
  mass = REAL_ZERO;
  lightest = REAL_ZERO;
  heaviest = REAL_ZERO;
  /** The sum of the sizes of the forces on them, but for gravity and constraints. A velocity that is given in each step is one. */
  pushes = REAL_ZERO;
  /** At first the lasting force on them beyond the world's gravity. Then the gravity that it stands under, and the length of that. */
  readonly gravity = new Vec();
  weight = REAL_ZERO;
  /** Of their potential energies in that gravity, for each kilogram. */
  lowest = REAL_ZERO;
  highest = REAL_ZERO;
  /** Its contacts and joints, those of them that are between two of its bodies, and its joints that are not drags. */
  constraints: int = 0;
  inner: int = 0;
  joints: int = 0;
  /** Those of its joints that hold only a distance. */
  rods: int = 0;
  /** Its contacts that draw two of its bodies together. */
  pulls: int = 0;
  /** The sum of `squeeze` over its constraints. */
  squeezes = REAL_ZERO;
  worstSqueeze = REAL_ZERO;
  worstWhip = REAL_ZERO;
  /** The greatest height of a body's centre over a face that it stands on, over the square of its size. */
  topHeaviness = REAL_ZERO;
  /** In radians a second: how fast its course turns, if it is one ball that runs on several pieces. */
  curving = REAL_ZERO;
  /** Whether a force or something that is not dynamic bears on it, whether the latter holds it now, whether it stands, and whether it hangs. */
  grounded = false;
  anchored = false;
  stands = false;
  hangs = false;
  /** At first the greatest that one of its bodies had in the last step. */
  effort: int = 0;
  /** Whether it is one body that balances on a contact, or several that are linked by theirs. */
  balancing = false;
  baffled = false;
  /** Whether it has a joint that only the direct solver knows. */
  intricate = false;
  /** Whether one of its bodies had no constraint when it was last looked at. */
  fresh = false;
  /** Whether its effort is to be chosen again in this step. */
  unplanned = false;

  addCarrier(body: int): void {
    this.grounded = true;
    this.carrier = this.carrier === NONE || this.carrier === body ? body : SEVERAL;
  }

  /** Makes it the island of one body that is yet to be added. */
  reset(root: int): void {
    this.root = root;
    set(this.gravity, 0, 0, 0);
    this.driver = this.carrier = NONE;
    this.bodies = this.constraints = this.inner = this.joints = this.rods = this.pulls = this.effort = 0;
    this.sizes =
      this.reaches =
      this.strides =
      this.mass =
      this.heaviest =
      this.pushes =
      this.squeezes =
      this.worstSqueeze =
      this.worstWhip =
      this.topHeaviness =
      this.curving =
        0;
    this.smallest = this.lightest = this.lowest = Number.POSITIVE_INFINITY;
    this.highest = Number.NEGATIVE_INFINITY;
    this.grounded =
      this.anchored =
      this.stands =
      this.hangs =
      this.balancing =
      this.baffled =
      this.intricate =
      this.fresh =
      this.unplanned =
        false;
  }
}

export class Islands {
  /** The first `count` are in use. The very first stands for each body that is near no other, and has no root. */
  readonly all: Island[] = [];
  count: int = 0;
  /** Whether all are reviewed in this step; whether the world has a field; and whether the exact solver has fallen back. */
  due = false;
  inField = false;
  rigid = false;

  /** Returns its index. */
  open(root: int): int {
    if (this.count === this.all.length) this.all.push(new Island());
    this.all[this.count].reset(root);
    return this.count++;
  }
}

/** Bits of `islandFlagsOf`. */
export const [ANCHORED, RESTLESS] = [1, 2];
