import { countBits } from '../../../math/bits.ts';
import type { int } from '../../../math/int.ts';
import { withRoom } from '../../../math/int-list.ts';
import { NONE } from '../../../state/table.ts';
import type { BlockMatrix } from './block-matrix.ts';

/**
 * Orders the nodes of a graph for elimination, always taking one with the fewest neighbours (Tinney and Walker, 1967).
 * A tree then fills in nothing, and takes linear time.
 */
export class MinimumDegree {
  /** By node: its place in the order. */
  rank: Int32Array = new Int32Array(0);
  private count: int = 0;
  /** For each node, so many words with a bit for each neighbour. */
  private words: int = 0;
  private neighbours: Int32Array = new Int32Array(0);
  private degree: Int32Array = new Int32Array(0);

  reset(count: int): void {
    this.count = count;
    this.words = (count + 31) >> 5;
    this.neighbours = withRoom(this.neighbours, count * this.words).fill(0, 0, count * this.words);
    this.rank = withRoom(this.rank, count).fill(NONE, 0, count);
    this.degree = withRoom(this.degree, count);
  }

  join(a: int, b: int): void {
    this.neighbours[a * this.words + (b >> 5)] |= 1 << b;
    this.neighbours[b * this.words + (a >> 5)] |= 1 << a;
  }

  /** Sets `rank`, and gives the matrix the blocks that its factor will need. */
  order(matrix: BlockMatrix): void {
    const { count, rank } = this;
    const { below, starts } = matrix;
    matrix.size = count;
    below.count = starts.count = matrix.products = 0;
    for (let node = 0; node < count; node++) this.countNeighbours(node);
    for (let place = 0; place < count; place++) {
      const node = this.leastJoined();
      rank[node] = place;
      starts.push(below.count);
      this.eliminate(node, matrix);
    }
    starts.push(below.count);
    for (let column = 0; column < count; column++) {
      for (let k = starts.items[column]; k < starts.items[column + 1]; k++) {
        const row = rank[below.items[k]];
        let at = k;
        for (; at > starts.items[column] && below.items[at - 1] > row; at--) below.items[at] = below.items[at - 1];
        below.items[at] = row;
      }
    }
  }

  private countNeighbours(node: int): void {
    let degree: int = 0;
    for (let word = node * this.words; word < (node + 1) * this.words; word++)
      degree += countBits(this.neighbours[word]);
    this.degree[node] = degree;
  }

  private leastJoined(): int {
    const { degree, rank } = this;
    let best = NONE;
    for (let node = this.count - 1; node >= 0; node--) {
      if (rank[node] !== NONE || (best !== NONE && degree[node] >= degree[best])) continue;
      best = node;
      if (degree[node] <= 1) break;
    }
    return best;
  }

  /** Joins a node's neighbours to each other, and lists them as its column. */
  private eliminate(node: int, matrix: BlockMatrix): void {
    const { words, neighbours } = this;
    matrix.products += ((this.degree[node] + 1) * (this.degree[node] + 2)) >> 1;
    for (let word = 0; word < words; word++) {
      for (let bits = neighbours[node * words + word]; bits !== 0; bits &= bits - 1) {
        const other = 32 * word + countBits(~bits & (bits - 1));
        matrix.below.push(other);
        for (let k = 0; k < words; k++) neighbours[other * words + k] |= neighbours[node * words + k];
        neighbours[other * words + (other >> 5)] &= ~(1 << other);
        neighbours[other * words + (node >> 5)] &= ~(1 << node);
        this.countNeighbours(other);
      }
    }
  }
}
