/**
 * Finds code that repeats earlier code but for its variables and numbers: Brenda Baker's parameterised matches, taken
 * greedily as a compressor takes them.
 */

/** A variable, by a number of its own, or some other piece of text. */
export type Token = number | string;

export interface Repeat {
  readonly earlier: number;
  readonly later: number;
  readonly length: number;
}

/** In tokens: about what gzip can look back over, and the shortest repeat that is worth its constraints on the names. */
const [WINDOW, SHORTEST] = [14000, 30];
/** Candidates are looked up by so many tokens, and only the latest are tried. */
const [KEY_LENGTH, MOST_CANDIDATES] = [12, 200];

const NONE = { earlier: 0, later: 0, length: 0, score: SHORTEST };

export function findRepeats(tokens: readonly Token[]): Repeat[] {
  const shapes = tokens.map((token) => (typeof token === 'number' ? '$' : token.replace(/^\d+$/, '0')));
  const seen = new Map<Token, number>();
  const sinceLast = tokens.map((token, at) => {
    const distance = typeof token === 'number' ? at - (seen.get(token) ?? -Infinity) : 0;
    seen.set(token, at);
    return distance;
  });

  /** A variable that comes again within the repeat must do so in both. Variables that are the same count double. */
  function extend(earlier: number, later: number): Repeat & { score: number } {
    let [length, score] = [0, 0];
    for (; shapes[earlier + length] === shapes[later + length]; length++) {
      const [a, b] = [earlier + length, later + length];
      if (sinceLast[a] !== sinceLast[b] && Math.min(sinceLast[a], sinceLast[b]) <= length) break;
      score += sinceLast[a] > 0 && tokens[a] === tokens[b] ? 2 : 1;
    }
    return { earlier, later, length, score };
  }

  const places = new Map<string, number[]>();
  const repeats: Repeat[] = [];
  for (let at = 0, covered = 0; at < tokens.length; at++) {
    const key = shapes.slice(at, at + KEY_LENGTH).join('');
    const candidates = places.get(key) ?? [];
    if (at >= covered) {
      const near = candidates.slice(-MOST_CANDIDATES).filter((earlier) => at - earlier < WINDOW);
      const best = near.map((earlier) => extend(earlier, at)).reduce((a, b) => (b.score >= a.score ? b : a), NONE);
      if (best !== NONE) repeats.push(best);
      covered = at + best.length;
    }
    candidates.push(at);
    places.set(key, candidates);
  }
  return repeats;
}
