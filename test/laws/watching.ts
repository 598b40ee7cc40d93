/**
 * The laws that only watch a run. Each gives its worst miss as `{ ratio, time, text }`, where a ratio to the tolerance
 * of over 1 breaks the law, or gives nothing where it does not apply.
 */
import { along, angleOf, apart, compose, DEGREE, dot, invert, norm, sub, sum } from './algebra.ts';
import { energies, jointReadings, kineticEnergy, spinMomentum, stakeOf, totals } from './mechanics.ts';
import { overlapOf, solidPairs } from './solids.ts';

export const percent = (share) => `${(100 * share).toPrecision(3)}%`;
const degrees = (angle) => `${(angle / DEGREE).toPrecision(3)}°`;

/** The greatest of `measure(frame's index, item, item's index)` over a run and a list, against a tolerance. */
export function worst(run, items, tolerance, measure, describe) {
  if (items.length === 0) return undefined;
  let [most, when, which] = [0, 0, 0];
  for (let i = 0; i < run.frames.length; i++) {
    for (let k = 0; k < items.length; k++) {
      const value = measure(i, items[k], k);
      if (value > most || Number.isNaN(value)) [most, when, which] = [Number.isNaN(value) ? Infinity : value, i, k];
    }
  }
  return { ratio: most / tolerance, time: when * run.dt, text: describe(most, which) };
}

export const worstOf = (...misses) =>
  misses.reduce((most, miss) => (miss && (!most || miss.ratio > most.ratio) ? miss : most), undefined);

export const overTime = (run, tolerance, measure, describe) => worst(run, [run], tolerance, measure, describe);

const isDriven = ({ scene }) =>
  scene.joints.some(({ type, motor }) => type === 'drag' || motor?.speed) ||
  scene.bodies.some(({ type, surfaceVelocity }) => type === 'kinematic' || surfaceVelocity);

const isFree = ({ scene, bodies }) =>
  bodies.every(({ dynamic }) => dynamic) &&
  scene.joints.every(({ a }) => a !== undefined) &&
  scene.bodies.every(
    ({ linearDamping, angularDamping, lockRotation }) => !linearDamping && !angularDamping && !lockRotation,
  );

function gain(run, baseline) {
  if (isDriven(run) && run.carrier === undefined) return undefined;
  const [energy, stake] = [energies(run), stakeOf(run)];
  let from = energy[0];
  const rise = (i) => {
    from = baseline(from, energy[i]);
    return (energy[i] - from) / stake;
  };
  return stake > 0
    ? overTime(run, 0.01, rise, (share) => `rises by ${percent(share)} of ${stake.toPrecision(3)} J`)
    : undefined;
}

const beyond = (reading, { min = -Infinity, max = Infinity } = {}) => Math.max(0, min - reading, reading - max);

export const WATCHING = {
  /** No body's numbers overflow. */
  finite: (run) => ({ ratio: run.lost ? Infinity : 0, time: run.frames.length * run.dt, text: 'a body is lost' }),

  /** With nothing that does work, energy never rises above its start by 1% of what is at stake. */
  energy: (run) => gain(run, (start) => start),

  /** Nor does it rise by that much from the least that it has been: what is lost stays lost. */
  regain: (run) => (run.stores ? undefined : gain(run, Math.min)),

  /** What is free keeps its momentum, to a thousandth of what its energy could give it. */
  momentum(run) {
    if (!isFree(run)) return undefined;
    const start = totals(run, run.frames[0]);
    const speed = Math.sqrt((2 * Math.max(stakeOf(run), kineticEnergy(run, run.frames.at(-1)))) / start.mass);
    const drift = (i) =>
      apart(totals(run, run.frames[i]).velocity, along(start.velocity, run.gravity, i * run.dt)) / speed;
    return speed > 0 ? overTime(run, 0.001, drift, (share) => `off by ${percent(share)}`) : undefined;
  },

  /**
   * And its angular momentum within 2% over 10 s. Where the parts' shares cancel, that is of half their sizes' sum; and a
   * body that heads for the centre counts as if it missed by a tenth of its length.
   */
  angular(run) {
    if (!isFree(run)) return undefined;
    const start = totals(run, run.frames[0]);
    const shares = (frame) => {
      const { centre, velocity } = totals(run, frame);
      return sum(run.bodies, (body, b) => {
        const [arm, motion] = [sub(frame[b].centre, centre), sub(frame[b].velocity, velocity)];
        const orbit = Math.sqrt(Math.max(0, dot(arm, arm) * dot(motion, motion) - dot(arm, motion) ** 2));
        return body.mass * Math.max(orbit, 0.1 * body.length * norm(motion)) + norm(spinMomentum(body, frame[b]));
      });
    };
    const size = Math.max(norm(start.angular), shares(run.frames[0]) / 2, shares(run.frames.at(-1)) / 2);
    const drift = (i) =>
      apart(totals(run, run.frames[i]).angular, start.angular) / size / Math.max(1, (i * run.dt) / 10);
    return size > 0 ? overTime(run, 0.02, drift, (share) => `off by ${percent(share)}`) : undefined;
  },

  /** Joints part by under 1% of a link, and their axes by under 1°. */
  gap(run) {
    const readings = jointReadings(run);
    const name = (j) => `${run.joints[j].type} ${j}`;
    return worstOf(
      worst(
        run,
        run.joints,
        0.01,
        (i, { link }, j) => readings[i][j].gap / link,
        (share, j) => `${name(j)} parts by ${percent(share)}`,
      ),
      worst(
        run,
        run.joints,
        DEGREE,
        (i, _, j) => readings[i][j].skew,
        (angle, j) => `${name(j)} is askew by ${degrees(angle)}`,
      ),
    );
  },

  /** Limits give by under 1°, or 1% of a link. */
  limits(run) {
    if (!run.joints.some(({ limits, swing, twist }) => limits || swing || twist)) return undefined;
    const readings = jointReadings(run);
    const turns = ({ type }) => type === 'hinge' || type === 'ball';
    const give = (i, joint, j) => {
      const { reading, swing } = readings[i][j];
      const past = Math.max(beyond(reading ?? 0, joint.limits ?? joint.twist), joint.swing ? swing - joint.swing : 0);
      return past / (turns(joint) ? DEGREE : 0.01 * joint.link);
    };
    const amount = (ratio, joint) => (turns(joint) ? degrees(ratio * DEGREE) : percent(ratio / 100));
    return worst(
      run,
      run.joints,
      1,
      give,
      (ratio, j) => `${run.joints[j].type} ${j} gives by ${amount(ratio, run.joints[j])}`,
    );
  },

  /** Nothing passes through anything: no two bodies overlap by half the thickness of the thinner. */
  through(run) {
    const { bodies, frames } = run;
    const pairs = solidPairs(run);
    const depth = (i, { a, b }) =>
      overlapOf(bodies[a], frames[i][a], bodies[b], frames[i][b]) / Math.min(bodies[a].thickness, bodies[b].thickness);
    return worst(
      run,
      pairs,
      0.5,
      depth,
      (share, k) => `bodies ${pairs[k].a} and ${pairs[k].b} overlap by ${percent(share)}`,
    );
  },

  /** What stands in statics stands: nothing turns by 2°, or moves by 2% of its length and height above the ground. */
  stands(run) {
    if (!run.stands) return undefined;
    const [start] = run.frames;
    const moved = (i, { dynamic, length }, b) =>
      dynamic ? apart(run.frames[i][b].centre, start[b].centre) / (length + Math.abs(start[b].centre.y)) : 0;
    const turned = (i, _, b) => angleOf(compose(run.frames[i][b].rotation, invert(start[b].rotation)));
    return worstOf(
      worst(run, run.bodies, 0.02, moved, (share, b) => `body ${b} moves by ${percent(share)}`),
      worst(run, run.bodies, 2 * DEGREE, turned, (angle, b) => `body ${b} turns by ${degrees(angle)}`),
    );
  },

  /**
   * What friction should bring to rest sleeps. Ideal joints may swing for ever, so a scene that `maySwing` breaks this
   * only if it stays awake while nothing strays by 1% of its thickness, or of 80 cm, in the last two seconds.
   */
  sleep(run) {
    if (!run.rests && !run.stands && !run.maySwing) return undefined;
    const time = (run.frames.length - 1) * run.dt;
    if (run.asleep) return { ratio: time / run.seconds, time, text: 'asleep' };
    const end = run.frames.at(-1);
    const strays = (frame) =>
      run.bodies.map(({ dynamic, length }, b) =>
        dynamic
          ? apart(frame[b].centre, end[b].centre) / length +
            angleOf(compose(frame[b].rotation, invert(end[b].rotation))) / 2
          : 0,
      );
    const stray = Math.max(...run.frames.slice(-Math.round(2 / run.dt)).map((frame) => Math.max(...strays(frame))));
    const sways = (frame) =>
      strays(frame).some((share, b) => share * run.bodies[b].length > 0.01 * Math.min(run.bodies[b].thickness, 0.8));
    if (run.maySwing && run.frames.slice(-Math.round(2 / run.dt)).some(sways)) return undefined;
    return { ratio: 2, time, text: `awake, and strays by ${percent(stray)} in the last 2 s` };
  },
};

/** The misses of a run by law: those above, and those that its family `expects` from mechanics. */
export function watch(run, wanted = () => true) {
  const laws = [...Object.entries(WATCHING), ...Object.entries(run.expects ?? {})];
  const misses = {};
  for (const [name, law] of laws) {
    const miss = wanted(name) && (name === 'finite' || !run.lost) ? worstOf(misses[name], law(run)) : undefined;
    if (miss) misses[name] = miss;
  }
  return misses;
}
