import { expect, onTestFinished, test, vi } from 'vitest';
import { Workspace } from '../../../src/solvers/fast/memory/workspace.ts';
import { DIMENSIONS, seeded } from '../../support/fixture.ts';
import { menagerie, play } from '../../support/menagerie.ts';

test.each(DIMENSIONS)('in %iD, a phase whose scratch fills is run again, and no bit changes', (dimensions) => {
  const hashOf = (backend) => play(menagerie(dimensions, { solver: 'fast', backend }), 80).hash();
  const expected = hashOf('js');
  const [{ call }, random, rerun] = [Workspace.prototype, seeded(1), new Set()];
  const spy = vi.spyOn(Workspace.prototype, 'call').mockImplementation(function cramped(state, phase, ...numbers) {
    const { firstFree, scratchFloats } = this;
    const room = rerun.has(phase.name) ? Math.floor(400 * random()) : 0;
    this.firstFree = this.ints.length - 2 * room;
    const result = call.call(this, state, phase, ...numbers);
    if (this.scratchFloats !== scratchFloats) rerun.add(phase.name);
    Object.assign(this, { firstFree, scratchFloats });
    return result;
  });
  onTestFinished(() => spy.mockRestore());
  expect(hashOf('wasm')).toBe(expected);
  expect([...rerun].sort()).toEqual([
    'addPairs',
    'chooseSwungBodies',
    'commitUnlessBegun',
    'planIslands',
    'proposeListed',
    'siftFastBodies',
    'solveRound',
  ]);
});
