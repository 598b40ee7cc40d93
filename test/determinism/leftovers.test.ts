/** Worlds share scratch objects and the solver's workspace. What one leaves there must not reach the next. */
import { expect, test } from 'vitest';
import { coreOf } from '../../src/api/world/world.ts';
import { kit, run } from '../support/fixture.ts';
import { hashesOf, yard } from '../threads/yard.ts';

const { World, grounded, v, ball } = kit(2);

/** A forged snapshot of balls on pulleys, whose ropes lead out of the plane. */
function askew() {
  const world = grounded();
  const balls = Array.from({ length: 12 }, (_, i) => world.add({ shape: ball(0.5), position: v(2 * i, 0.5) }));
  balls.slice(1).forEach((b, i) => {
    const ends = { anchorA: balls[i].position, anchorB: b.position, overA: v(2 * i, 8), overB: v(2 * i + 2, 8) };
    world.addJoint({ type: 'pulley', a: balls[i], b, ...ends });
  });
  const { parts } = coreOf(world).state;
  for (let part = 0; part < parts.count; part++) parts.axisA[3 * part + 2] = parts.axisB[3 * part + 2] = 1;
  return world.snapshot();
}

test('numbers that one planar world has outside its plane change no bit of the next', () => {
  const hashesIn = (backend) => hashesOf(yard(2, 40, { backend }).world, 10);
  const expected = hashesIn('wasm');
  const other = new World({ backend: 'js' });
  other.restore(askew());
  run(other, 0.05);
  expect(hashesIn('js')).toEqual(expected);
});

test('a motor turns under a field after another world has had a dragged body land', () => {
  const other = grounded({ backend: 'js' });
  const dragged = other.add({ shape: kit(2).box(0.3), position: v(0, 0.2), velocity: v(0, -10) });
  other.addJoint({ type: 'drag', b: dragged, anchor: dragged.position });
  other.step();
  const world = new World({ backend: 'js' });
  const b = world.add({ shape: ball(0.5) });
  const hinge = world.addJoint({ type: 'hinge', b, anchor: v(), motor: { speed: 1, maxForce: 100 } });
  world.addField(() => v(0.1));
  run(world, 0.5);
  expect(hinge.angle).toBeCloseTo(0.5, 2);
});
