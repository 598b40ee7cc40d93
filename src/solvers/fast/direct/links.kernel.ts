/**
 * How a body moves through a substep: by the midpoint rule of Simo and Wong (1991). It turns by the Cayley transform of
 * its mean spin ω, so any vector r that is fixed in it changes by exactly h·ω × (the mean of r). Impulses that act at
 * those mean arms then keep both its energy and its angular momentum, to rounding.
 */
import { add, div, inverse, max, mul, neg, sub, sum } from '../../../lanes/arithmetic.ts';
import type { Lane } from '../../../lanes/graph.ts';
import type { Leaf } from '../../../lanes/scalar.ts';
import {
  axesOf,
  combination,
  cross,
  dot,
  ENTRIES,
  type Lanes,
  length,
  minus,
  negated,
  normalized,
  plus,
  plusScaled,
  product,
  rotated,
  scaled,
  transformed,
  turnedTensor,
  ZERO,
} from '../../../lanes/vectors.ts';
import { liveComponents, MOTION } from '../../../math/layout.ts';
import type { Scope } from '../../../state/places.kernel.ts';
import { finishBody } from '../bodies/body-transfer.kernel.ts';
import { angularOf, linearOf } from '../memory/wide.kernel.ts';
import { motionOf } from '../memory/work.kernel.ts';
import { blockAt, frameOf, type Link, linkAt } from './places.kernel.ts';

const ON_LINK = 'system: System, links: Links, link: number';
const STILL = [...ZERO, ...ZERO];
/** Times its inertia: what a body has about an axis that is locked. */
const LOCKED = 1e30;

const inFrame = (vector: Lanes, frame: readonly Lanes[]): Lanes => frame.map((axis) => dot(axis, vector));
const unlockedOf = (link: Link, motion: Lanes): Lanes => [
  ...linearOf(motion),
  ...link.unlocked.get().map((free, k) => mul(free, motion[3 + k])),
];

/** Damping over a piece. The midpoint rule would reverse a velocity that dies within it, so there the end counts for more. */
interface Decay {
  /** The change of velocity over the piece, for a unit change of its mean. */
  readonly reach: Lane;
  /** Half the piece times the damping, and the body's inertia as the solver feels it, both as shares of its own. */
  readonly drag: Lane;
  readonly inertia: Lane;
}

function decaysOf(scope: Scope, link: Link): Decay[] {
  return [link.linearDamping, link.angularDamping].map((damping) => {
    const x = mul(damping.value, scope.number('system.piece').value);
    const reach = div(max(x, 2), sub(max(x, 2), 1));
    return { reach, drag: mul(x, 0.5), inertia: mul(add(reach, x), 0.5) };
  });
}

/** The momentum of a motion, at the pose that the rows are built for. */
function momentumOf(scope: Scope, link: Link, motion: Lanes): Lanes {
  const [frame, [linear, angular]] = [frameOf(scope, link), decaysOf(scope, link)];
  const spin = combination(frame, transformed(link.inertia.get(), inFrame(angularOf(motion), frame)));
  return [...scaled(linearOf(motion), mul(link.mass.value, linear.inertia)), ...scaled(spin, angular.inertia)];
}

const loadLink: Leaf<Scope> = {
  parameters: 'links: Links, link: number, bodies: Bodies, body: number',
  body(scope) {
    const [link, body] = [linkAt(scope, 'link'), scope.body('body')];
    link.inertia.set(body.inertia.get());
    link.center.set(body.center.get());
    link.place.set(body.center.get());
    link.rotation.set(body.rotation.get());
    link.frame.set(axesOf(body.rotation.get()).flat());
    for (const place of [link.velocity, link.mean, link.trial]) place.set(motionOf(scope, 'body'));
    link.moved.set(STILL);
    link.trend.set(STILL);
  },
};

const loadLinkForce: Leaf<Scope> = {
  parameters: 'links: Links, link: number, bodies: Bodies, body: number, gravity: XYZ, force: XYZ',
  body(scope) {
    const body = scope.body('body');
    const steady = plusScaled(body.acceleration.get(), scope.object('gravity').get(), body.gravityScale.value);
    const force = plusScaled(plus(body.force.get(), scope.object('force').get()), steady, body.mass.value);
    linkAt(scope, 'link').load.set([...force, ...body.torque.get()]);
  },
};

/** Places a body halfway through the piece at its trial velocity, and finds the impulse that this velocity still lacks. */
const placeMidway: Leaf<Scope> = {
  parameters: ON_LINK,
  body(scope) {
    const [link, half] = [linkAt(scope, 'link'), scope.number('system.lead').value];
    const [trial, start, inertia] = [link.trial.get(), link.velocity.get(), link.inertia.get()];
    const [turn, axes] = [scaled(angularOf(trial), half), axesOf(link.rotation.get())];
    const share = div(1, add(1, dot(turn, turn)));
    const frame = axes.map((axis) => plusScaled(axis, cross(turn, plus(axis, cross(turn, axis))), share));
    link.frame.set(frame.flat());
    link.place.set(plusScaled(link.center.get(), linearOf(trial), half));

    const [linear, angular] = decaysOf(scope, link);
    const gained = (now: Lanes, before: Lanes, { reach, drag }: Decay): Lanes =>
      plusScaled(scaled(minus(now, before), mul(reach, 0.5)), now, drag);
    const spin = inFrame(angularOf(trial), axes);
    const turning = transformed(inertia, gained(spin, inFrame(angularOf(start), axes), angular));
    const needed = [
      ...scaled(gained(linearOf(trial), linearOf(start), linear), link.mass.value),
      ...combination(frame, plusScaled(turning, cross(spin, transformed(inertia, spin)), half)),
    ];
    link.change.set(minus(scaled(link.load.get(), half), needed));
  },
};

/**
 * Takes a body through the piece, with its trial velocity as the mean. Its turn carries some of its spin onto a locked axis.
 * That is taken from the trial alone, so that the end's solve stops it by an impulse about that axis, which does no work.
 */
const advanceLink: Leaf<Scope> = {
  parameters: ON_LINK,
  body(scope) {
    const [link, piece] = [linkAt(scope, 'link'), scope.number('system.piece').value];
    const [mean, start, [linear, angular]] = [link.trial.get(), link.velocity.get(), decaysOf(scope, link)];
    const turn = normalized([...scaled(angularOf(mean), mul(piece, 0.5)), 1]);
    const rotation = normalized(product(turn, link.rotation.get()));
    const center = plusScaled(link.center.get(), linearOf(mean), piece);
    const velocity = [
      ...plusScaled(linearOf(start), linearOf(minus(mean, start)), linear.reach),
      ...rotated(plusScaled(angularOf(start), angularOf(minus(mean, start)), angular.reach), turn),
    ];
    link.moved.set(plusScaled(link.moved.get(), mean, piece));
    link.mean.set(mean);
    link.velocity.set(velocity);
    link.trial.set(unlockedOf(link, velocity));
    link.center.set(center);
    link.place.set(center);
    link.rotation.set(rotation);
    link.frame.set(axesOf(rotation).flat());
  },
};

const balanceLink: Leaf<Scope> = {
  parameters: ON_LINK,
  body(scope) {
    const link = linkAt(scope, 'link');
    const trial = link.trial.get();
    const shake = transformed(link.tautness.get(), angularOf(minus(trial, link.mean.get())));
    link.change.set(negated(plus(momentumOf(scope, link, minus(trial, link.velocity.get())), [...ZERO, ...shake])));
  },
};

/** After `balanceLink`: adds to the system's `error` the energy that the added inertia gives a body. */
const weighShake: Leaf<Scope> = {
  parameters: ON_LINK,
  body(scope) {
    const link = linkAt(scope, 'link');
    const [trial, velocity, error] = [link.trial.get(), link.velocity.get(), scope.number('system.error')];
    const own = dot(plus(trial, velocity), momentumOf(scope, link, minus(trial, velocity)));
    error.value = sum([error.value, dot(trial, link.change.get()), mul(own, 0.5)]);
  },
};

/**
 * Pulled by its joints with a stress S, a body that turns is turned back with a stiffness of tr S − S (Tournier and others,
 * 2015). That may be indefinite. In its place stands tr S·(1 − S²/tr S²), which is the same for a pull along a line or in a plane.
 */
function tautnessOf(scope: Scope, stress: Lanes): Lanes {
  const tension = mul(max(sum(stress.slice(0, 3)), 0), scope.number('system.piece').value);
  if (scope.dimensions === 2) return [0, 0, mul(tension, 0.5), 0, 0, 0];
  const [xx, yy, zz, xy, xz, yz] = stress;
  const rows = [
    [xx, xy, xz],
    [xy, yy, yz],
    [xz, yz, zz],
  ];
  const squared = ENTRIES.map(([i, j]) => dot(rows[i], rows[j]));
  const unit = inverse(sum(squared.slice(0, 3)));
  return squared.map((entry, k) => mul(mul(tension, 0.5), k < 3 ? sub(1, mul(entry, unit)) : neg(mul(entry, unit))));
}

/** Starts a body's block of the matrix. */
const weighLink: Leaf<Scope> = {
  parameters: `${ON_LINK}, entries: Float64Array`,
  body(scope) {
    const [link, block] = [linkAt(scope, 'link'), blockAt(scope, 'link')];
    const [[linear, angular], whole] = [decaysOf(scope, link), tautnessOf(scope, link.stress.get())];
    const own = turnedTensor(link.inertia.get(), frameOf(scope, link));
    const [added, had] = [whole, own].map((tensor) => sum(tensor.slice(scope.dimensions === 2 ? 2 : 0, 3)));
    const tautness = scaled(whole, mul(added, inverse(add(added, mul(had, scope.number('system.sparing').value)))));
    const inertia = plusScaled(tautness, own, angular.inertia);
    const live = liveComponents(MOTION, scope.dimensions);
    link.tautness.set(tautness);
    for (let k = 0; k < scope.dimensions; k++) block.set(k, k, mul(link.mass.value, linear.inertia));
    ENTRIES.forEach(([i, j], k) => {
      if (!live.includes(3 + i)) return;
      const lock = i === j ? mul(mul(sub(1, link.unlocked.get()[i]), LOCKED), link.mass.value) : 0;
      block.set(live.indexOf(3 + j), live.indexOf(3 + i), add(inertia[k], lock));
    });
  },
};

/** Adds the correction to the trial velocity, and the energies of both to the system's. */
const correctLink: Leaf<Scope> = {
  parameters: ON_LINK,
  body(scope) {
    const link = linkAt(scope, 'link');
    const correction = unlockedOf(link, link.change.get());
    const trial = plus(link.trial.get(), correction);
    link.trial.set(trial);
    for (const [name, motion] of [
      ['system.energy', trial],
      ['system.error', correction],
    ] as const) {
      const spin = inFrame(angularOf(motion), frameOf(scope, link));
      const linear = mul(link.mass.value, dot(linearOf(motion), linearOf(motion)));
      scope.number(name).value = sum([
        scope.number(name).value,
        linear,
        dot(spin, transformed(link.inertia.get(), spin)),
      ]);
    }
  },
};

const storeLink: Leaf<Scope> = {
  parameters: 'work: Work, links: Links, link: number, bodies: Bodies, body: number',
  body(scope) {
    const link = linkAt(scope, 'link');
    const change = minus(link.velocity.get(), motionOf(scope, 'body'));
    finishBody(scope, 'body', link.moved.get(), link.rotation.get(), change);
  },
};

/** Adds what a projection did to a body to the step that it has taken. */
const storeProjection: Leaf<Scope> = {
  parameters: 'links: Links, link: number, bodies: Bodies, body: number',
  body(scope) {
    const [link, body] = [linkAt(scope, 'link'), scope.body('body')];
    const moved = link.moved.get();
    const swept = mul(length(angularOf(moved)), body.reach.value);
    const way = add(length(linearOf(moved)), swept);
    body.center.set(link.center.get());
    body.rotation.set(link.rotation.get());
    body.strayed.set(plus(body.strayed.get(), moved));
    body.turned.value = add(body.turned.value, swept);
    for (const total of [body.odometer, body.horizon, body.offCourse]) total.value = add(total.value, way);
  },
};

export const linkLeaves = {
  loadLink,
  loadLinkForce,
  placeMidway,
  advanceLink,
  balanceLink,
  weighShake,
  weighLink,
  correctLink,
  storeLink,
  storeProjection,
};
