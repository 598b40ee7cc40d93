/** Damages documents at random, to see that each is loaded or refused in plain words. */
import { expect } from 'vitest';

const ODD = [null, -1, 0, 1e9, 1e300, 0.5, '', 'x', [], {}, true, [0, 0, 0], undefined];

export function spoiled(data, random) {
  const copy = structuredClone(data);
  const places = [];
  const visit = (value) => {
    for (const key of value && typeof value === 'object' ? Object.keys(value) : []) {
      places.push([value, key]);
      visit(value[key]);
    }
  };
  visit(copy);
  const [owner, key] = places[Math.floor(random() * places.length)];
  owner[key] = ODD[Math.floor(random() * ODD.length)];
  return copy;
}

export async function expectLoadedOrRefused(world, load) {
  const before = [world.hash(), world.bodies.length];
  await load().then(
    () => world.step(),
    ({ message }) => {
      expect(message).not.toMatch(
        /Cannot read prop|is not a function|is not iterable|Invalid (typed )?array|call stack|destructure|Reduce of/,
      );
      expect([world.hash(), world.bodies.length]).toEqual(before);
    },
  );
}

export const bytesOf = (data) => new TextEncoder().encode(typeof data === 'string' ? data : JSON.stringify(data));
