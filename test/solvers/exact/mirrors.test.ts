import { expect, test } from 'vitest';
import { quat } from '../../../src/3d.ts';
import { seeded } from '../../support/fixture.ts';
import { expectNear } from '../../support/near.ts';
import { lab } from './lab.ts';

const SHAPES = [
  { type: 'cylinder', radius: 0.3, height: 1 },
  { type: 'cone', radius: 0.3, height: 1 },
  { type: 'box', width: 1, height: 0.6, depth: 0.8 },
];

test.for(SHAPES)('a $type that strikes its mirror image, at any tilt, is pushed straight back', (shape) => {
  const random = seeded(5);
  for (let trial = 0; trial < 8; trial++) {
    const { add, v, runTo, impacts } = lab(3, { gravity: 0, timeStep: 1 / 60 });
    const { x, y, z, w } = quat.fromAxisAngle(v(random() - 0.5, random() - 0.5, random() - 0.5), 6 * random());
    const bodies = [-1, 1].map((hand) =>
      add(shape, { position: v(0.8 * hand), rotation: { x, y: hand * y, z: hand * z, w }, velocity: v(-4 * hand) }),
    );
    for (let time = 0.02; impacts.length === 0 && time < 1; time += 0.02) runTo(time);
    expect(impacts.length).toBeGreaterThan(0);
    for (const { velocity } of bodies) expectNear(Math.hypot(velocity.y, velocity.z), 0, 1e-7);
  }
});

test.for([
  { type: 'cylinder', radius: 0.05, height: 1 },
  { type: 'box', width: 0.1, height: 1, depth: 0.1 },
])('two hinged bars, each a $type, fall together and stand tip to tip', (shape) => {
  const { world, add, v, turned, angleOf, runTo } = lab(3, { restitution: 0, timeStep: 1 / 60 });
  const [start, end] = [0.3, 0.6];
  const foot = Math.sin(end) + 0.05 * Math.cos(end);
  const bars = [-1, 1].map((hand) => {
    const position = v(hand * (foot - Math.sin(start) / 2), Math.cos(start) / 2);
    const b = add(shape, { position, ...turned(hand * start) });
    world.addJoint({ type: 'hinge', b, anchor: v(hand * foot), axis: v(0, 0, 1) });
    return b;
  });
  runTo(0.6);
  expectNear(angleOf(bars[0]), -end, 1e-8);
  expectNear(angleOf(bars[1]), end, 1e-8);
});
