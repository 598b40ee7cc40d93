import { ball, box, ground, scene, seededRandom, times, vector } from '../../scenes/parts.ts';
import type { Body } from '../../scenes/types.ts';
import { addScaled } from '../engines/geometry.ts';
import { type Case, check, type Lab, last, weighing } from './lab.ts';

function heightOfTop({ dimensions, start }: Lab, stack: Body[]): number[] {
  return [last(start(scene(dimensions, [ground(dimensions, 20), ...stack])).follow(10)).position.y];
}

export const smallMarbles: Case = {
  name: 'Column of ten 2 cm marbles',
  checks: () => [check('height of the top one, m', 0.19, 0.002)],
  run(lab) {
    const marble = ball(lab.dimensions, 0.01);
    return heightOfTop(
      lab,
      times(10, (level) => weighing(1, marble, vector(lab.dimensions, 0, 0.01 + 0.02 * level))),
    );
  },
};

export const heavyOnLight: Case = {
  name: 'Box on one 1,000 times lighter',
  checks: () => [check('its height, m', 1.5, 0.02)],
  run(lab) {
    const cube = box(lab.dimensions, 1);
    return heightOfTop(
      lab,
      [0.001, 1].map((mass, level) => weighing(mass, cube, vector(lab.dimensions, 0, level + 0.5))),
    );
  },
};

/** Each box is up to 1 mm off centre. */
export function tower(height: number): Case {
  return {
    name: `Tower of ${height} boxes`,
    checks: () => [check('sideways drift of the top in 60 s, m', 0, 0.01)],
    run({ dimensions, start }) {
      const random = seededRandom(height);
      const off = (): number => 0.001 * (2 * random() - 1);
      const boxes = times(height, (level) =>
        weighing(1, box(dimensions, 1), vector(dimensions, off(), level + 0.5, off())),
      );
      const trial = start(scene(dimensions, [ground(dimensions, 100), ...boxes]));
      const origin = trial.read(height).position;
      let drift = 0;
      // A tower that leans by a whole box has fallen.
      for (let second = 0; second < 60 && drift < 1; second++) {
        const moves = trial.follow(1).map(({ position }) => addScaled(position, origin, -1));
        drift = Math.max(drift, ...moves.map(({ x, z }) => Math.hypot(x, z)));
      }
      return [drift];
    },
  };
}
