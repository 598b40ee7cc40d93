/** Decides which islands get the direct solver. `plain` is the contacts' ω² at the world's own substeps. */
import { CHAIN_STRAIN, MEAN_STRAIN, UNEVEN, WORST_STRAIN } from '../../state/tolerances.ts';
import { ALL_DIRECT, EASING, ITERATED, JOINTS_DIRECT, MULTIPLES, methodOf } from './effort.ts';
import type { Island } from './islands.ts';

/** What the direct solver costs, as a multiple of the substeps. Those also follow a swing more closely than it does. */
const DIRECT_COST = 6;
/** A chain whose masses differ by more stretches before substeps are added, and would gain energy from them. */
const EVEN = 3;
/** A chain that has just become taut gets this level. */
const TAUT_LEVEL = MULTIPLES.findIndex(
  (multiple) => multiple * multiple * CHAIN_STRAIN >= MEAN_STRAIN * EASING * EASING,
);

/** The direct solver takes any island of so many constraints, and larger ones that are nearly trees. */
const FEW_CONSTRAINTS = 32;
const MOST_IN_A_TREE = 400;
const MOST_LOOPS = 3;
const MOST_AT_A_BODY = 8;
/** So few bodies between two holds are a mechanism, such as a crank and slider, rather than a bridge. */
const MOST_IN_A_LINKAGE = 3;

const isChain = ({ joints, jointed, busiest }: Island): boolean =>
  joints > 1 &&
  (joints <= FEW_CONSTRAINTS ||
    (joints <= MOST_IN_A_TREE && joints < jointed + MOST_LOOPS && busiest <= MOST_AT_A_BODY));

/**
 * If it is a taut chain: the multiple of the substeps at which it would give by `CHAIN_STRAIN`. Else 0. No multiple will
 * do for one that spans a gap: the straighter substeps pulled it, the tauter it would be, and each would fling it upwards.
 */
export function multipleForChain(island: Island, plain: number): number {
  if (!island.hangs || !isChain(island)) return 0;
  if (island.spans && island.jointed > MOST_IN_A_LINKAGE) return Number.POSITIVE_INFINITY;
  const strain = island.jointSqueezes / (island.joints * plain);
  const wasTaut = island.effort >= TAUT_LEVEL;
  return strain > (wasTaut ? EASING * EASING : 1) * MEAN_STRAIN ? Math.sqrt(strain / CHAIN_STRAIN) : 0;
}

/** Iteration is slow where light bodies carry heavy ones, where a joint has a long lever, and along a very taut chain. */
export function chooseMethod(island: Island, plain: number, forChain: number): number {
  const { bodies, constraints, joints } = island;
  const easing = methodOf(island.effort) === ITERATED ? 1 : EASING;
  const small = constraints <= FEW_CONSTRAINTS;
  const sparse = island.busiest <= MOST_AT_A_BODY;
  const treelike = constraints <= MOST_IN_A_TREE && constraints < bodies + MOST_LOOPS && sparse;
  const massRatio = island.heaviest / island.lightest;
  const squeeze = island.spans ? island.worstContactSqueeze : island.worstSqueeze;
  const crushing = massRatio > UNEVEN && squeeze > easing * easing * plain * WORST_STRAIN;
  const dear = forChain * constraints > (massRatio > EVEN ? 0 : easing * DIRECT_COST * joints);
  if ((small && island.leverage > UNEVEN) || ((small || treelike) && (crushing || (dear && !island.spans))))
    return ALL_DIRECT;
  return dear ? JOINTS_DIRECT : ITERATED;
}
