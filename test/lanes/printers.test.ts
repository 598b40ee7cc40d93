import { transformSync } from 'esbuild';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { packModules } from '../../scripts/assemblyscript/unpacker.ts';
import { add, ifLess, mul, neg, sub } from '../../src/lanes/arithmetic.ts';
import { constantField, variableField } from '../../src/lanes/bundle.ts';
import { less, when } from '../../src/lanes/conditions.ts';
import { trace } from '../../src/lanes/graph.ts';
import { nameVariables } from '../../src/lanes/naming.ts';
import { printKernel, printLeaf } from '../../src/lanes/print-js.ts';
import { printWasm } from '../../src/lanes/print-wasm.ts';
import { array, load, save, traceScalar } from '../../src/lanes/scalar.ts';
import { unpack } from '../../src/solvers/fast/memory/compile.ts';
import { seeded } from '../support/fixture.ts';

const TRACED = { add, sub, mul, neg, ifLess };
const plainIn = (round) => ({
  add: (a, b) => round(a + b),
  sub: (a, b) => round(a - b),
  mul: (a, b) => round(a * b),
  neg: (a) => -a,
  ifLess: (a, b, then, otherwise) => (a < b ? then : otherwise),
});

/** Does a random computation four times, each on its own cells and on values from the times before, as a face's points do. */
function compute(seed, operations, get, set) {
  const values = [get(0), get(1)];
  for (let round = 0; round < 4; round++) {
    const random = seeded(seed);
    const below = (count) => Math.floor(count * random());
    const pick = () => (below(3) ? values.at(-1 - below(Math.min(values.length, 40))) : get(8 * round + below(8)));
    for (let i = 0; i < 60; i++) {
      const operation = Object.values(operations)[below(5)];
      values.push(operation(pick(), pick(), pick(), pick()));
      if (below(4) === 0) set(8 * round + below(8), values.at(-1));
    }
  }
}

const evaluate = (source) => new Function('r', transformSync(`return ${source}`, { loader: 'ts' }).code)(Math.fround);

async function instantiate(kernels) {
  const packed = await packModules([printWasm(kernels)]);
  vi.stubGlobal('TextEncoder', undefined);
  const memory = new WebAssembly.Memory({ initial: 1 });
  const module = new WebAssembly.Module(unpack(packed)[0]);
  vi.unstubAllGlobals();
  return { ...new WebAssembly.Instance(module, { env: { memory } }).exports, buffer: memory.buffer };
}

const SEEDS = [1, 2, 3, 4, 5, 6];
const start = (count) => Array.from({ length: count }, (_, i) => Math.fround(Math.sin(i + 1)));
/** The tracer does not keep the sign of a zero. */
const unsigned = (numbers) => Array.from(numbers, (number) => number + 0);

afterEach(() => vi.unstubAllGlobals());

describe('printed code computes what plain arithmetic does', () => {
  // The last fields lie beyond the offsets that can be packed as steps.
  const [FIELDS, fieldOf] = [1400, (cell) => 1 + 44 * cell];
  const kernels = SEEDS.map((seed) => {
    const get = (cell) => (cell % 8 < 2 ? constantField(fieldOf(cell) + 1) : variableField(fieldOf(cell)).get());
    const program = trace(() => compute(seed, TRACED, get, (cell, value) => variableField(fieldOf(cell)).set(value)));
    return { name: `kernel${seed}`, fields: FIELDS, program };
  });

  test('in kernels, which are unpacked where there is no TextEncoder', async () => {
    const wasm = await instantiate(kernels);
    const twins = evaluate(`[${nameVariables(kernels.map(printKernel))}]`);
    SEEDS.forEach((seed, i) => {
      const expected = start(4 * FIELDS);
      const [wide, narrow] = [new Float32Array(wasm.buffer, 0, expected.length), Float32Array.from(expected)];
      wide.set(expected);
      for (let lane = 0; lane < 4; lane++) {
        const at = (cell) => 4 * fieldOf(cell) + lane;
        const get = (cell) => expected[at(cell) + (cell % 8 < 2 ? 4 : 0)];
        compute(seed, plainIn(Math.fround), get, (cell, value) => expected.splice(at(cell), 1, value));
      }
      wasm[`kernel${seed}`](0, 16 * FIELDS);
      twins[i](narrow, new Int32Array(narrow.buffer), 0, 16 * FIELDS);
      expect(expected).not.toEqual(start(4 * FIELDS));
      expect(unsigned(wide)).toEqual(unsigned(expected));
      expect(unsigned(narrow)).toEqual(unsigned(expected));
    });
  });

  test('in leaves, with a value from before their branch', () => {
    const leaves = SEEDS.map((seed) => {
      const cells = array('cells', 'Float64');
      const program = traceScalar(() => {
        const first = load(cells, 0);
        const get = (cell) => (cell === 1 ? first : load(cells, cell));
        when(less(0, get(2)), () => compute(seed, TRACED, get, (cell, value) => save(cells, cell, value)));
      });
      return printLeaf(`leaf${seed}`, 'cells', program);
    });
    const printed = evaluate(`{${nameVariables(leaves)}}`);
    for (const seed of SEEDS) {
      const expected = start(32);
      const [cells, [first]] = [Float64Array.from(expected), expected];
      const get = (cell) => (cell === 1 ? first : expected[cell]);
      compute(seed, plainIn(Number), get, (cell, value) => expected.splice(cell, 1, value));
      printed[`leaf${seed}`](cells);
      expect(expected).not.toEqual(start(32));
      expect(unsigned(cells)).toEqual(unsigned(expected));
    }
  });
});
