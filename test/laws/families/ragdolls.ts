/** Figures of ten parts, dropped on the ground. */
import { add, rotate, scale, sub, unit, v, Z } from '../algebra.ts';
import { G } from '../draft.ts';

const heightOf = (s) => s.pick(1.8, 1.8, s.spread(0.2, 10));

/** Its `place` is in its heights. */
function addRagdoll(s, height, rubbing, place?) {
  const [first, pose, kind] = [s.bodies.length, s.rotation(), s.pick('capsule', 'capsule', 'box')];
  const [limited, lift] = [s.chance(0.8), s.range(0.7, 1.6)];
  const at = (x, y) => scale(add(rotate(pose, v(x, y - 0.5)), place ?? v(0, lift)), height);
  const part = (from, to, thickness, mass) =>
    s.link(from, to, { thickness: thickness * height, kind, mass, friction: 0.6 });
  // Enough to hold the part against a tenth of its weight, at a tenth of the figure's height.
  const friction = (b) => rubbing && { friction: 0.01 * s.bodies[b].mass * G * height };
  const elbow = (a, b, anchor, min, max) =>
    s.hinge(a, b, anchor, { axis: rotate(pose, Z), ...(limited && { limits: { min, max } }), ...friction(b) });
  const socket = (a, b, anchor, swing) => {
    if (s.flat) return elbow(a, b, anchor, -swing, swing);
    const axis = unit(sub(s.bodies[b].position, anchor));
    return s.joint('ball', a, b, {
      anchor,
      axis,
      ...(limited && { swing, twist: { min: -0.5, max: 0.5 } }),
      ...friction(b),
    });
  };
  const trunk = part(at(0, 0.5), at(0, 0.84), 0.16, 35);
  const head = s.body({ shape: s.ball(0.065 * height), position: at(0, 0.92), mass: 5, friction: 0.6 });
  socket(trunk, head, at(0, 0.85), 0.6);
  for (const side of [-1, 1]) {
    const [shoulder, bend, hip, knee] = [
      at(0.09 * side, 0.8),
      at(0.27 * side, 0.8),
      at(0.055 * side, 0.5),
      at(0.055 * side, 0.26),
    ];
    const [arm, forearm] = [part(shoulder, bend, 0.05, 2), part(bend, at(0.46 * side, 0.8), 0.04, 1.5)];
    const [thigh, shin] = [part(hip, knee, 0.08, 8), part(knee, at(0.055 * side, 0), 0.06, 4)];
    socket(trunk, arm, shoulder, 1.4);
    elbow(arm, forearm, bend, 0, 2.3);
    socket(trunk, thigh, hip, 1);
    elbow(thigh, shin, knee, -2.3, 0);
  }
  const pace = Math.sqrt(G * height);
  const [velocity, spin] = [s.vector(0.7 * pace), scale(s.axis(), (s.random() * pace) / height)];
  s.launch([...s.bodies.keys()].slice(first), velocity, spin, at(0, 0.5));
}

function dropRagdoll(s, rubbing) {
  const height = heightOf(s);
  addRagdoll(s, height, rubbing);
  s.ground({ friction: 0.6 });
  return 15 * Math.max(1, Math.sqrt(height / 1.8));
}

export const ragdolls = (s) => ({ seconds: dropRagdoll(s, false), maySwing: true });

/** The same with friction in the joints. */
export const stiffRagdolls = (s) => ({ seconds: dropRagdoll(s, true), rests: true });

/** Up to 20 of them fall into a pit, in a heap with more loops than the direct solver takes. */
export function scrums(s) {
  const [height, count, across] = [heightOf(s), s.count(10, 20), s.flat ? 4 : 2];
  const at = (i) => 1.1 * ((i % across) - (across - 1) / 2);
  const layer = s.flat ? across : across * across;
  for (let i = 0; i < count; i++)
    addRagdoll(s, height, true, v(at(i), 0.7 + 1.1 * Math.floor(i / layer), s.deep(at(Math.floor(i / across)))));
  s.ground({ friction: 0.6 });
  s.pen(0.56 * across * height);
  return { seconds: 3 * Math.sqrt(height / 1.8) };
}
