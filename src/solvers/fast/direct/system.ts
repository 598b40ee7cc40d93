/** One island as the direct solver holds it. */

import type { Leaves } from '../../../generated/leaves.ts';
import type { int } from '../../../math/int.ts';
import { IntList } from '../../../math/int-list.ts';
import { REAL_ZERO } from '../../../math/real.ts';
import type { Space } from '../../../state/space.ts';
import { createTable } from '../../../state/table.ts';
import type { ContactEvents } from '../contacts/contact-events.ts';
import { HEAP } from '../islands/effort.ts';
import { BlockMatrix } from './block-matrix.ts';
import { MinimumDegree } from './minimum-degree.ts';
import { type Links, linkColumns, type Rollers, type Rows, rollerColumns, rowColumns } from './tables.ts';

export class System {
  readonly leaves: Leaves;
  readonly dimensions: int;
  /** The first `dynamic` of them move, and are in the order of elimination. */
  readonly links: Links = createTable(linkColumns);
  dynamic: int = 0;
  /** First come the holds, then the joints' other rows, then the contacts'. A few rows past the count are scratch. */
  readonly rows: Rows = createTable(rowColumns);
  firstBoundedRow: int = 0;
  firstContactRow: int = 0;
  /** No row from this one on turns with its bodies. */
  firstFixedRow: int = 0;
  readonly rollers: Rollers = createTable(rollerColumns);
  /** Whether one of those is on a shape that rolls, and is not only carried. */
  rolls = false;
  /** Whether it is loaded only to have its joints closed. It then has only holds, and contacts without friction. */
  projects = false;
  readonly joints = new IntList();
  /** The rows of rods and ropes, which can turn while their bodies do not. */
  readonly distances = new IntList();
  /** The rows that have tails. */
  readonly heads = new IntList();
  readonly matrix: BlockMatrix;
  readonly ordering = new MinimumDegree();
  readonly contactEvents: ContactEvents;

  mass = REAL_ZERO;
  /** The share of that mass by which errors are weighed, lest those of its lightest body be lost beside a far heavier one. */
  evenness = REAL_ZERO;
  /** Of its smallest body. */
  size = REAL_ZERO;
  /** The greatest force that a motor has. */
  strength = REAL_ZERO;
  /** The most speed with which an error is undone, and the most force if it is gross. */
  pushOut = REAL_ZERO;
  restoring = REAL_ZERO;
  /** The root of the greatest ratio between two moments of inertia of one body. */
  slenderness = REAL_ZERO;

  /** Since the step began. */
  time = REAL_ZERO;
  /** The length of a whole substep, and of the piece of one that is being taken. */
  substep = REAL_ZERO;
  piece = REAL_ZERO;
  /** How far into the piece the rows are built for. */
  lead = REAL_ZERO;
  /** How far its bodies have turned since the matrix was factored, times `slenderness`. */
  staleness = REAL_ZERO;
  /** 1 if the matrix spares the swings that a piece can follow, as `shakes.ts` has it; else 0. */
  sparing = REAL_ZERO;
  /** Of the body or rod that turns fastest. */
  spin = REAL_ZERO;
  /** Whether no row changed sides in the last solve. */
  smooth = true;
  /** What the interior-point method next aims at, for each row's slack times its multiplier. 0 while it is not in use. */
  product = REAL_ZERO;
  /** The share of the normal impulses that its last round gave. The rest came of holding them above zero, and bears no friction. */
  credit = REAL_ZERO;
  /** The `work` beyond which this substep has no more bounces, and is not taken again in pieces. */
  budget = 0;
  /** Twice the kinetic energy of the trial velocities, of their last correction, and of one too small to matter. */
  energy = REAL_ZERO;
  error = REAL_ZERO;
  tolerance = REAL_ZERO;
  /** The energy that errors are measured against, and what that is at rest. */
  scale = REAL_ZERO;
  leastScale = REAL_ZERO;
  /** The rows and blocks that it has gone over. */
  work = 0;

  constructor(space: Space, contactEvents: ContactEvents) {
    this.contactEvents = contactEvents;
    this.leaves = space.leaves;
    this.dimensions = space.dimensions;
    this.matrix = new BlockMatrix(space.leaves, space.dimensions === 2 ? 3 : 6);
  }
}

/** With joints, it takes more bodies than this to make a heap. */
const MOST_JOINED = 8;

/** Whether it has so many bodies that gaps close in every step, and no one of them decides the outcome. */
export const isHeap = ({ dynamic, firstContactRow }: System): boolean =>
  dynamic > (firstContactRow > 0 ? MOST_JOINED : HEAP);

/** Whether it has no joints and has run out of work, so that iteration had better take it. */
export const isBaffled = ({ firstContactRow, work, budget }: System): boolean => firstContactRow === 0 && work > budget;

/** Whether it has contacts, whose friction and landings take energy. Loose bodies that roll may lose none. */
export const isDamped = ({ rows, firstContactRow, rolls }: System): boolean =>
  firstContactRow < rows.count && (firstContactRow > 0 || !rolls);
