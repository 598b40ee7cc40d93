import { execFileSync } from 'node:child_process';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { freshCopy } from '../../support/bundle.ts';
import { DIMENSIONS, kit, run, seeded } from '../../support/fixture.ts';

/** A heap that uses every kernel: each form of contact and of joint, bounces, resistance, and the direct solver. */
function heap(dimensions, backend, { count = 60, kitFor = kit } = {}) {
  const { v, ball, box, turned, spin, grounded } = kitFor(dimensions);
  const random = seeded(5);
  const world = grounded({ backend });
  world.add({ type: 'kinematic', shape: box(5, 0.3, 5), position: v(0, 1), angularVelocity: spin(0.4) });
  const bodies = Array.from({ length: count }, (_, i) =>
    world.add({
      shape: i % 2 ? ball(0.2 + 0.2 * random()) : box(0.3 + random(), 0.4, 0.5),
      position: v(4 * random() - 2, 2 + 0.25 * i, 2 * random() - 1),
      ...turned(6 * random()),
      restitution: i % 3 ? 0 : 0.7,
      rollingResistance: i % 5 ? 0 : 0.05,
      linearDamping: i % 7 ? 0 : 0.5,
    }),
  );
  const axis = v(0, 1);
  const joints = [
    { type: 'weld' },
    { type: 'slider', axis, limits: { min: -0.1, max: 0.1 } },
    { type: 'hinge', motor: { speed: 2, maxForce: 1 }, ...(dimensions === 3 && { axis }) },
    { type: 'wheel', spring: { frequency: 3 }, ...(dimensions === 3 && { axle: v(0, 0, 1) }) },
  ];
  joints.forEach(
    (joint, i) =>
      void world.addJoint({ ...joint, a: bodies[2 * i], b: bodies[2 * i + 1], anchor: bodies[2 * i].position }),
  );
  world.addJoint({ type: 'distance', b: bodies[20], anchorA: v(3, 8), anchorB: bodies[20].position });
  for (const [y, mass] of [
    [0.5, 1],
    [1.6, 500],
  ])
    world.add({ shape: box(1), mass, position: v(50, y) });
  return world;
}

const FEW = { count: 24 };

function outcome(world) {
  const poses = world.readTransforms(new Float64Array(7 * world.bodies.length));
  return [Array.from(poses), world.bodies.map((body) => [body.velocity, body.angularVelocity]), world.stats.impacts];
}

describe.each(DIMENSIONS)('the back ends in %iD', (dimensions) => {
  test('agree to the bit, also while they take turns with a world of the other dimension', () => {
    const [wasm, js, other] = [heap(dimensions, 'wasm'), heap(dimensions, 'js'), heap(5 - dimensions, 'js', FEW)];
    run(wasm, 4);
    run(js, 4, () => other.step());
    expect([wasm.stats.backend, js.stats.backend]).toEqual(['wasm', 'js']);
    expect(wasm.stats.impacts).toBeGreaterThan(100);
    expect(outcome(js)).toEqual(outcome(wasm));
  });

  test('agree on a chain whose direct solve outgrows the memory, and runs in WebAssembly', () => {
    const { v, box, weightless } = kit(dimensions);
    const hinge = { type: 'hinge', limits: { min: -1, max: 1 }, ...(dimensions === 3 && { axis: v(0, 0, 1) }) };
    const { Instance } = WebAssembly;
    const instances = vi.spyOn(WebAssembly, 'Instance').mockImplementation(function instance(module, imports) {
      return new Instance(module, imports);
    });
    onTestFinished(() => instances.mockRestore());
    const [wasm, js] = ['wasm', 'js'].map((backend) => {
      const world = weightless({ backend });
      const links = Array.from({ length: 1500 }, (_, i) =>
        world.add({ shape: box(0.9, 0.2, 0.2), position: v(i), velocity: v(0, (i % 7) / 7) }),
      );
      links.slice(1).forEach((b, i) => void world.addJoint({ ...hinge, a: links[i], b, anchor: v(i + 0.5) }));
      run(world, 0.05);
      return world;
    });
    expect(
      instances.mock.calls.filter(([module]) => WebAssembly.Module.exports(module)[0].name === 'solve').length,
    ).toBeGreaterThan(1);
    expect(wasm.hash()).toBe(js.hash());
  });

  test('share their memory between worlds without mixing them up', () => {
    const [alone, first, second] = [0, 1, 2].map(() => heap(dimensions, 'wasm', FEW));
    run(alone, 2);
    second.step(0.1);
    run(first, 2, () => second.step());
    expect(outcome(first)).toEqual(outcome(alone));
  });

  test('keep a world whole that is stepped both from another world’s field and by itself', () => {
    const { ball, weightless } = kit(dimensions);
    const [alone, inner, outer] = [heap(dimensions, 'js'), heap(dimensions, 'wasm'), weightless({ substeps: 1 })];
    const stepBoth = () => void [inner, alone].map((world) => world.step());
    outer.add({ shape: ball(1) });
    outer.addField(stepBoth);
    for (let round = 0; round < 3; round++) {
      run(outer, 0.3);
      stepBoth();
    }
    expect(inner.hash()).toBe(alone.hash());
  });

  /** Runs `work` on an engine that has made no memory yet, with a switch that makes the host refuse them. */
  async function withHost(work) {
    const { kit: freshKit } = await freshCopy(new URL('../../support/fixture.ts', import.meta.url));
    const host = { refuses: false, refusals: 0 };
    const { Memory } = WebAssembly;
    const spy = vi.spyOn(WebAssembly, 'Memory').mockImplementation(function memory(size) {
      if (host.refuses && ++host.refusals) throw new RangeError('could not allocate memory');
      return new Memory(size);
    });
    onTestFinished(() => spy.mockRestore());
    work(host, (backend) => heap(dimensions, backend, { ...FEW, kitFor: freshKit }));
  }

  test('say so while the host refuses a memory, ask seldom, and take one when it is given', () =>
    withHost((host, make) => {
      const [world, expected] = [make('auto'), make('js')];
      host.refuses = true;
      run(world, 1, () => expected.step());
      expect(world.stats.backend).toBe('js');
      expect(host.refusals).toBeLessThan(12);
      host.refuses = false;
      run(world, 2, () => expected.step());
      expect(world.stats.backend).toBe('wasm');
      expect(world.hash()).toBe(expected.hash());
    }));

  test('do not hold a refusal at the first world against the next', () =>
    withHost((host, make) => {
      host.refuses = true;
      expect(make('auto').stats.backend).toBe('js');
      host.refuses = false;
      expect(make('auto').stats.backend).toBe('wasm');
    }));

  test('without WebAssembly or eval, the JavaScript twin runs unasked', () => {
    const program = `
      delete globalThis.WebAssembly;
      const { World } = await import('${new URL(`../../../dist/${dimensions}d.js`, import.meta.url)}');
      const world = new World();
      const body = world.add({ shape: { type: '${dimensions === 2 ? 'circle' : 'sphere'}', radius: 1 } });
      world.step(1);
      console.log(world.stats.backend, body.velocity.y.toFixed(3));`;
    const flags = ['--disallow-code-generation-from-strings', '--input-type=module', '-e', program];
    expect(execFileSync(process.execPath, flags, { encoding: 'utf8' }).trim()).toBe('js -9.810');
  });
});
