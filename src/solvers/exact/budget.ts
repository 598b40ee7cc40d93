/** Work is counted, never timed, so that a run is the same on every machine. A unit is about a hundred operations. */

/** Thrown when a group of bodies cannot be taken exactly through the step. It never leaves the solver. */
export class Trouble {
  readonly reason: string;
  /** Whether finding out was dear, so that the group should wait before it is tried again. */
  readonly costly: boolean;

  constructor(reason: string, costly: boolean) {
    this.reason = reason;
    this.costly = costly;
  }
}

export const OVER_BUDGET = new Trouble('it has more events than the budget of a step allows', true);
export const TOO_LARGE = new Trouble('too many of its contacts bear on each other', true);
export const UNSOLVED = new Trouble('no forces were found that satisfy its contacts and joints', true);
export const OVERLAPPING = new Trouble('it overlaps another body, or a joint of it is out of place', false);
export const UNSUPPORTED = new Trouble('it has a contact or a joint of a kind that has no exact treatment', false);
export const TOO_STIFF = new Trouble('it turns, springs or is damped too fast for the step', false);
export const BESIDE_STEPPED = new Trouble('it meets a body that is time-stepped', false);

export interface Meter {
  work: number;
}

/** What each piece of work counts for. */
export const COST = { event: 5, pair: 1, body: 10, probe: 2, row: 2, sweptRow: 0.3, operation: 0.01 } as const;

/** The work that a group may take in a step. A few bodies are let go on for long: a heavy ball can trap a light one. */
export const allowance = (bodies: number): number => 16e6 / bodies + 4e5 + 400 * bodies;

/** The work that the impacts of one moment may take. */
export const MOST_IMPACT_WORK = 5e5;
/** The most contacts in a cluster. */
export const MOST_CONTACTS = 4096;
/** The most rows in one dense matrix. */
export const MOST_ROWS = 768;
/** The most steps that a group waits before it is tried again. */
export const LONGEST_WAIT = 32;
