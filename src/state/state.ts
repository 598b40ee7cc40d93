/** All that a world simulates. The solvers, collision and the edits are functions over this one object. */

import { BoxTree } from '../math/box-tree.ts';
import { IntList } from '../math/int-list.ts';
import { NO_TURN, storeQuat } from '../math/quat.ts';
import { REAL_ZERO } from '../math/real.ts';
import { toVec, type Vec } from '../math/vec.ts';
import { type Bodies, bodyColumns } from './bodies.ts';
import { type Characters, characterColumns } from './characters.ts';
import { type ContactLayout, type Contacts, contactColumns, contactLayout } from './contacts.ts';
import type { RecordedEvent } from './events.ts';
import type { Fields } from './fields.ts';
import { type Joints, jointColumns, type Parts, partColumns } from './joints.ts';
import { Mirror } from './mirror.ts';
import { type Pairs, pairColumns } from './pairs.ts';
import { RowSet } from './row-set.ts';
import { type Shapes, shapeColumns } from './shapes.ts';
import type { Space } from './space.ts';
import type { Settings } from './specs.ts';
import { addRow, createTable, GROUND, NONE, type Rows } from './table.ts';
import { Waypoints } from './waypoints.ts';
import { type Wheels, wheelColumns } from './wheels.ts';

export class State {
  readonly space: Space;
  readonly contactLayout: ContactLayout;
  settings: Settings;
  /** `settings.gravity`, for the hot paths. */
  readonly gravity: Vec;

  /** The clock. During a step it is the time at the step's start. */
  time = REAL_ZERO;
  /** The length of the step under way, or else of the last one. Strides and bounds are for steps this long. */
  dt = REAL_ZERO;
  /** The length of step that the fast solver's stiffness is set for, or 0 before the first. */
  pace = REAL_ZERO;
  nextId = 1;
  impacts = 0;
  fallbacks = 0;
  /** What the fast solver's last step cost, in constraint rows and matrix blocks that it went over. */
  work = 0;
  /** The contact points that touch, over all pairs. */
  touchingPoints = 0;

  readonly bodies: Bodies = createTable(bodyColumns);
  readonly shapes: Shapes = createTable(shapeColumns);
  readonly pairs: Pairs = createTable(pairColumns);
  readonly contacts: Contacts;
  readonly joints: Joints = createTable(jointColumns);
  readonly parts: Parts = createTable(partColumns);
  readonly characters: Characters = createTable(characterColumns);
  readonly wheels: Wheels = createTable(wheelColumns);
  /** Further tables of numbers, by name, in which a solver keeps its work between steps. They are caches. */
  readonly solverTables = new Map<string, Rows>();

  /** Dynamic bodies that do not sleep, and kinematic ones that move. */
  readonly awakeBodies = new RowSet();
  /** Kinematic bodies, awake or not. */
  readonly kinematicBodies = new RowSet();
  /** Pairs with an awake body. */
  readonly awakePairs = new RowSet();
  /** Those of them that are `SENSING`, which are in no other set. */
  readonly awakeSensors = new RowSet();
  /** Pairs whose static friction is more than their sliding friction. */
  readonly stickyPairs = new RowSet();
  /** Pairs that overlap, of bodies whose pieces are caught in each other, or of one that was put in a level. */
  readonly tangledPairs = new RowSet();
  /** Joints with an awake body, and a dynamic one. */
  readonly awakeJoints = new RowSet();
  /** Joints that carried more than they can in this step. They are removed after it. */
  readonly brokenJoints = new RowSet();
  /** Bodies whose velocity, forces or target the user has set since the last step. */
  readonly disturbed = new RowSet();
  /** Bodies whose numbers have grown past use. They are removed before they can meet another. */
  readonly overflowed = new RowSet();

  readonly staticTree = new BoxTree();
  readonly movingTree = new BoxTree(true);
  /** Shapes that no box can hold. */
  readonly planes = new RowSet();
  /** Shapes that are sensors. */
  readonly sensors = new RowSet();
  /** Those of them that are fluids. */
  readonly fluids = new RowSet();
  /** During a step: the bodies that wheels or still water hold up. They may sleep though they touch nothing. */
  readonly borne = new RowSet();
  readonly mirror = new Mirror();
  readonly waypoints = new Waypoints();
  /** Shapes whose bounds were set since pairs were last looked for. It may repeat some, or name removed ones. */
  readonly movedShapes = new IntList();
  /** The heads of the hash chains that find a pair by its shapes. Their count is a power of two. */
  readonly pairIndex = { buckets: new Int32Array(16).fill(NONE) };
  /** For two bodies that `ignore` keeps apart, how often it was called. The key is `ignoredKey`'s. */
  readonly ignored = new Map<string, number>();

  /** The names of the events that have a listener. No others are recorded. */
  readonly heard = new Set<string>();
  readonly events: RecordedEvent[] = [];
  fields: Fields | null = null;
  /** Whether the user lets two bodies touch, by their rows. Asking never throws, and changes no table's rows. */
  pairFilter: ((a: number, b: number) => boolean) | null = null;

  constructor(space: Space, settings: Settings) {
    this.space = space;
    this.settings = settings;
    this.gravity = toVec(settings.gravity);
    this.time = this.pace = 0;
    this.dt = settings.timeStep;
    this.contactLayout = contactLayout(space.dimensions);
    this.contacts = createTable(contactColumns(this.contactLayout));

    const { bodies } = this;
    addRow(bodies);
    storeQuat(bodies.rotation, GROUND, NO_TURN);
    for (const heads of [bodies.firstShape, bodies.firstEnd, bodies.firstJointEnd]) heads[GROUND] = NONE;
  }
}
