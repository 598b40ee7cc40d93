/** A figure of ten parts. */
import { add, rotate, scale, sub, unit, v, Z } from './algebra.ts';
import { G } from './draft.ts';

/** Its `place` is in its heights. */
export function addRagdoll(s, height, rubbing, place?) {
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
