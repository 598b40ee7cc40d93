/** What a family draws its scene on. All is written in three dimensions, and a 2D scene is flattened at the end. */
import { add, apart, between, cross, norm, pointing, scale, sub, times, turn, unit, v, Y, Z, ZERO } from './algebra.ts';

export const G = 9.81;
/** Bodies with these fields touch all others, but not each other. */
export const APART = { category: 2, mask: 1 };

/** Tommy Ettinger's Mulberry32, started from a hash, so that neighbouring seeds and families have nothing in common. */
export function randomFrom(text) {
  let state = 0;
  for (const letter of text) state = Math.imul(state ^ letter.charCodeAt(0), 0x9e3779b1) ^ (state >>> 15);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

function flatten(data) {
  if (Array.isArray(data)) return data.map(flatten);
  if (typeof data !== 'object' || data === null) return data;
  const { z, depth, axle, rotation, angularVelocity, ...kept } = data;
  const flat = Object.fromEntries(Object.entries(kept).map(([key, value]) => [key, flatten(value)]));
  if (rotation) flat.angle = 2 * Math.atan2(rotation.z, rotation.w);
  if (angularVelocity) flat.angularVelocity = angularVelocity.z;
  if (flat.type === 'sphere') flat.type = 'circle';
  if (flat.type === 'ball') flat.type = 'hinge';
  if (flat.type === 'hinge') delete flat.axis;
  return flat;
}

export class Draft {
  world = {};
  bodies = [];
  joints = [];
  vehicles = [];

  /** With `more` set to 1, each `count` is one greater: that gives a like scene. */
  constructor(dimensions, key = '', more = 0) {
    this.dimensions = dimensions;
    this.flat = dimensions === 2;
    this.random = randomFrom(key);
    this.more = more;
  }

  get scene() {
    const { dimensions, world, bodies, joints, vehicles } = this;
    const scene = { format: 1, dimensions, world, bodies, joints, ...(vehicles.length > 0 && { vehicles }) };
    return this.flat ? flatten(scene) : scene;
  }

  range = (least, most) => least + (most - least) * this.random();
  /** Evenly over the orders of magnitude. */
  spread = (least, most) => least * (most / least) ** this.random();
  within = (most) => this.range(-most, most);
  whole = (least, most) => Math.floor(this.range(least, most + 1));
  count = (least, most) => this.whole(least, most) + this.more;
  chance = (share = 0.5) => this.random() < share;
  pick = (...choices) => choices[this.whole(0, choices.length - 1)];
  /** A quantity that leads out of the plane. */
  deep = (amount) => (this.flat ? 0 : amount);
  vector = (most) => v(this.within(most), this.within(most), this.deep(this.within(most)));
  direction = () => unit(this.vector(1));
  axis = () => (this.flat ? scale(Z, this.pick(-1, 1)) : this.direction());
  rotation = (most = Math.PI) => turn(this.axis(), this.within(most));
  /** In metres: mostly the things of a room, and otherwise anything from 1 cm to 10 m. */
  size = () => (this.chance(0.6) ? this.spread(0.1, 2) : this.spread(0.01, 10));
  /** A ratio of masses. */
  ratio = () => (this.chance(0.3) ? 1 : this.spread(1, 1000));

  box = (width, height = width, depth = width) => ({ type: 'box', width, height, depth });
  ball = (radius) => ({ type: 'sphere', radius });
  /** A disc whose axle is along z. */
  wheel = (radius, width) =>
    this.flat ? this.ball(radius) : { type: 'cylinder', radius, height: width, rotation: pointing(Z) };

  /** A convex outline in the plane, which 3D gives a depth. */
  prism(outline, depth) {
    if (this.flat) return { type: 'polygon', points: outline };
    return { type: 'hull', points: outline.flatMap(({ x, y }) => [v(x, y, -depth / 2), v(x, y, depth / 2)]) };
  }

  barKind = () => this.pick('box', 'box', 'capsule', 'cylinder', 'taper', 'hammer');

  /** A slender shape along y, within a box of this length and thickness. A taper and a hammer are off centre. */
  bar(length, thickness, kind = this.barKind()) {
    const [end, side] = [length / 2, thickness / 2];
    if (kind === 'capsule' || (kind === 'cylinder' && !this.flat)) return { type: kind, radius: side, height: length };
    if (kind === 'taper') {
      return this.prism([v(-side, -end), v(side, -end), v(side / 2, end), v(-side / 2, end)], thickness);
    }
    if (kind !== 'hammer') return this.box(thickness, length);
    return [this.box(0.6 * thickness, length), { ...this.ball(side), offset: v(0, end / 2), density: 10 }];
  }

  lumpKind = () => this.pick('ball', 'box', 'box', 'capsule', 'cylinder', 'hull', 'compound');

  /** A stout shape, within a ball of this diameter. */
  lump(size, kind = this.lumpKind()) {
    if (kind === 'ball') return this.ball(size / 2);
    if (kind === 'capsule') return this.bar(size, size * this.range(0.3, 0.7), kind);
    if (kind === 'cylinder') return this.bar(size * this.range(0.3, 0.7), size * this.range(0.4, 0.7), kind);
    if (kind === 'box') return this.box(...times(3, () => size * this.range(0.25, 0.57)));
    if (kind === 'compound') {
      return [
        this.box(0.7 * size, 0.2 * size, 0.3 * size),
        { ...this.ball(0.15 * size), offset: v(size / 5, size / 5) },
      ];
    }
    const corners = this.whole(3, 7);
    const outline = times(corners, (i) => {
      const angle = (2 * Math.PI * (i + this.within(0.2))) / corners;
      return v(0.42 * size * Math.cos(angle), 0.42 * size * Math.sin(angle));
    });
    return this.prism(outline, 0.5 * size);
  }

  /** Adds a body, and gives its index. */
  body = (definition) => this.bodies.push(definition) - 1;
  fixed = (shape, position, fields) => this.body({ type: 'static', shape, position, ...fields });
  ground = (fields, level = 0) => this.fixed({ type: 'plane', normal: Y }, v(0, level), fields);

  /** Walls about the y axis, as planes. */
  pen(halfWidth, fields) {
    for (const normal of [v(1), v(-1), v(0, 0, 1), v(0, 0, -1)].slice(0, this.flat ? 2 : 4)) {
      this.fixed({ type: 'plane', normal }, scale(normal, -halfWidth), fields);
    }
  }

  /** A bar from one point to another. `fill` is the share of that way that its shape takes up. */
  link(from, to, { thickness, kind = 'box', fill = 1, ...fields }) {
    const shape = this.bar(fill * apart(from, to), thickness, kind);
    return this.body({ shape, position: between(from, to), rotation: pointing(sub(to, from)), ...fields });
  }

  /** With `a` null, `b` is joined to the world. In 2D a ball joint is a hinge. */
  joint = (type, a, b, fields) => this.joints.push({ type, ...(a !== null && { a }), b, ...fields }) - 1;
  hinge = (a, b, anchor, fields) => this.joint('hinge', a, b, { anchor, axis: Z, ...fields });
  rod = (a, b, anchorA, anchorB, fields) => this.joint('distance', a, b, { anchorA, anchorB, ...fields });
  rope = (a, b, from, to, slack = 1) => this.rod(a, b, from, to, { limits: { max: slack * apart(from, to) } });

  weightless() {
    this.world.gravity = ZERO;
  }

  /**
   * Sets bodies moving as one rigid thing, which breaks no joint between them. A velocity is that of a centre of mass,
   * so each body's is put at its origin.
   */
  launch(bodies, velocity, angularVelocity = ZERO, pivot = ZERO) {
    for (const body of bodies.map((index) => this.bodies[index])) {
      body.velocity = add(velocity, cross(angularVelocity, sub(body.position, pivot)));
      if (norm(angularVelocity) > 0) Object.assign(body, { angularVelocity, localCenterOfMass: ZERO });
    }
  }
}
