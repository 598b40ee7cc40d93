/** The laws that run a scene again. Each takes the first run, `again(changes, world's options)` and a `Draft` for chance. */
import { add, along, apart, scale, spatial, sub, times, v } from './algebra.ts';
import { Draft, G } from './draft.ts';
import { percent, watch, worst, worstOf } from './watching.ts';

/** The worst miss of the watching laws, under a name for the change that was made. */
function stillHolds(run, change, wanted) {
  const misses = Object.entries(watch(run, wanted)).filter(([law, { ratio }]) => law !== 'sleep' || ratio > 1);
  return worstOf(...misses.map(([law, miss]) => ({ ...miss, text: `${change}: ${law}: ${miss.text}` })));
}

const withBodies = (scene, bodies, joints = []) => ({
  ...scene,
  bodies: [...scene.bodies, ...bodies],
  joints: [...scene.joints, ...joints],
});

/** How far apart two runs' bodies are in a frame, as a share of each one's length and the furthest that it has gone. */
function separation(reference, other) {
  const gone = reference.bodies.map(() => 0);
  return (i, { dynamic, length }, b) => {
    const at = (run) => run.frames[Math.min(i, run.frames.length - 1)][b].centre;
    gone[b] = Math.max(gone[b], apart(at(reference), reference.frames[0][b].centre));
    return dynamic ? apart(at(reference), at(other)) / (length + gone[b]) : 0;
  };
}

/** Two runs agree within 5%, until a start that is off by 0.3% has put the reference off by 1%: from there it is chaotic. */
function agreement(reference, other, rerun, draft, name) {
  const { scene } = reference;
  const off = (value) =>
    typeof value === 'number'
      ? value * (1 + 0.003 * draft.pick(-1, 1))
      : Object.fromEntries(Object.entries(value).map(([axis, part]) => [axis, off(part)]));
  const nudge = (body, b) => {
    if (!reference.bodies[b].dynamic) return body;
    const { velocity, spin } = reference.frames[0][b];
    const kick = draft.vector(0.003 * Math.sqrt(Math.abs(reference.gravity.y) * reference.bodies[b].length));
    const { x, y, z } = add(off(velocity), kick);
    const motion = reference.flat
      ? { velocity: { x, y }, angularVelocity: off(spin.z) }
      : { velocity: { x, y, z }, angularVelocity: off(spin) };
    return { ...body, ...motion, gravityScale: off(1) };
  };
  let horizon = reference.frames.length;
  for (let attempt = 0; attempt < 2; attempt++) {
    const strays = separation(reference, rerun({ ...scene, bodies: scene.bodies.map(nudge) }));
    const first = reference.frames.findIndex((_, i) => reference.bodies.some((body, b) => strays(i, body, b) > 0.01));
    if (first >= 0) horizon = Math.min(horizon, first);
  }
  const calm = { ...reference, frames: reference.frames.slice(0, horizon) };
  return worst(
    calm,
    calm.bodies,
    0.05,
    separation(reference, other),
    (share, b) => `body ${b} is ${percent(share)} from ${name}`,
  );
}

const peakWork = ({ work }) => Math.max(...work);
const costRatio = (a, b) => Math.max(a / b, b / a);

export const COMPARING = {
  /** The laws hold with more substeps. */
  substeps(_, again, draft) {
    const substeps = draft.pick(5, 8, 16, 32);
    return stillHolds(again({}, { substeps }), `${substeps} substeps`);
  },

  /** And with other time steps. */
  steps(_, again, draft) {
    const rate = draft.pick(30, 50, 120, 240);
    return stillHolds(again({}, { timeStep: 1 / rate }), `${rate} steps a second`);
  },

  /** And with every body a bullet. */
  bullet({ scene, bodies }, again) {
    const bullets = scene.bodies.map((body, b) => (bodies[b].dynamic ? { ...body, bullet: true } : body));
    return stillHolds(again({ scene: { ...scene, bodies: bullets } }), 'as bullets');
  },

  /** And on a train: with all that was static made kinematic, and everything moving at one more velocity. */
  glides(first, again, draft) {
    const { scene, bodies, flat } = first;
    const bound = ({ a, type }) => a === undefined || type === 'pulley';
    if (scene.vehicles || scene.joints.some(bound) || scene.bodies.some(({ fluid }) => fluid)) return undefined;
    const { length } = bodies.find(({ dynamic }) => dynamic);
    const boost = scale(draft.direction(), Math.sqrt(G * length) * draft.spread(0.3, 10));
    const carried = (body, b) => {
      const { x, y, z } = add(spatial(first.frames[0][b].velocity), boost);
      return { ...body, ...(!bodies[b].moves && { type: 'kinematic' }), velocity: flat ? { x, y } : { x, y, z } };
    };
    const moving = again({
      scene: { ...scene, bodies: scene.bodies.map(carried) },
      seconds: Math.min(first.seconds, 5),
    });
    const frames = moving.frames.map((frame, i) =>
      frame.map(({ origin, centre, velocity, ...rest }) => ({
        ...rest,
        origin: along(origin, boost, -i * moving.dt),
        centre: along(centre, boost, -i * moving.dt),
        velocity: sub(velocity, boost),
      })),
    );
    // What a kinematic body carries stays awake.
    return stillHolds({ ...moving, scene, bodies, frames }, 'on a train', (law) => law !== 'sleep');
  },

  /** Errors shrink as the substep does: with 64 substeps none is greater than with 4, unless it is under half its tolerance. */
  shrinks(first, again) {
    const errors = (law) => ['energy', 'momentum', 'angular', 'gap', 'limits'].includes(law);
    const seconds = Math.min(first.seconds, 3);
    const [coarse, fine] = [4, 64].map((substeps) => watch(again({ seconds }, { substeps }), errors));
    const grown = Object.entries(fine).map(([law, miss]) => ({
      ...miss,
      ratio: miss.ratio / Math.max(coarse[law]?.ratio ?? 0, 0.5),
      text: `64 substeps: ${law}: ${miss.text}; with 4: ${coarse[law]?.text}`,
    }));
    return worstOf(...grown);
  },

  /** Bodies far away change nothing, to the bit, whatever their number. */
  far(first, again, draft) {
    const count = Math.round(draft.spread(1, 1200));
    const crowd = new Draft(first.scene.dimensions);
    // They touch in pairs, and nothing of the scene's, whose planes reach everywhere.
    const fields = { shape: crowd.ball(0.5), velocity: v(0, 1), gravityScale: 0, category: 2 ** 30, mask: 2 ** 30 };
    for (let i = 0; i < count; i++) crowd.body({ ...fields, position: v(5000 + 3 * (i >> 1), 5000 + (i & 1) * 0.999) });
    const scene = withBodies(first.scene, crowd.scene.bodies);
    const crowded = again({ scene, seconds: Math.min(first.seconds, 1) }, {}, first.bodies.length);
    const step = crowded.frames.findIndex(
      (frame, i) => i < first.frames.length && JSON.stringify(frame) !== JSON.stringify(first.frames[i]),
    );
    return { ratio: step < 0 ? 0 : Infinity, time: step * first.dt, text: `differs with ${count} bodies far away` };
  },

  /**
   * One more body changes neither behaviour nor cost by a leap. A body is split into two halves that are welded together,
   * which is the same thing to mechanics; a leap is three times the work.
   */
  split(first, again, draft) {
    const { scene, bodies, frames, flat } = first;
    const b = draft.pick(...times(bodies.length, (i) => i).filter((i) => bodies[i].dynamic));
    const { mass, inertia, localCentre } = bodies[b];
    const own = ({ x, y, z }) => (flat ? { x, y } : { x, y, z });
    const half = {
      ...scene.bodies[b],
      density: null,
      mass: mass / 2,
      inertia: flat ? inertia[8] / 2 : inertia.map((part) => part / 2),
      localCenterOfMass: own(localCentre),
    };
    const ghost = { ...half, shape: [half.shape].flat().map((shape) => ({ ...shape, mask: 0 })) };
    const weld = { type: 'weld', a: b, b: bodies.length, anchor: own(frames[0][b].centre) };
    const split = again({ scene: withBodies({ ...scene, bodies: scene.bodies.with(b, half) }, [ghost], [weld]) });
    const total = ({ work }) =>
      work.slice(0, Math.min(first.work.length, split.work.length)).reduce((a, step) => a + step, 0);
    // A weld is a large share of a scene of a few bodies.
    const cost =
      bodies.filter(({ dynamic }) => dynamic).length >= 4 ? costRatio(total(split), total(first)) : Number.NaN;
    return worstOf(
      stillHolds(split, `body ${b} split`),
      cost > 0
        ? { ratio: cost / 3, time: 0, text: `body ${b} split: work differs ${cost.toPrecision(3)} times` }
        : undefined,
    );
  },

  /** Small scenes agree with the exact solver until they turn chaotic. */
  exact(first, again, draft) {
    if (first.bodies.filter(({ dynamic }) => dynamic).length > 5) return undefined;
    const rerun = (scene) => again({ scene, seconds: Math.min(first.seconds, 2) }, { solver: 'exact', substeps: 4 });
    const reference = rerun(first.scene);
    return reference.fallbacks > 0 ? undefined : agreement(reference, first, rerun, draft, 'the exact solver');
  },

  /** No step costs over ten times the dearest of a like scene: the same family and seed, with one more link or row. */
  work(first, again) {
    if (!first.like || first.work[0] === undefined) return undefined;
    const ratio = costRatio(peakWork(first), peakWork(again(first.like())));
    return ratio > 0
      ? { ratio: ratio / 10, time: 0, text: `the dearest steps differ ${ratio.toPrecision(3)} times` }
      : undefined;
  },
};
