// Loose bodies poured into a bin.
import { ball, bin, body, box, centered, isDynamic, type Random, scene, seededRandom, times, vector } from './parts.ts';
import type { Body, Dimensions, Scene, Shape } from './types.ts';

const SPACING = 1.2;
const LAYER_HEIGHT = 1.05;
const JITTER = 0.18;

type ShapeMaker = (random: Random) => Shape;

function jittered(index: number, count: number, random: Random): number {
  return centered(index, count, SPACING) + (random() - 0.5) * JITTER;
}

/** Layers of bodies no more than 1 across, `side` to a row, about to fall into a bin. */
export function pour(dimensions: Dimensions, side: number, layers: number, makeShape: ShapeMaker): Scene {
  const random = seededRandom(dimensions - 1);
  const perLayer = side ** (dimensions - 1);
  const poured = times(perLayer * layers, (index) => {
    const y = 1 + Math.floor(index / perLayer) * LAYER_HEIGHT;
    // The order of the draws is part of each scene's definition.
    if (dimensions === 2) {
      const x = jittered(index % side, side, random);
      return body(makeShape(random), { x, y });
    }
    const shape = makeShape(random);
    const x = jittered(index % side, side, random);
    return body(shape, { x, y, z: jittered(Math.floor(index / side) % side, side, random) });
  });
  return scene(dimensions, [...bin(dimensions, side * SPACING + 1, layers * SPACING + 10), ...poured]);
}

export function ballOrBox(dimensions: Dimensions): ShapeMaker {
  return (random) => (random() < 0.5 ? ball(dimensions, 0.45) : box(dimensions, 0.8));
}

/** A pile in which every seventh body is fifty times as dense as the rest. */
export function unevenPile(dimensions: Dimensions, side: number, layers: number): Scene {
  const { bodies } = pour(dimensions, side, layers, ballOrBox(dimensions));
  return scene(
    dimensions,
    bodies.map((each, index) => (index % 7 === 0 ? { ...each, density: 50 } : each)),
  );
}

/** A pile of boxes that a turning paddle never lets rest. */
export function mixer(columns: number, rows: number): Scene {
  const length = rows * 0.6;
  const hub = { x: 0, y: length / 2 + 2 };
  const isInTheWay = (each: Body): boolean =>
    isDynamic(each) && Math.abs(each.position.x) <= length / 2 + 1 && Math.abs(each.position.y - hub.y) <= 1.5;
  const { bodies } = pour(2, columns, rows, () => box(2, 0.8));
  const paddle = body(box(2, length, 1), hub, { type: 'kinematic', angularVelocity: 0.8 });
  return scene(2, [...bodies.filter((each) => !isInTheWay(each)), paddle]);
}

/** Gravel 0.1 across, and cobbles 1 across, poured over and between boulders 10 across. */
export function mixedSizes(dimensions: Dimensions, grains: number): Scene {
  const random = seededRandom(3);
  const width = dimensions === 2 ? 21 : 10.5;
  const either = (size: number): Shape => (random() < 0.5 ? ball(dimensions, size / 2) : box(dimensions, size));
  const cloud = (count: number, size: number, side: number, bottom: number): Body[] =>
    times(count, (index) => {
      const across = (place: number): number => (centered(place % side, side, 1.3) + (random() - 0.5) * 0.2) * size;
      const y = bottom + Math.floor(index / side ** (dimensions - 1)) * 1.3 * size;
      return body(either(size), vector(dimensions, across(index), y, across(Math.floor(index / side))));
    });
  const boulders =
    dimensions === 2
      ? [body(box(2, 10), { x: -5.3, y: 5 }), body(ball(2, 5), { x: 5.3, y: 5 })]
      : [body(box(3, 10), { x: 0, y: 5, z: 0 })];
  const cobbles = dimensions === 2 ? cloud(45, 1, 15, 10.7) : cloud(98, 1, 7, 10.7);
  const gravel = cloud(grains, 0.1, dimensions === 2 ? 140 : 24, dimensions === 2 ? 14.2 : 12.9);
  return scene(dimensions, [...bin(dimensions, width, 25), ...boulders, ...cobbles, ...gravel]);
}

/**
 * Bodies that drop from `height` into a bin made by `pour`, `count` in each step. They take the places of a
 * layer in turn, and fall fast enough to have left a place before it comes round again.
 */
export function rain(dimensions: Dimensions, side: number, height: number, count: number, step: number): Body[] {
  const random = seededRandom(Math.imul(step + 1, 2654435761));
  return times(count, (index) => {
    const place = step * count + index;
    const x = jittered(place % side, side, random);
    const z = jittered(Math.floor(place / side) % side, side, random);
    const velocity = vector(dimensions, 0, -5);
    return body(ballOrBox(dimensions)(random), vector(dimensions, x, height, z), { velocity });
  });
}
