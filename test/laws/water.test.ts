/** What is put in water obeys Archimedes, gains no energy, and comes to rest where hydrostatics has it. */
import { describe, expect, test } from 'vitest';
import { DIMENSIONS } from '../support/fixture.ts';
import { faultsIn, SEEDS } from '../support/seeds.ts';
import { faultIn } from './water-scenes.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test.each([
    ['any shape of any density comes to rest with its weight displaced', 'lone', 3],
    ['so do floats that are joined', 'chain', 1],
    ['so does a raft, and keeps its cargo', 'raft', 1],
    ['so do floats that jostle', 'crowd', 1],
    ['with little drag, nothing leaps higher than it fell from', 'undamped', 3],
    ['a hull heels or lolls as its metacentre says', 'hull', 8],
    ['a float sleeps as it would lie for good', 'rest', 1],
    ['turning is dragged alike about every axis', 'spin', 6],
    ['the cuts between flush pools are not felt', 'tiles', 14],
    ['a mooring carries weight less buoyancy', 'moored', 2],
    ['so does a bed or a ceiling', 'ceiling', 2],
    ['a stream carries what floats in it', 'river', 1],
    ['a float follows a slow tide', 'tide', 1],
    ['a float lies still under steps of any length', 'frames', 2],
  ])('%s', (_, family, count) => expect(faultsIn(faultIn, family, dimensions, SEEDS(count))).toEqual([]));
});
