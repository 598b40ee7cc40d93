/** The direct solver's tables, in float64: of an island's bodies, which it calls links, and of its constraint rows. */
import { MOTION, type Quantity, ROTATION, SPIN, TENSOR, VECTOR } from '../../../math/layout.ts';
import { ENDS } from '../../../state/pairs.ts';
import { float64, int32, type Table, uint8 } from '../../../state/table.ts';

/** A body's x, y and z axes. */
const FRAME: Quantity = { width: 9, planar: [0, 1, 3, 4] };
/** A row's factors on the velocities of body A, and then on those of B. */
const JACOBIAN: Quantity = { width: 12, planar: [0, 1, 5, 6, 7, 11] };

export const linkColumns = {
  body: int32('derived'),
  /** 0 unless it is dynamic. */
  mass: float64('derived'),
  inertia: float64('derived', TENSOR),
  /** 1 for each axis of the world that it may turn about, else 0. */
  unlocked: float64('derived', SPIN),
  linearDamping: float64('derived'),
  angularDamping: float64('derived'),
  /** The force and torque from outside. */
  load: float64('derived', MOTION),

  center: float64('derived', VECTOR),
  rotation: float64('derived', ROTATION),
  velocity: float64('derived', MOTION),
  /** The mean velocity of the last substep, and the sum of those times their lengths. */
  mean: float64('derived', MOTION),
  moved: float64('derived', MOTION),
  /** How fast its velocity changed in the last substep. */
  trend: float64('derived', MOTION),

  /** The velocity being solved for, and the pose at which rows are built for it. */
  trial: float64('derived', MOTION),
  place: float64('derived', VECTOR),
  frame: float64('derived', FRAME),
  /** An unbalanced impulse, which the matrix turns into a change of velocity. */
  change: float64('derived', MOTION),
  /** Σ arm ⊗ impulse over its joints, and the inertia that stands for the geometric stiffness of that. */
  stress: float64('derived', TENSOR),
  tautness: float64('derived', TENSOR),
};

export type Links = Table<typeof linkColumns>;

/** What a row does. A hold keeps its gap at zero, and a stop at zero or more. */
export const [HOLD, STOP, DRIVE, ELASTIC, NORMAL, FRICTION, RESISTANCE] = [0, 1, 2, 3, 4, 5, 6];

/** A row's law is impulse = clip(preload − stiffness · speed). Rows of one group are clipped together, to a ball. */
export const rowColumns = {
  role: uint8('derived'),
  /** Its part of a joint, or its pair. */
  source: int32('derived'),
  /** Its place among the rows of that part, or among the points of that contact. */
  index: uint8('derived'),
  /** How many rows its group has. */
  group: uint8('derived'),
  /** By end. */
  link: int32('derived', ENDS),
  /** The row, past the scratch ones, that is the other term of a gear or pulley; else 0. */
  tail: int32('derived'),
  /** What each of those terms measures by itself. */
  term: float64('derived'),
  /** How much slower a geared hinge turns in a piece than its spin says. */
  shortfall: float64('derived'),
  /** Where the matrix joins its two bodies, or `NONE`. */
  block: int32('derived'),
  /** As it is at the trial pose, and as it was when the matrix was factored. */
  jacobian: float64('derived', JACOBIAN),
  factored: float64('derived', JACOBIAN),
  /** The speed that a unit impulse gives, if nothing else holds its bodies. */
  response: float64('derived'),
  /** The length that a unit of its measure stands for, and the stiffness of a spring that counts as rigid. */
  lever: float64('derived'),
  rigidity: float64('derived'),

  /** What it measures, as of the last substep. The gap of a hold or stop is `sense` × (this − `target`). */
  value: float64('derived'),
  sense: float64('derived'),
  /** For a drive and for friction it is a speed. */
  target: float64('derived'),
  /** Friction's bound, for a unit of normal impulse. */
  coefficient: float64('derived'),
  /** For a normal row: its weight among the points that are down. For friction: 0 once a patch or roller has placed it. */
  share: float64('derived'),
  /** In the last piece; and the lesser of that and the one before, which leaves out a blow. */
  force: float64('derived'),
  lasting: float64('derived'),
  /** All the impulse that it has given in this step, and the part of that which was in bounces. */
  total: float64('derived'),
  rebound: float64('derived'),
  /** The most that a kinematic body may drive through it in the step. */
  ration: float64('derived'),
  /** Its speed when the substep began, how fast that was changing, and its mean speed over the substep. */
  startSpeed: float64('derived'),
  acceleration: float64('derived'),
  /** That change in the last piece alone. `acceleration` is the lesser of two such, which leaves out a blow. */
  jolt: float64('derived'),
  meanSpeed: float64('derived'),
  /** 1 for a point of contact that is about to bounce. */
  bouncing: uint8('derived'),

  /** The speed that it aims at, if it aims at one. */
  aim: float64('derived'),
  preload: float64('derived'),
  stiffness: float64('derived'),
  low: float64('derived'),
  high: float64('derived'),
  /** For friction: the bound that it should have, how far off that was a round ago, and the share of that way which it then went. */
  allowed: float64('derived'),
  way: float64('derived'),
  stride: float64('derived'),
  impulse: float64('derived'),
  /** The share of `impulse` that the bodies' velocities already hold. */
  spent: float64('derived'),
  /** For the first row of a distance: the inertia that stands for its geometric stiffness sideways. */
  sway: float64('derived'),

  speed: float64('derived'),
  /** For the first of a group: 1 if it follows its law, and 0 if it is at a bound. */
  holds: uint8('derived'),
  /** The impulse that it would have next. */
  guess: float64('derived'),
  /** What the bodies are to be pushed with. */
  push: float64('derived'),
  /** Its stiffness now, and its share of the direction in which its group slips; and those two as the matrix has them. */
  wanted: float64('derived'),
  heading: float64('derived'),
  weight: float64('derived'),
  slip: float64('derived'),

  /** Its impulse when the solve began. */
  initial: float64('derived'),
  /** In a round of the interior-point method: its impulse before, and its way towards its nearest bound. */
  last: float64('derived'),
  outward: float64('derived'),
  /** For the first of a group: how far it was from that bound, and the speed at which that gives way. */
  slack: float64('derived'),
  multiplier: float64('derived'),
};

export type Rows = Table<typeof rowColumns>;

/** The points of contact that follow a round shape over a face. Each is the lowest of a rim or ball about a `hub`. */
export const rollerColumns = {
  /** The round shape's end of its row. */
  end: int32('derived'),
  /** In the frame of its body. */
  hub: float64('derived', VECTOR),
  axis: float64('derived', VECTOR),
  rim: float64('derived'),
  skin: float64('derived'),
  /** Of the face, in the frame of the other body. */
  normal: float64('derived', VECTOR),
  /** The round shape that a ball goes over, which gives the normal in place of a face; else `NONE`. */
  ground: int32('derived'),
  /** Of the angle from that to the axis, when the piece began. */
  cosine: float64('derived'),
  /** Where it is now, from the centre of its body. */
  arm: float64('derived', VECTOR),
};

export type Rollers = Table<typeof rollerColumns>;
