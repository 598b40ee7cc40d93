/** The scripts of the gallery's scenes, by the scenes' names. */
import { DRIVEN, RAIN_INTERVAL, raindrop } from '../../scenes/gallery/classroom.ts';
import { EARTH, PINBALL } from '../../scenes/gallery/machines.ts';
import { type Vector, vec2 } from '../../src/2d.ts';
import type { Action } from '../page/pad.ts';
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

const digging: Script = {
  start(world, { spade }) {
    const [hill, radius, { size, columns, rows }] = [named(world, 'hill'), Number(spade), EARTH];
    let dug = 0;
    return {
      sweep(from, to) {
        const strokes = Math.ceil(vec2.distance(from, to) / size) || 1;
        const places = Array.from({ length: strokes + 1 }, (_, i) => vec2.lerp(from, to, i / strokes));
        for (let i = 0; hill && i < columns * rows; i++) {
          const cell = { x: i % columns, y: Math.floor(i / columns) };
          const isNear = ({ x, y }: Vector): boolean =>
            Math.hypot(size * (cell.x + 0.5) - x, size * (cell.y + 0.5) - y) < radius;
          if (!places.some(isNear) || !hill.getCell(cell)) continue;
          hill.setCell(cell, 0);
          dug++;
        }
      },
      figures: () => ({ Dug: String(dug), Awake: String(world.stats.awake) }),
    };
  },
};

/** In rad/s and N·m. */
const FLIPPER = { speed: 14, maxForce: 250 };

const pinball: Script = {
  pad: ['left', 'right'],
  start(world, _, held) {
    const ball = named(world, 'ball');
    let [score, best] = [0, 0];
    ball?.on('impact', ({ b }) => {
      if (b.name === 'bumper') best = Math.max(best, ++score);
    });
    world.on('beforeStep', () => {
      for (const joint of world.joints.filter(({ name }) => name === 'left' || name === 'right')) {
        const sense = (joint.name === 'left') === held.has(joint.name as Action) ? 1 : -1;
        joint.motor = { ...FLIPPER, speed: sense * FLIPPER.speed };
      }
      if (!ball || ball.removed || ball.position.y > PINBALL.start.y - 0.1) return;
      Object.assign(ball, { position: PINBALL.start, velocity: { x: 0, y: 14 + 2 * Math.sin(7 * world.time) } });
      score = 0;
    });
    return { figures: () => ({ Score: String(100 * score), Best: String(100 * best) }) };
  },
};

export const SCRIPTS: Readonly<Record<string, Script | undefined>> = {
  wheels,
  rain,
  car,
  platformer,
  digging,
  pinball,
};
