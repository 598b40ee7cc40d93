// What the gallery's scenes are made of.
import type { Vector } from '../../src/2d.ts';
import type { Body2, Body3 } from './types.ts';

export const COLORS = {
  coral: '#ff7a66',
  amber: '#ffc145',
  teal: '#3ecfb2',
  blue: '#58a6ff',
  violet: '#b48cff',
  pink: '#ff8fc0',
  wood: '#c9965f',
  steel: '#c3ccdd',
};

export const RAINBOW = [COLORS.coral, COLORS.amber, COLORS.teal, COLORS.blue, COLORS.violet, COLORS.pink];

export const xy = (x: number, y: number): Vector => ({ x, y });

/** Points from a flat list: x, y, x, y and so on. */
export const pointsOf = (...numbers: number[]): Vector[] =>
  numbers.flatMap((x, index) => (index % 2 === 0 ? xy(x, numbers[index + 1]) : []));

export function disc(x: number, y: number, radius: number, more?: Partial<Body2>): Body2 {
  return { shape: { type: 'circle', radius }, position: { x, y }, ...more };
}

export function crate(x: number, y: number, width: number, height = width, more?: Partial<Body2>): Body2 {
  return { shape: { type: 'box', width, height }, position: { x, y }, ...more };
}

export function wall(x: number, y: number, width: number, height: number, more?: Partial<Body2>): Body2 {
  return crate(x, y, width, height, { type: 'static', ...more });
}

export function line(from: Vector, to: Vector, more?: Partial<Body2>): Body2 {
  return { type: 'static', shape: { type: 'segment', from, to }, ...more };
}

export const GROUND: Body2 = { type: 'static', shape: { type: 'plane', normal: xy(0, 1) } };

export const FLOOR: Body3 = { type: 'static', shape: { type: 'plane', normal: { x: 0, y: 1, z: 0 } } };

export function block([x, y, z]: number[], [width, height, depth]: number[], more?: Partial<Body3>): Body3 {
  return { type: 'static', shape: { type: 'box', width, height, depth }, position: { x, y, z }, ...more };
}

export function regularPolygon(sides: number, radius: number): Vector[] {
  return Array.from({ length: sides }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / sides;
    return xy(radius * Math.cos(angle), radius * Math.sin(angle));
  });
}
