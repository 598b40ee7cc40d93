import Matter from 'matter-js';
import type { Scene, Shape, Vector } from '../../scenes/types.ts';
import { onlyShape, type Simulation, TIME_STEP, unsupported } from './engine.ts';
import { spin2d, ZERO } from './geometry.ts';

/** matter-js is tuned for pixels and milliseconds, and counts velocities per 1/60 s. */
const PIXELS_PER_METER = 40;
const VELOCITY_TICK = 1 / 60;

function makeBody(
  shape: Shape,
  { x, y }: Vector,
  scale: number,
  options: Matter.IChamferableBodyDefinition,
): Matter.Body {
  if (shape.type === 'circle') return Matter.Bodies.circle(x, y, shape.radius * scale, options);
  if (shape.type === 'box') return Matter.Bodies.rectangle(x, y, shape.width * scale, shape.height * scale, options);
  return unsupported(`${shape.type}s`);
}

/** matter-js cannot filter one pair. So jointed bodies take 29 categories in turn, and each masks its partners'. */
function keepApart({ collisionFilter: filter }: Matter.Body, own: number, partner: number): void {
  const category = (index: number): number => 2 << (index % 29);
  filter.category = category(own);
  filter.mask = (filter.mask ?? -1) & ~category(partner);
}

export function create({ world: { gravity, sleep = false, unitsPerMeter = 1 } }: Scene): Simulation<Matter.Body> {
  const scale = PIXELS_PER_METER / unitsPerMeter;
  const { mult, sub } = Matter.Vector;
  const engine = Matter.Engine.create({ enableSleeping: sleep, gravity: { ...mult(gravity, scale), scale: 1e-6 } });
  return {
    add(body) {
      const { type, position, angle = 0, velocity = ZERO, density, friction, restitution } = body;
      if (type === 'kinematic') unsupported('kinematic bodies');
      const options = { isStatic: type === 'static', angle, density: density / scale ** 2, frictionAir: 0 };
      const added = makeBody(onlyShape(body), mult(position, scale), scale, options);
      // Making a body static overwrites its material.
      Object.assign(added, { friction, restitution });
      Matter.Body.setVelocity(added, mult(velocity, scale * VELOCITY_TICK));
      Matter.Body.setAngularVelocity(added, spin2d(body) * VELOCITY_TICK);
      Matter.Composite.add(engine.world, added);
      return added;
    },
    addJoint(joint, { handle: bodyA }, { handle: bodyB }) {
      if (joint.type === 'hinge' && joint.limits) unsupported('joint limits');
      const [onA, onB] = joint.type === 'distance' ? [joint.anchorA, joint.anchorB] : [joint.anchor, joint.anchor];
      const pointA = sub(mult(onA, scale), bodyA.position);
      const pointB = sub(mult(onB, scale), bodyB.position);
      keepApart(bodyA, joint.a, joint.b);
      keepApart(bodyB, joint.b, joint.a);
      Matter.Composite.add(engine.world, Matter.Constraint.create({ bodyA, bodyB, pointA, pointB }));
    },
    remove: (body) => Matter.Composite.remove(engine.world, body),
    step: () => Matter.Engine.update(engine, 1000 * TIME_STEP),
    read: (body) => ({
      position: mult(body.position, 1 / scale),
      velocity: mult(Matter.Body.getVelocity(body), 1 / (scale * VELOCITY_TICK)),
    }),
  };
}
