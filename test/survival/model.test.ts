/**
 * Makes the same random calls on two worlds. The plain one only receives them. The busy one runs on the other back end,
 * is listened to and read, goes on detours that it rolls back, and is replaced by copies. They must never differ.
 */
import assert from 'node:assert/strict';
import { test } from 'vitest';
import { WORLD_EVENTS } from '../../src/api/events/listeners.ts';
import { fromAnotherRelease } from '../snapshot/tamper.ts';
import { kit, seeded } from '../support/fixture.ts';
import { FIRST_SEED, LONG } from '../support/long.ts';
import { SETUPS } from '../support/menagerie.ts';
import { isRefusal, randomCalls, readEverything } from './calls.ts';
import { checkInvariants } from './invariants.ts';

const [SEEDS, CALLS] = LONG ? [40, 250] : [2, 120];

/** A call may be refused, but only by a check of its arguments, and then it changes nothing. */
function attempt(call, world) {
  const before = world.hash();
  try {
    call.makeOn(world);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    assert.equal(world.hash(), before, `${call.name} changed the world before it threw: ${error.message}`);
  }
}

/** The model of contacts: what begins is not under way, and what ends is. */
function listen(world) {
  const open = new Set();
  for (const name of WORLD_EVENTS) world.on(name, () => {});
  for (const [begin, end] of [
    ['contactBegin', 'contactEnd'],
    ['sensorEnter', 'sensorExit'],
  ]) {
    const keyOf = (event) => `${begin} ${Object.values(event).map((value) => value.id ?? value)}`;
    world.on(begin, (event) => assert(!open.has(keyOf(event)) && open.add(keyOf(event)), `${keyOf(event)} twice`));
    world.on(end, (event) => assert(open.delete(keyOf(event)), `${keyOf(event)} ends unannounced`));
  }
  return open;
}

function play({ dimensions, solver }, seed) {
  const { World, grounded } = kit(dimensions);
  const random = seeded(Math.imul(seed, 0x9e3779b1));
  const nextCall = randomCalls(dimensions, random);
  const plain = grounded({ solver });
  let busy = grounded({ solver, backend: 'js' });
  const open = listen(busy);
  for (let count = 0; count < CALLS; count++) {
    const call = nextCall();
    try {
      for (const world of [plain, busy]) attempt(call, world);
      checkInvariants(busy);
      const whim = random();
      if (whim < 0.1) readEverything(busy);
      else if (whim < 0.18) detour(busy, nextCall, open);
      else if (whim < 0.19) busy = World.fromSnapshot(busy.snapshot());
      else if (whim < 0.21) {
        const rebuilt = World.fromSnapshot(fromAnotherRelease(plain.snapshot()));
        assert.equal(rebuilt.hash(), plain.hash(), 'the rebuilt world differs');
        rebuilt.step();
        checkInvariants(rebuilt);
      }
      assert.equal(busy.hash(), plain.hash(), 'the worlds differ');
    } catch (error) {
      error.message = `KUULA_SEED=${seed}, call ${count} (${call.name}): ${error.message}`;
      throw error;
    }
  }
}

function detour(world, nextCall, open) {
  const handles = () => [...world.bodies, ...world.joints, ...world.characters, ...(world.vehicles ?? [])];
  const [bytes, before, wereOpen] = [world.snapshot(), handles(), [...open]];
  for (let i = 0; i < 5; i++) attempt(nextCall(), world);
  const later = handles().filter((handle) => !before.includes(handle));
  world.restore(bytes);
  open.clear();
  for (const key of wereOpen) open.add(key);
  assert(handles().length === before.length && handles().every((handle, i) => handle === before[i]), 'other handles');
  assert(later.every((handle) => handle.removed));
  checkInvariants(world);
}

const RUNS = [...Array(SEEDS).keys()].flatMap((i) => SETUPS.map((setup) => ({ ...setup, seed: FIRST_SEED + i })));

test.each(RUNS)('random calls keep a world sound and repeatable: $dimensions D, $solver, seed $seed', (run) => {
  play(run, run.seed);
});
