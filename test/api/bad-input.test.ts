import { describe, expect, test } from 'vitest';
import { DIMENSIONS, kit, run } from '../support/fixture.ts';

describe.each(DIMENSIONS)('%i D', (dimensions) => {
  const { World, v, ball, box, spin, grounded } = kit(dimensions);
  const add = (fields) => (world) => world.add({ shape: ball(1), ...fields });
  const assign = (fields) => (_, body) => Object.assign(body, fields);
  const plane = { type: 'plane', normal: v(0, 1) };
  const stranger = () => new World().add({ shape: ball(1) });

  test.each([
    [/body must be an object/, TypeError, (world) => world.add()],
    [/body.shape must be a shape/, TypeError, (world) => world.add({})],
    [/body.mass must be given/, RangeError, add({ shape: [] })],
    [/body.shape\[1\].radius must be .* above 0, but got -1/, RangeError, add({ shape: [box(1), ball(-1)] })],
    [/body.shape.type must be one of .*'box'.* but got "cube"/, RangeError, add({ shape: { type: 'cube' } })],
    [/body.shape is a plane.*cannot be dynamic/, RangeError, add({ shape: plane })],
    [/body.position.x must be a finite number, but got NaN/, RangeError, add({ position: v(Number.NaN) })],
    [/body.position must be an object .* but got an array of 3/, TypeError, add({ position: [1, 2, 3] })],
    [/unknown key "fricton". Did you mean 'friction'/, TypeError, add({ fricton: 1 })],
    [/body.mass and body.density cannot both/, TypeError, add({ mass: 1, density: 1 })],
    [/body.mass must be from/, RangeError, add({ shape: ball(1e-40) })],
    [/body.velocity must be zero on a static body/, RangeError, add({ type: 'static', velocity: v(1) })],
    [/body.restitution must be a number of at least 0, but got -1/, RangeError, assign({ restitution: -1 })],
    [/body.lockPosition.x must be true or false/, TypeError, assign({ lockPosition: { x: 1 } })],
    [/body.friction must be .* but got "1"/, TypeError, assign({ friction: '1' })],
    [/body.mass must be .* but got 0/, RangeError, assign({ mass: 0 })],
    [/body.type must be one of/, TypeError, assign({ type: null })],
    [/body.shape is a plane/, RangeError, assign({ shape: plane })],
    [/body.velocity.y must be a finite number/, RangeError, assign({ velocity: v(0, 1 / 0) })],
    [/body.oneWay must have a finite length above 0/, RangeError, assign({ oneWay: v() })],
    [/body.mask must be a whole number/, RangeError, assign({ mask: 0.5 })],
    [/body.shape is a plane/, RangeError, (world) => Object.assign(world.bodies[0], { type: 'dynamic' })],
    [/body.angularVelocity must be zero/, RangeError, ({ bodies }) => (bodies[0].angularVelocity = spin(1))],
    [/point.x must be a finite number/, RangeError, (_, body) => body.applyForce(v(1), v(Number.NaN))],
    [/impulse must be an object/, TypeError, (_, body) => body.applyImpulse(5)],
    [/localPoint must be an object/, TypeError, (_, body) => body.applyLocalForce(v(1), 'here')],
    [/pose has an unknown key "x"/, TypeError, (_, body) => body.moveTo(v(1))],
    [/other must be another body/, RangeError, (_, body) => body.ignore(body)],
    [/other must be a body of this world/, RangeError, (_, body) => body.ignore(stranger())],
    [/bodyOrJoint must be a body of this world/, RangeError, (world) => world.remove(stranger())],
    [/bodyOrJoint must be a body/, TypeError, (world) => world.remove(2)],
    [/dt must be .* but got -1/, RangeError, (world) => world.step(-1)],
    [/dt must be .* but got null/, TypeError, (world) => world.step(null)],
    [/elapsed must be .* but got NaN/, RangeError, (world) => world.advance(Number.NaN)],
    [/world.gravity.y must be/, TypeError, (world) => Object.assign(world, { gravity: { x: 1 } })],
    [/world.substeps must be a whole number/, RangeError, (world) => Object.assign(world, { substeps: 0 })],
    [/name must be one of .*'contactBegin'/, RangeError, (world) => world.on('collide', () => {})],
    [/handler must be a function/, TypeError, (world) => world.on('impact')],
    [/field must be a function/, TypeError, (world) => world.addField(v(1))],
    [/options.potential must be a function/, TypeError, (world) => world.addField(() => {}, { potential: 1 })],
    [/out must be an array of at least/, RangeError, (world) => world.readTransforms(new Float32Array(2))],
    [/out must be a Float32Array/, TypeError, (world) => world.readTransforms([])],
    [/bytes must be the Uint8Array/, TypeError, (world) => world.restore('saved')],
  ])('%s, and the world is as it was', (message, kind, call) => {
    const world = grounded();
    const body = world.add({ shape: box(1), position: v(0, 0.5) });
    run(world, 1);
    const before = world.snapshot();
    expect(() => call(world, body)).toThrow(message);
    expect(() => call(world, body)).toThrow(kind);
    expect(Buffer.compare(world.snapshot(), before)).toBe(0);
  });

  test.each([
    [{ gravty: v() }, /unknown key "gravty". Did you mean 'gravity'/],
    [{ solver: 'quick' }, /options.solver must be one of 'fast', 'exact'/],
    [{ timeStep: 0 }, /options.timeStep must be/],
    [{ unitsPerMeter: -1 }, /options.unitsPerMeter must be/],
    [{ combine: { friction: 'sum' } }, /options.combine.friction must be one of/],
    [{ pairs: [{ materials: ['ice'] }] }, /options.pairs\[0\].materials must be an array of 2/],
  ])('the options %j are refused', (options, message) => {
    expect(() => new World(options)).toThrow(message);
  });
});
