// Compares engines on one scene, when some of them ran only its first steps.
import { mean, median, sum } from './statistics.ts';

/** Milliseconds, by round and then by step. */
export type Rounds = number[][];

export function isComplete(rounds: Rounds, steps: number): boolean {
  return rounds.length > 0 && rounds.every((round) => round.length === steps);
}

export function meanStep(rounds: Rounds): number {
  return median(rounds.map(mean));
}

/** The median ratio of `a`'s time to `b`'s, over the rounds and steps that both ran. */
export function ratio(a: Rounds, b: Rounds): number {
  const ratios = a.slice(0, b.length).map((round, index) => {
    const steps = Math.min(round.length, b[index].length);
    return sum(round.slice(0, steps)) / sum(b[index].slice(0, steps));
  });
  return median(ratios);
}

/** A run that was cut short is never the fastest: a scene's first steps are often its lightest. */
export function fastest<Entry extends { rounds: Rounds }>(entries: Entry[], steps: number): Entry | undefined {
  const complete = entries.filter(({ rounds }) => isComplete(rounds, steps));
  return complete.toSorted((a, b) => ratio(a.rounds, b.rounds) - 1)[0];
}
