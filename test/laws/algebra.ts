/** Vectors and quaternions for the laws, which share no arithmetic with the engine that they judge. */
export const v = (x = 0, y = 0, z = 0) => ({ x, y, z });
export const [ZERO, X, Y, Z] = [v(), v(1), v(0, 1), v(0, 0, 1)];
export const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };
export const DEGREE = Math.PI / 180;

export const add = (a, b) => v(a.x + b.x, a.y + b.y, a.z + b.z);
export const sub = (a, b) => v(a.x - b.x, a.y - b.y, a.z - b.z);
export const scale = (a, k) => v(a.x * k, a.y * k, a.z * k);
export const along = (a, direction, k) => add(a, scale(direction, k));
export const between = (a, b, share = 0.5) => along(a, sub(b, a), share);
export const dot = (a, b) => a.x * b.x + a.y * b.y + a.z * b.z;
export const cross = (a, b) => v(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
export const norm = (a) => Math.sqrt(dot(a, a));
export const unit = (a) => scale(a, 1 / norm(a));
export const apart = (a, b) => norm(sub(a, b));
export const angleBetween = (a, b) => Math.atan2(norm(cross(a, b)), dot(a, b));
export const sum = (items, of) => items.reduce((total, item, i) => total + of(item, i), 0);
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export const invert = (q) => ({ x: -q.x, y: -q.y, z: -q.z, w: q.w });
export const turn = (axis, angle) => ({ ...scale(unit(axis), Math.sin(angle / 2)), w: Math.cos(angle / 2) });
export const angleOf = (q) => 2 * Math.atan2(Math.sqrt(q.x * q.x + q.y * q.y + q.z * q.z), Math.abs(q.w));

/** The turn `a` after the turn `b`. */
export const compose = (a, b) => ({
  x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
  y: a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
  z: a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
  w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
});

export function rotate(q, a) {
  const x = 2 * (q.y * a.z - q.z * a.y);
  const y = 2 * (q.z * a.x - q.x * a.z);
  const z = 2 * (q.x * a.y - q.y * a.x);
  return v(a.x + q.w * x + q.y * z - q.z * y, a.y + q.w * y + q.z * x - q.x * z, a.z + q.w * z + q.x * y - q.y * x);
}

/** The least turn that takes +y to a direction. It is about z if the direction is in the plane. */
export function pointing(direction) {
  const axis = cross(Y, direction);
  return turn(norm(axis) > 1e-12 * norm(direction) ? axis : Z, angleBetween(Y, direction));
}

/** A 2D vector or turn, or a 3D one, in three dimensions. */
export const spatial = (a) => (typeof a === 'number' ? v(0, 0, a) : v(a.x, a.y, a.z ?? 0));
export const rotationOf = ({ angle, rotation }) => rotation ?? turn(Z, angle ?? 0);
