/** The table of wheels. Each vehicle has a run of rows, in creation order. The rest of it is in its chassis's spec. */
import { VECTOR } from '../math/layout.ts';
import { float64, int32, type Table, uint8 } from './table.ts';

/** A wheel rests on at most so many bodies at once. */
export const MOST_BEARERS = 4;
const BEARERS = { width: MOST_BEARERS, planar: [] };

export const wheelColumns = {
  /** The chassis. */
  body: int32('defining'),
  /** What the user has assigned. */
  steer: float64('defining'),
  torque: float64('defining'),
  brake: float64('defining'),
  spin: float64('defining'),
  /** How far it has rolled, within a turn, and how far its hub has risen. */
  angle: float64('defining'),
  compression: float64('defining'),
  /** What the last step added to that. */
  rise: float64('defining'),
  /** The id of the body under it, or 0. */
  ground: int32('defining'),
  /** That ground's. */
  friction: float64('defining'),
  load: float64('defining'),
  /** The speed of its tread over the ground. */
  slip: float64('defining'),
  /** How far its tread is pulled from its rim: forwards in x, and to the right in y. */
  deflection: float64('defining', VECTOR),
  /** The shares of its grip that it used in the last step, in the same directions. */
  usage: float64('defining', VECTOR),
  /** 1 once a step has set its compression. */
  stepped: uint8('defining'),
  /** The ids of the dynamic bodies under it in the last step, or 0, and what each bore along its suspension. */
  bearer: int32('defining', BEARERS),
  borne: float64('defining', BEARERS),
};

export type Wheels = Table<typeof wheelColumns>;
