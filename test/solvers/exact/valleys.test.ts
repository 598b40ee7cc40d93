/** A corner that reaches the foot of a slope meets that slope, however the level is built. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, distance, kit, seeded, totalEnergy } from '../../support/fixture.ts';
import { G, lab } from './lab.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { v, box, turned } = kit(dimensions);
  const extruded = (outline) => outline.flatMap(([x, y]) => [v(x, y, -2), v(x, y, 2)]);
  const solid = (...outline) =>
    dimensions === 2
      ? { type: 'polygon', points: outline.map((point) => v(...point)) }
      : { type: 'hull', points: extruded(outline) };
  const sheet = (...outline) =>
    dimensions === 2
      ? { type: 'chain', points: outline.map((point) => v(...point)) }
      : {
          type: 'mesh',
          vertices: extruded(outline).flatMap(Object.values),
          indices: [0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4],
        };
  const floor = { ...box(4, 1, 4), offset: v(-2, -0.5) };
  /** Each has a floor up to the origin, and a slope from there to (x, y), which is 4 m away. */
  const LEVELS = {
    columns: (x, y) => [floor, solid([0, 0], [0, -1], [x, -1], [x, y])],
    wedge: (x, y) => [floor, solid([0, 0], [x, 0], [x, y])],
    slab: (x, y) => [floor, { ...box(4, 1, 4), offset: v(x / 2 + y / 8, y / 2 - x / 8), ...turned(Math.atan2(y, x)) }],
    sheet: (x, y) => sheet([-4, 0], [0, 0], [x, y]),
  };

  describe.each(Object.keys(LEVELS))('on a slope built as %s', (name) => {
    /** Slopes from 6° to 80°, with the level made before the body or after it. */
    function trials(gravity, bodyFor, velocityFor, tolerance = 1e-8) {
      const random = seeded(7);
      for (let trial = 0; trial < 8; trial++) {
        const angle = 0.1 + 1.3 * random();
        const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
        const scene = lab(dimensions, { restitution: 0, timeStep: 1 / 60 });
        scene.world.gravity = gravity;
        const build = () => scene.fix(LEVELS[name](4 * cosine, 4 * sine));
        if (trial % 2) build();
        const body = scene.add(box(0.5), { lockRotation: true, ...bodyFor(cosine, sine, angle) });
        if (trial % 2 === 0) build();
        scene.runTo(0.05);
        expect(distance(body.velocity, velocityFor(cosine, sine))).toBeLessThan(tolerance);
      }
    }

    test('a box that slides into it keeps the part of its velocity that is along it', () => {
      const speed = (cosine, sine) => 4 * cosine - G * sine * 0.025;
      trials(
        v(0, -G),
        () => ({ position: v(-0.35, 0.25), velocity: v(4) }),
        (cosine, sine) => v(cosine * speed(cosine, sine), sine * speed(cosine, sine)),
      );
    });

    test('a box that slides down it keeps the level part', () => {
      trials(
        v(),
        (cosine, sine, angle) => ({
          position: v(0.35 * cosine - 0.25 * sine, 0.35 * sine + 0.25 * cosine),
          velocity: v(-4 * cosine, -4 * sine),
          ...turned(angle),
        }),
        (cosine) => v(-4 * cosine),
      );
    });

    test('a box that stands at its foot can be pushed up it', () => {
      const speed = (cosine, sine) => (80 * cosine - G * sine) * 0.05;
      trials(
        v(80, -G),
        () => ({ position: v(-0.25, 0.25) }),
        (cosine, sine) => v(cosine * speed(cosine, sine), sine * speed(cosine, sine)),
        // From rest, it takes some microseconds to cross the gap at which shapes touch.
        1e-4,
      );
    });
  });

  test('a box bounces off a slope alike, whether or not cuts fan out from its foot', () => {
    const random = seeded(4);
    for (let trial = 0; trial < 8; trial++) {
      const y = 0.5 + 3 * random();
      const cut = Math.min(y, 1) * (0.1 + 0.8 * random());
      const fan = [
        solid([0, 0], [-4, 0], [-4, -1]),
        solid([0, 0], [-4, -1], [4, -1], [4, cut]),
        solid([0, 0], [4, cut], [4, y]),
      ];
      const [fanned, plain] = [fan, LEVELS.columns(4, y)].map((level) => {
        const { add, fix, runTo } = lab(dimensions, { restitution: 0.5, timeStep: 1 / 60 });
        fix(level);
        const body = add(box(0.5), { position: v(-0.35, 0.25), velocity: v(4) });
        runTo(0.03);
        return body.velocity;
      });
      expect(distance(fanned, plain)).toBeLessThan(1e-6);
    }
  });

  test('a box and a loose wedge share their momentum along its slope, even if their centres are level', () => {
    const { add, wall, runTo } = lab(dimensions, { restitution: 0, gravity: 0 });
    wall();
    const wedge = add(solid([0, 0], [1.5, 0], [1.5, 1.5]), { lockRotation: true });
    const block = add(box(1), { position: v(-0.6, 0.5), velocity: v(3), lockRotation: true });
    runTo(0.1);
    // With equal masses on a slope of 45°, each gives or takes a third.
    expect(distance(block.velocity, v(2, 1))).toBeLessThan(1e-9);
    expect(distance(wedge.velocity, v(1))).toBeLessThan(1e-9);
  });
});

test.each(DIMENSIONS)(
  'in %iD a smooth box that slides off a ledge strikes nothing, and keeps its energy',
  (dimensions) => {
    const random = seeded(3);
    for (let trial = 0; trial < 24; trial++) {
      const { world, add, fix, box, v, runTo, impacts } = lab(dimensions, { restitution: 0, timeStep: 1 / 60 });
      fix(box(4, 1, 4), { position: v(-2, -0.5) });
      const height = 0.2 + 0.6 * random();
      add(box(1, height, 1), { position: v(-0.1, height / 2), velocity: v(2 + 2 * random()) });
      const before = totalEnergy(world);
      runTo(0.4);
      expect(impacts).toEqual([]);
      expect(totalEnergy(world) / before).toBeCloseTo(1, 6);
    }
  },
);

test.each(DIMENSIONS)('in %iD a box that lands all but flat on several tiles bounces straight back', (dimensions) => {
  const random = seeded(5);
  for (let trial = 0; trial < 8; trial++) {
    const { add, fix, box, v, turned, runTo } = lab(dimensions, { gravity: 0 });
    for (let i = -2; i <= 2; i++) fix(box(0.4, 1, 4), { position: v(0.4 * i, -0.5) });
    const position = v(0.4 * random() - 0.2, 0.6);
    const body = add(box(1), { position, velocity: v(0, -2), ...turned(10 ** (-9 + 3 * random())) });
    runTo(0.1);
    expect(distance(body.velocity, v(0, 2))).toBeLessThan(1e-4);
  }
});
