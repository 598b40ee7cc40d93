import { ball, box, fixed, GRAVITY, scene, times, vector, weightless } from '../../scenes/parts.ts';
import type { Body, Dimensions, Joint, Vector } from '../../scenes/types.ts';
import { type BodyState, TIME_STEP, unsupported } from '../engines/engine.ts';
import { distance, length, rotate, unrotate } from '../engines/geometry.ts';
import {
  type Case,
  check,
  type Lab,
  last,
  maySleep,
  type Trial,
  tilted,
  weighing,
  withinPercent,
  worst,
} from './lab.ts';

const RELEASE = Math.PI / 6;
const [LINKS, LINK_LENGTH, LINK_MASS, LOAD] = [20, 0.25, 0.1, 100];

function hanging(dimensions: Dimensions, angle: number, reach: number): Vector {
  return vector(dimensions, reach * Math.sin(angle), -reach * Math.cos(angle));
}

function pivot(dimensions: Dimensions): Body {
  return fixed(ball(dimensions, 0.02), vector(dimensions, 0, 0));
}

function loadedChain({ dimensions, start }: Lab, angle: number): Trial {
  const at = (links: number): Vector => hanging(dimensions, angle, links * LINK_LENGTH);
  const link = box(dimensions, 0.05, LINK_LENGTH);
  const links = times(LINKS, (index) => weighing(LINK_MASS, link, at(index + 0.5), tilted(dimensions, angle)));
  const joints = times<Joint>(LINKS + 1, (a) => ({
    type: dimensions === 2 ? 'hinge' : 'ball',
    a,
    b: a + 1,
    anchor: at(a),
  }));
  const load = weighing(LOAD, ball(dimensions, 0.2), at(LINKS));
  return start(maySleep(scene(dimensions, [pivot(dimensions), ...links, load], joints)));
}

export const chain: Case = {
  name: '100 kg on a light chain',
  checks: () => [
    withinPercent('worst length when still, m', LINKS * LINK_LENGTH, 1),
    withinPercent('force on the top joint, N', (LOAD + LINKS * LINK_MASS) * GRAVITY, 2),
    withinPercent('worst length when swung, m', LINKS * LINK_LENGTH, 1),
  ],
  run(lab) {
    const worstLength = (trial: Trial): number =>
      worst(
        trial.follow(10).map(({ position }) => length(position)),
        LINKS * LINK_LENGTH,
      );
    const still = loadedChain(lab, 0);
    return [worstLength(still), still.jointForce(0), worstLength(loadedChain(lab, RELEASE))];
  },
};

/** For a rod of 1 m: the period of small swings, over the arithmetic-geometric mean of 1 and cos(θ/2). */
function pendulumPeriod(amplitude: number): number {
  let [a, b] = [1, Math.cos(amplitude / 2)];
  for (let i = 0; i < 5; i++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  return (2 * Math.PI) / Math.sqrt(GRAVITY) / a;
}

export const pendulum: Case = {
  name: 'Pendulum',
  checks: () => [withinPercent('period, s', pendulumPeriod(RELEASE), 0.5), check('amplitude after 60 s, °', 30, 1)],
  run({ dimensions, start }) {
    const [top, bob] = [pivot(dimensions), weighing(1, ball(dimensions, 0.05), hanging(dimensions, RELEASE, 1))];
    const rod: Joint = { type: 'distance', a: 0, b: 1, anchorA: top.position, anchorB: bob.position };
    const path = start(maySleep(scene(dimensions, [top, bob], [rod]))).follow(60);
    const angles = path.map(({ position }) => Math.atan2(position.x, -position.y));
    const crossings = angles.flatMap((angle, i) =>
      angle > 0 && angles[i + 1] <= 0 ? [i + angle / (angle - angles[i + 1])] : [],
    );
    const period = ((last(crossings) - crossings[0]) * TIME_STEP) / (crossings.length - 1);
    return [period, (Math.max(...angles.slice(-130).map(Math.abs)) * 180) / Math.PI];
  },
};

/** For a 3 × 2 × 1 box of mass 12, whose moments of inertia are 2² + 1², 3² + 1² and 3² + 2². */
function spinOfBox({ spin }: BodyState): { momentum: Vector; energy: number; upright: number } {
  const { rotation, angularVelocity } = spin ?? unsupported('rotation');
  const { x, y, z } = unrotate(rotation, angularVelocity);
  return {
    momentum: rotate(rotation, { x: 5 * x, y: 10 * y, z: 13 * z }),
    energy: (5 * x * x + 10 * y * y + 13 * z * z) / 2,
    upright: rotate(rotation, { x: 0, y: 1 }).y,
  };
}

export const tumblingBox: Case = {
  name: 'Box spun about its middle axis',
  only: 3,
  checks: () => [
    check('furthest that the axis turns, °', 180, 10),
    check('worst change of angular momentum, %', 0, 2),
    check('worst change of energy, %', 0, 2),
  ],
  run({ start }) {
    const spun = weighing(12, box(3, 3, 2, 1), vector(3, 0, 0), { angularVelocity: vector(3, 0.01, 2) });
    const trial = start(maySleep(weightless(scene(3, [spun]))));
    const first = spinOfBox(trial.read(0));
    const spins = trial.follow(60).map(spinOfBox);
    return [
      (Math.acos(Math.max(-1, Math.min(1, ...spins.map(({ upright }) => upright)))) * 180) / Math.PI,
      worst(
        spins.map(({ momentum }) => (100 * distance(momentum, first.momentum)) / length(first.momentum)),
        0,
      ),
      worst(
        spins.map(({ energy }) => 100 * (energy / first.energy - 1)),
        0,
      ),
    ];
  },
};
