/** What a game does to a running world leaves nothing stale behind, and throws nothing about. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS } from '../support/fixture.ts';
import { faultsIn, SEEDS } from '../support/seeds.ts';
import * as handling from './edits-handling-scenes.ts';
import * as editing from './edits-scenes.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const faults = ({ faultIn }, family, count) => faultsIn(faultIn, family, dimensions, SEEDS(count));

  test.each([
    ['after an edit, a world that slept goes on as one that never does', 'sleep', 12],
    ['a world that was edited goes on as one that is built so', 'afresh', 12],
    ['what begins ends once, through any edits and those of handlers', 'events', 8],
    ['an event names its shape, though a handler has cut others out', 'bricks', 6],
  ])('%s', (_, family, count) => expect(faults(editing, family, count)).toEqual([]));

  test.each([
    ['debris that is made in one place comes apart gently', 'debris', 2],
    ['so does a stream of things from one point', 'stream', 2],
    ['so does what is put into a pile', 'teleport', 2],
    ['what is put part of the way into a wall comes back out', 'wall', 4],
    ["what is thrown has the hand's velocity", 'throw', 12],
    ['a platform that is led once a frame keeps its load', 'platform', 4],
  ])('%s', (_, family, count) => expect(faults(handling, family, count)).toEqual([]));

  test('a pointer drags nothing through a wall or floor', () => expect(faults(handling, 'drag', 2)).toEqual([]));
});
