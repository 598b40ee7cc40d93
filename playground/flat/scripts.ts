/** The scripts of the gallery's scenes, by the scenes' names. */
import { DRIVEN, RAIN_INTERVAL, raindrop } from '../../scenes/gallery/classroom.ts';
import { vec2 } from '../../src/2d.ts';
import { platformer } from './platformer.ts';
import { named, type Script, steering } from './script.ts';

/** In seconds: the wheels' accelerations are taken before any of them reaches an end of its slope. */
const MEASURED_UNTIL = 2;

const wheels: Script = {
  start(world) {
    const uphill = vec2.fromAngle(DRIVEN.slope);
    const measured: Record<string, string> = {};
    const driven = () => world.bodies.filter(({ type }) => type === 'dynamic');
    world.on('beforeStep', () => {
      for (const wheel of driven()) wheel.applyTorque(-DRIVEN.torque);
    });
    world.on('afterStep', () => {
      if (world.time > MEASURED_UNTIL) return;
      for (const { name, velocity } of driven()) {
        const acceleration = Math.round((1000 * vec2.dot(velocity, uphill)) / world.time) / 1000;
        measured[`${name} wheel`] = `${acceleration.toFixed(3)} m/s²`;
      }
    });
    return { figures: () => measured };
  },
};

const rain: Script = {
  start(world, { count }) {
    let [steps, fallen] = [0, 0];
    world.on('beforeStep', () => {
      if (steps++ % RAIN_INTERVAL === 0 && fallen < Number(count)) world.add(raindrop(fallen++));
    });
    return { figures: () => ({ Bodies: `${fallen} of ${count}`, Awake: String(world.stats.awake) }) };
  },
};

/** In rad/s and N·m, for each wheel. The brake is the drag of a car that coasts. */
const ENGINE = { speed: 24, torque: 240, brake: 25 };

const car: Script = {
  pad: ['left', 'right'],
  start(world, _, held) {
    let last: number | undefined;
    world.on('beforeStep', () => {
      const direction = steering(held);
      if (direction === last) return;
      last = direction;
      const motor = { speed: -direction * ENGINE.speed, maxForce: direction === 0 ? ENGINE.brake : ENGINE.torque };
      for (const joint of world.joints) if (joint.type === 'wheel') joint.motor = motor;
    });
    return {
      follow() {
        const chassis = named(world, 'chassis');
        return chassis && vec2.add(chassis.renderPosition, { x: 1 + 0.4 * chassis.velocity.x, y: 0.5 });
      },
      figures(): Record<string, string> {
        const chassis = named(world, 'chassis');
        if (!chassis) return {};
        return {
          Speed: `${Math.round(3.6 * vec2.length(chassis.velocity))} km/h`,
          Distance: `${Math.round(chassis.position.x)} m`,
        };
      },
    };
  },
};

export const SCRIPTS: Readonly<Record<string, Script | undefined>> = { wheels, rain, car, platformer };
