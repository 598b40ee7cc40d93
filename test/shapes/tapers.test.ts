import { describe, expect, test } from 'vitest';
import { quat, vec3 } from '../../src/3d.ts';
import { DIMENSIONS, kit, run, size, totalEnergy } from '../support/fixture.ts';
import { expectNear, expectWithin } from '../support/near.ts';
import { tapers } from './catalogue.ts';
import { signedDistance } from './oracle.ts';

/** The volume, the height of its centre and the inertia about z, from thin slices whose radii are found by halving. */
function sliced(shape, dimensions, slices = 400) {
  const [distance, step] = [signedDistance(shape), shape.height / slices];
  const sums = [0, 0, 0];
  for (let y = (step - shape.height) / 2; y < shape.height / 2; y += step) {
    let radius = 0;
    for (let half = 0.5; half > 1e-6; half /= 2) if (distance({ x: radius + half, y, z: 0 }) < 0) radius += half;
    const volume = step * (dimensions === 2 ? 2 * radius : Math.PI * radius ** 2);
    for (const [k, weight] of [1, y, y * y + radius ** 2 / (dimensions + 1)].entries()) sums[k] += weight * volume;
  }
  return { volume: sums[0], center: sums[1] / sums[0], inertia: sums[2] - sums[1] ** 2 / sums[0] };
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test.each(Object.entries(tapers(dimensions)))('a %s has the mass of its slices', (_, shape) => {
    const body = kit(dimensions).weightless().add({ shape, density: 1 });
    const { volume, center, inertia } = sliced(shape, dimensions);
    expectWithin(body.mass, volume, 1e-3);
    expectNear(body.localCenterOfMass.y, center, 1e-3);
    expectWithin(dimensions === 2 ? body.inertia : body.inertia[8], inertia, 1e-3);
  });
});

/** A shape that lies on y = 0 with the apex of its side at the origin, and how far its axis then slopes. */
function lying({ type, radius, topRadius = 0, height }) {
  const [slope, apex] =
    type === 'cone'
      ? [Math.atan((radius - topRadius) / height), (height * radius) / (radius - topRadius) - height / 2]
      : [
          Math.asin((radius - topRadius) / (height - radius - topRadius)),
          (radius * (height - radius - topRadius)) / (radius - topRadius) + radius - height / 2,
        ];
  return {
    slope,
    position: { x: apex * Math.cos(slope), y: apex * Math.sin(slope), z: 0 },
    rotation: quat.fromAxisAngle({ x: 0, y: 0, z: 1 }, Math.PI / 2 + slope),
  };
}

describe.each([
  ['fast', 0.01],
  ['exact', 1e-7],
])('under the %s solver', (solver, tolerance) => {
  const cases = Object.entries(tapers(3)).flatMap(([name, shape]) => [0.5, 1.2].map((rate) => [name, rate, shape]));
  test.each(cases)('a %s rolls round the apex of its side at a steady %f rad/s', (_, rate, shape) => {
    const { v, grounded } = kit(3);
    const world = grounded({ solver, sleep: false, ...(solver === 'exact' && { strict: true }) }, { friction: 1 });
    const { slope, ...pose } = lying(shape);
    const body = world.add({ shape, ...pose, friction: 1, rollingResistance: 0 });
    // It turns about the line on which it lies.
    const start = body.centerOfMass;
    body.angularVelocity = v(-rate / Math.tan(slope));
    body.velocity = vec3.cross(body.angularVelocity, start);
    const energy = totalEnergy(world);
    const { kinetic } = world.energy();
    run(world, 3, () => expectNear(body.centerOfMass.y, start.y, tolerance / 5));
    const expected = quat.rotate(quat.fromAxisAngle(v(0, 1), 3 * rate), start);
    expect(size(vec3.subtract(body.centerOfMass, expected))).toBeLessThan(3 * tolerance * start.x);
    expectNear(totalEnergy(world), energy, tolerance * kinetic);
  });
});
