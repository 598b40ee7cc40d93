/** The user's pair filters. */
import { boolean, callable } from '../../checks/checks.ts';
import type { Dimension } from '../../checks/dimension.ts';
import { filterOldPairs } from '../../collision/broad-phase/pair-table.ts';
import type { Host } from '../link.ts';

type PairFilter<D extends Dimension> = (a: D['body'], b: D['body']) => boolean;

/** Whether a filter of any world is running. The search for pairs has work in hand that all worlds share. */
let asking = false;

export function refuseInPairFilter(method: string): void {
  if (asking) throw new Error(`world.${method} cannot be called from a pair filter, even of another world.`);
}

export class PairFilters<D extends Dimension> {
  /** Whether there may be pairs that no filter has been asked about. */
  stale = false;
  private entries: readonly { readonly filter: PairFilter<D> }[] = [];
  private readonly core: Host<D>;

  constructor(core: Host<D>) {
    this.core = core;
  }

  add(filter: PairFilter<D>): () => void {
    const entry = { filter: callable(filter, 'filter') };
    this.core.edit(() => {
      this.entries = [...this.entries, entry];
      this.stale = true;
    });
    return () =>
      this.core.edit(() => {
        this.entries = this.entries.filter((other) => other !== entry);
      });
  }

  /** At the start of a step, once changes are being put off until its end. */
  prepare(): void {
    const { state } = this.core;
    state.pairFilter = this.entries.length > 0 ? this.allows : null;
    if (this.stale && state.pairFilter) filterOldPairs(state);
    this.stale = false;
  }

  /** A filter that throws, or returns what is no boolean, lets the bodies touch; the step throws its error at the end. */
  private readonly allows = (first: number, second: number): boolean => {
    const { core } = this;
    const [a, b] = [first, second].map((row) => core.bodies.linkAt(row)).sort((x, y) => x.id - y.id);
    asking = true;
    const allowed = this.entries.every(({ filter }) => {
      try {
        return boolean(filter(a.handle, b.handle), "A pair filter's result");
      } catch (error) {
        core.fail(error);
        return true;
      }
    });
    asking = false;
    return allowed;
  };
}
