// Both bodies of a pair have the same material, so the engines' ways of combining two do not matter.
import { ball, box, fixed, ground, scene, times, vector, weightless } from '../../scenes/parts.ts';
import { length } from '../engines/geometry.ts';
import { type Case, check, type Lab, last, maySleep, weighing, withinPercent, worst } from './lab.ts';

const DROP = 2;

/** The heights that a dropped ball's underside reaches after each bounce, and in its last two seconds. */
function apexes({ dimensions, start }: Lab, restitution: number, seconds: number): number[] {
  const radius = 0.25;
  const material = { friction: 0, restitution };
  const dropped = weighing(1, ball(dimensions, radius), vector(dimensions, 0, DROP + radius), material);
  const trial = start(maySleep(scene(dimensions, [ground(dimensions, 20, material), dropped])));
  const heights = trial.follow(seconds).map(({ position }) => position.y - radius);
  const peaks = heights.filter((height, i) => height > heights[i - 1] && height >= heights[i + 1]);
  return [...peaks, Math.max(...heights.slice(-120))];
}

export const bounce: Case = {
  name: 'Dropped ball',
  checks: () => [
    check('worst apex in 60 s when elastic, m', DROP, 0.04),
    check('worst error of the first apex, e from 0.3 to 0.95, m', 0, 0.03),
  ],
  run(lab) {
    const errors = [0.3, 0.5, 0.7, 0.85, 0.95].map((e) => apexes(lab, e, 3)[0] - DROP * e * e);
    return [worst(apexes(lab, 1, 60), DROP), worst(errors, 0)];
  },
};

export const slowBounce: Case = {
  name: 'Ball at 5 cm/s, e 0.9',
  checks: () => [withinPercent('speed off a wall, m/s', 0.9 * 0.05, 1)],
  run({ dimensions, start }) {
    const material = { restitution: 0.9 };
    const wall = fixed(box(dimensions, 1, 4, 4), vector(dimensions, 0.5, 0), material);
    const velocity = vector(dimensions, 0.05, 0);
    const slow = weighing(1, ball(dimensions, 0.25), vector(dimensions, -0.2604, 0), { ...material, velocity });
    const path = start(maySleep(weightless(scene(dimensions, [wall, slow])))).follow(1);
    return [Math.max(...path.map((state) => -state.velocity.x))];
  },
};

export const cradle: Case = {
  name: "Newton's cradle",
  checks: () => [check('last ball, m/s', 2, 0.04), check('fastest of the others, m/s', 0, 0.04)],
  run({ dimensions, start }) {
    const balls = times(5, (index) =>
      weighing(1, ball(dimensions, 0.25), vector(dimensions, index === 0 ? -0.51 : index * 0.5, 0), {
        friction: 0,
        restitution: 1,
        velocity: vector(dimensions, index === 0 ? 2 : 0, 0),
      }),
    );
    const trial = start(maySleep(weightless(scene(dimensions, balls))));
    const { velocity } = last(trial.follow(1));
    return [velocity.x, Math.max(...times(4, (index) => length(trial.read(index).velocity)))];
  },
};

export const bullet: Case = {
  name: 'Ball at 200 m/s into a thin wall',
  checks: () => [check('furthest place, m', 4.95, 0.01), check('final place, m', 4.95, 0.01)],
  run({ dimensions, start }) {
    const wall = fixed(box(dimensions, 0.02, 4, 4), vector(dimensions, 5.01, 0));
    const shot = weighing(1, ball(dimensions, 0.05), vector(dimensions, 0, 0), {
      velocity: vector(dimensions, 200, 0),
    });
    const trial = start(maySleep(weightless(scene(dimensions, [wall, shot]))));
    const places = trial.follow(1).map(({ position }) => position.x);
    return [Math.max(...places), last(places)];
  },
};
