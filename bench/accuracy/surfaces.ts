import { ball, box, fixed, GRAVITY, ground, scene, times, vector } from '../../scenes/parts.ts';
import { distance, length } from '../engines/geometry.ts';
import { type Case, check, type Lab, last, maySleep, type Trial, tilted, weighing, withinPercent } from './lab.ts';

export const seams: Case = {
  name: 'Box sliding over tile seams',
  checks: () => [check('distance, m', 5 * 6, 0.03), check('highest vertical speed, m/s', 0, 0.02)],
  run({ dimensions, start }) {
    const tiles = times(40, (x) => fixed(box(dimensions, 1), vector(dimensions, x, -0.5), { friction: 0 }));
    const velocity = vector(dimensions, 5, 0);
    const slider = weighing(1, box(dimensions, 0.9), vector(dimensions, 0, 0.45), { friction: 0, velocity });
    const path = start(maySleep(scene(dimensions, [...tiles, slider]))).follow(6);
    return [last(path).position.x, Math.max(...path.map((state) => Math.abs(state.velocity.y)))];
  },
};

export const rolling: Case = {
  name: 'Sliding ball',
  // Angular momentum about the point of contact is kept: v = v₀ / (1 + I / mr²).
  checks: (dimensions) => [
    withinPercent('speed once it rolls, m/s', 3.5 / (1 + (dimensions === 2 ? 1 / 2 : 2 / 5)), 1),
  ],
  run({ dimensions, start }) {
    const velocity = vector(dimensions, 3.5, 0);
    const sliding = weighing(1, ball(dimensions, 0.1), vector(dimensions, 0, 0.1), { velocity });
    return [last(start(maySleep(scene(dimensions, [ground(dimensions, 40), sliding]))).follow(2)).velocity.x];
  },
};

const SLOPE = (20 * Math.PI) / 180;

function boxOnSlope({ dimensions, start }: Lab, friction: number): Trial {
  const along = (height: number) => vector(dimensions, -height * Math.sin(SLOPE), height * Math.cos(SLOPE));
  const both = { friction, ...tilted(dimensions, SLOPE) };
  const ramp = fixed(box(dimensions, 20, 2, 4), along(-1), both);
  return start(scene(dimensions, [ramp, weighing(1, box(dimensions, 1, 0.5), along(0.25), both)]));
}

export const slope: Case = {
  name: 'Box on a 20° slope',
  checks: () => [
    check('creep in 10 s at μ 0.5, m', 0, 0.001),
    withinPercent('speed after 2 s at μ 0.2, m/s', 2 * GRAVITY * (Math.sin(SLOPE) - 0.2 * Math.cos(SLOPE)), 1),
  ],
  run(lab) {
    const held = boxOnSlope(lab, 0.5);
    const creep = distance(held.read(1).position, last(held.follow(10)).position);
    return [creep, length(last(boxOnSlope(lab, 0.2).follow(2)).velocity)];
  },
};
