import * as planck from 'planck';
import type { Scene, Shape } from '../../scenes/types.ts';
import { onlyShape, type Simulation, TIME_STEP, unsupported } from './engine.ts';
import { halfSpine, spin2d } from './geometry.ts';

function fixtures(shape: Shape): planck.Shape[] {
  if (shape.type === 'circle') return [new planck.Circle(shape.radius)];
  if (shape.type === 'box') return [new planck.Box(shape.width / 2, shape.height / 2)];
  if (shape.type !== 'capsule') return unsupported(shape.type);
  const caps = [-1, 1].map((end) => new planck.Circle({ x: 0, y: end * halfSpine(shape) }, shape.radius));
  return [new planck.Box(shape.radius, halfSpine(shape)), ...caps];
}

export function create({
  world: { gravity, sleep = true, unitsPerMeter = 1 },
}: Scene): Simulation<planck.Body, planck.Joint> {
  planck.Settings.lengthUnitsPerMeter = unitsPerMeter;
  const world = new planck.World({ gravity, allowSleep: sleep });
  return {
    add(body) {
      const { type = 'dynamic', position, angle, velocity: linearVelocity, density, friction, restitution } = body;
      const added = world.createBody({ type, position, angle, linearVelocity, angularVelocity: spin2d(body) });
      for (const shape of fixtures(onlyShape(body))) added.createFixture({ shape, density, friction, restitution });
      return added;
    },
    addJoint(joint, { handle: a }, { handle: b }) {
      if (joint.type === 'ball') return unsupported('ball joints');
      let added: planck.Joint;
      if (joint.type === 'distance') added = new planck.DistanceJoint({}, a, b, joint.anchorA, joint.anchorB);
      else {
        const limits = joint.limits && {
          enableLimit: true,
          lowerAngle: joint.limits.min,
          upperAngle: joint.limits.max,
        };
        added = new planck.RevoluteJoint(limits ?? {}, a, b, joint.anchor);
      }
      world.createJoint(added);
      return added;
    },
    remove: (body) => world.destroyBody(body),
    step: () => world.step(TIME_STEP),
    read: (body) => ({ position: body.getPosition().clone(), velocity: body.getLinearVelocity().clone() }),
    castRay({ origin, direction, maxDistance }) {
      const end = { x: origin.x + direction.x * maxDistance, y: origin.y + direction.y * maxDistance };
      let reach = -1;
      world.rayCast(origin, end, (_fixture, _point, _normal, fraction) => {
        reach = fraction * maxDistance;
        return fraction;
      });
      return reach;
    },
    jointForce: (joint) => joint.getReactionForce(1 / TIME_STEP).length(),
  };
}
