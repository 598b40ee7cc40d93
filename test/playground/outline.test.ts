import { expect, test } from 'vitest';
import { crossesItself, outlineOf } from '../../playground/flat/outline.ts';
import { seededRandom, times } from '../../scenes/parts.ts';
import { vec2, World } from '../../src/2d.ts';

test.each([0.9, 1, 1.05, 1.2])('an unsteady hand that goes %d times round a circle makes a disc', (turns) => {
  const random = seededRandom(1);
  for (let trial = 0; trial < 20; trial++) {
    const drift = 20 * (random() - 0.5);
    const stroke = times(101, (index) =>
      vec2.scale(
        vec2.fromAngle((2 * Math.PI * turns * index) / 100),
        100 + (drift * index) / 100 + 2 * (random() - 0.5),
      ),
    );
    const points = outlineOf(stroke, 2);
    expect(crossesItself(points)).toBe(false);
    const { mass } = new World().add({ shape: { type: 'polygon', points } });
    expect(Math.abs(mass / (Math.PI * (100 + drift / 2) ** 2) - 1)).toBeLessThan(0.05);
  }
});
