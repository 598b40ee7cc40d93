import binaryen from 'assemblyscript/binaryen';
import { expect, test } from 'vitest';
import { packModules } from '../../scripts/assemblyscript/unpacker.ts';
import { readWasm } from '../../src/lanes/read-wasm.ts';
import { unpack } from '../../src/solvers/fast/memory/compile.ts';

/** After this, the slot of `$a` is free and holds 5. */
const USE_A = `
  (local.set $sum (local.get $n)) (local.set $a (i32.const 5))
  (local.set $sum (i32.add (i32.mul (local.get $sum) (local.get $sum)) (i32.mul (local.get $a) (local.get $a))))`;

/** Each has a local `$a` that is no longer named where `$b` is needed, or the reverse. A value that is read once would need no local. */
const BODIES = {
  oneAfterAnother: `
    ${USE_A}
    (local.set $b (i32.add (local.get $sum) (local.get $sum)))
    (i32.add (local.get $sum) (i32.mul (local.get $b) (local.get $b)))`,
  readBeforeSet: `
    ${USE_A}
    (i32.add (local.get $sum) (local.get $b))`,
  setInOneArm: `
    ${USE_A}
    (if (local.get $n) (then (local.set $b (i32.const 7))) (else (local.set $sum (local.get $b))))
    (local.get $sum)`,
  setAfterBranch: `
    ${USE_A}
    (block $skip (br_if $skip (local.get $n)) (local.set $b (i32.const 7)))
    (i32.add (local.get $sum) (local.get $b))`,
  neededInNextRound: `
    (local.set $a (i32.const 5))
    (loop $again
      (local.set $sum (i32.add (local.get $sum) (local.get $a)))
      (local.set $b (local.get $n)) (local.set $n (i32.sub (local.get $b) (i32.const 1)))
      (br_if $again (local.get $b)))
    (local.get $sum)`,
  carriedRoundLoop: `
    (loop $again
      (local.set $a (i32.const 5)) (local.set $sum (i32.add (local.get $sum) (local.get $a)))
      (if (local.get $n) (then (local.set $b (local.get $n))))
      (local.set $sum (i32.add (local.get $sum) (local.get $b)))
      (br_if $again (i32.ge_s (local.tee $n (i32.sub (local.get $n) (i32.const 1))) (i32.const 0))))
    (local.get $sum)`,
};

const functions = Object.entries(BODIES).map(
  ([name, body]) =>
    `(func (export "${name}") (param $n i32) (result i32) (local $a i32) (local $b i32) (local $sum i32) ${body})`,
);
const original = binaryen.parseText(`(module ${functions.join('\n')})`).emitBinary();
const [unpacked] = unpack(await packModules([original]));

test.each(Object.keys(BODIES))('packing does not change what a function returns: %s', (name) => {
  const [before, after] = [original, unpacked].map((bytes) => {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes));
    return [0, 1, 3].map((n) => exports[name](n));
  });
  expect(after).toEqual(before);
});

test('locals that are not needed together come to share a slot', () => {
  expect(readWasm(unpacked).bodies[0].localTypes).toHaveLength(2);
});
