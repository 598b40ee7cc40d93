// How steep can a slope be before a ball slips instead of rolling? Sweeps the angle, and writes a CSV file:
//   node examples/sweep/main.mjs [FILE]
import { writeFileSync } from 'node:fs';
import { radians, vec3, World } from 'kuula/3d';

const GRAVITY = 9.81;
const RADIUS = 0.05;
const FRICTION = 0.3;

/**
 * Lets a ball go from rest for a second.
 * @param {number} slope in radians
 */
function simulate(slope) {
  // `strict` throws rather than give a result that was not found exactly.
  const world = new World({ solver: 'exact', strict: true, gravity: { x: 0, y: -GRAVITY, z: 0 } });
  const normal = { x: Math.sin(slope), y: Math.cos(slope), z: 0 };
  world.add({ type: 'static', shape: { type: 'plane', normal }, friction: FRICTION });
  const ball = world.add({
    shape: { type: 'sphere', radius: RADIUS },
    position: vec3.scale(normal, RADIUS),
    friction: FRICTION,
  });
  for (let step = 0; step < 60; step++) world.step(1 / 60);

  const [{ point }] = ball.contacts();
  return { acceleration: vec3.length(ball.velocity) / world.time, slip: vec3.length(ball.velocityAt(point)) };
}

/**
 * The textbook's acceleration: the ball rolls while tan θ ≤ 7μ/2, and slides beyond.
 * @param {number} slope in radians
 */
function predict(slope) {
  return GRAVITY * Math.max((5 / 7) * Math.sin(slope), Math.sin(slope) - FRICTION * Math.cos(slope));
}

const rows = [];
for (let degrees = 2; degrees <= 80; degrees += 2) {
  const { acceleration, slip } = simulate(radians(degrees));
  rows.push([degrees, acceleration, predict(radians(degrees)), slip].join(','));
}

const file = process.argv[2] ?? 'sweep.csv';
writeFileSync(file, `degrees,acceleration,predicted,slip\n${rows.join('\n')}\n`);
console.log(`Wrote ${rows.length} slopes to ${file}.`);
