/**
 * Joins hulls, those whose joint hull fits best first. They start apart, and stay so, or else their mass would count
 * twice: a joint hull that would run into another has to take that one in too.
 */
import type { Field } from './field.ts';
import { samplesIn, shareIn } from './overlap.ts';
import { AXES, type Point } from './soup.ts';
import { type Wrap, wrap } from './wrap.ts';

interface Group {
  readonly members: Wrap[];
  /** A guess, until the joint hull has been made. */
  cost: number;
  joined?: Wrap;
}

/** How many lines from one hull to the other a guess looks along. */
const LINES = 12;
/** The share of a joint hull's volume that may lie in others. */
const MOST_OVERLAP = 0.03;

function pairOf(a: Wrap, b: Wrap, field: Field): Group {
  const pick = ({ points }: Wrap, i: number): Point => points[i % points.length];
  let cost = 0;
  for (let i = 0; i < LINES; i++) {
    const [from, to] = [pick(a, 5 * i), pick(b, 7 * i + 1)];
    cost = Math.max(cost, field.distanceAt(AXES.map((k) => (from[k] + to[k]) / 2)));
  }
  return { members: [a, b], cost };
}

function join(group: Group, field: Field): void {
  const { members } = group;
  const joined = wrap(
    members.flatMap(({ points }) => points),
    field,
  );
  const filled = members.reduce((sum, { volume }) => sum + volume, 0);
  group.joined = joined;
  // Errors come in whole voxels. Of two that are equal, the one that adds less is better.
  group.cost = joined.error + 0.1 * field.size * Math.abs(1 - filled / joined.volume);
}

/** The hulls that are most in the way of a joint hull, as many as leave little of it in the rest. */
function obstaclesTo(joined: Wrap, members: readonly Wrap[], left: ReadonlyMap<Wrap, Point[]>): Wrap[] {
  const shareOf = shareIn(joined);
  let room = MOST_OVERLAP * joined.volume;
  return [...left]
    .map(([hull, samples]) => ({ hull, volume: members.includes(hull) ? 0 : hull.volume * shareOf(samples) }))
    .sort((a, b) => a.volume - b.volume)
    .flatMap(({ hull, volume }) => {
      room -= volume;
      return room < 0 ? hull : [];
    });
}

export function merge(hulls: readonly Wrap[], field: Field, tolerance: number, most: number): Wrap[] {
  const left = new Map(hulls.map((hull) => [hull, samplesIn(hull)]));
  let groups = hulls.flatMap((a, i) => hulls.slice(0, i).map((b) => pairOf(a, b, field)));
  while (groups.length > 0) {
    const best = groups.reduce((least, group) => (group.cost < least.cost ? group : least));
    const { members, joined } = best;
    if (left.size <= most && (joined?.error ?? best.cost) > tolerance) break;
    const obstacles = joined ? obstaclesTo(joined, members, left) : [];
    if (!joined || obstacles.length > 0) {
      members.push(...obstacles);
      const isSame = (other: Group): boolean =>
        other !== best && other.members.length === members.length && other.members.every((it) => members.includes(it));
      if (joined && groups.some(isSame)) groups.splice(groups.indexOf(best), 1);
      else join(best, field);
      continue;
    }
    for (const member of members) left.delete(member);
    groups = groups.filter((group) => group.members.every((member) => left.has(member)));
    for (const other of left.keys()) groups.push(pairOf(other, joined, field));
    left.set(joined, samplesIn(joined));
  }
  return [...left.keys()];
}
