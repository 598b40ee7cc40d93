/**
 * The pass that turns packed text back into a module. It runs as WebAssembly, since JavaScript that has not warmed up takes
 * ten times as long. It finds the text at the start of its memory, and leaves the module there.
 */
import { add, ifLess, mul, sub } from './arithmetic.ts';
import type { Lane, Node, Program } from './graph.ts';
import { and, equal, firstOf, increment, less, loop, or, shiftRight, when } from './logic.ts';
import { LAST_BASE, LEADING_BASE, type PackedCode, ZERO_DIGIT } from './pack-wasm.ts';
import { ACTION, LOCAL_TYPES, OPERAND_BYTES, OPERAND_LIMIT } from './phrases.ts';
import { array, load, save, traceScalar } from './scalar.ts';

/** The numbers of a phrase's entry. */
const ENTRY = { action: 0, detail: 1, length: 2, bytes: 3 };
const VARIABLES = ['leading', 'number', 'entry', 'rank', 'step', 'output', 'nextLocal'] as const;

class Unpacker {
  /** The first integer that is not in use. */
  end: number;
  private readonly bytes: Node = array('bytes', 'Uint8');
  private readonly ints: Node = array('ints', 'Int32');
  private readonly code: PackedCode;
  /** Where these tables start among the integers. */
  private readonly variables: number;
  private readonly numbers: number;
  private readonly entries: number;
  private readonly offsets: number;
  /** For each type: how many locals are in use, those with the most recent last, and then the free ones. */
  private readonly locals: number;

  constructor(code: PackedCode) {
    this.code = code;
    this.end = Math.ceil(Math.max(code.size, code.text.length) / Int32Array.BYTES_PER_ELEMENT);
    this.variables = this.allot(VARIABLES.length);
    this.numbers = this.allot(code.streams.end);
    this.entries = this.allot(code.distinctPhrases);
    this.offsets = this.allot(code.distinctPhrases);
    this.locals = this.allot(LOCAL_TYPES.length * OPERAND_LIMIT);
  }

  run(): void {
    const { numbers, ints } = this;
    const { text, streams, distinctPhrases } = this.code;
    this.set('number', numbers);
    loop(0, text.length, increment, (at) => this.readDigit(sub(load(this.bytes, at), ZERO_DIGIT)));
    this.set('entry', numbers);
    loop(this.entries, this.entries + distinctPhrases, increment, (at) => {
      const length = load(ints, add(this.get('entry'), ENTRY.length));
      save(ints, at, this.advance('entry', add(length, ENTRY.bytes)));
    });
    this.set('rank', numbers + streams.locals);
    this.set('step', numbers + streams.steps);
    loop(numbers + streams.order, numbers + streams.locals, increment, (at) => this.writePhrase(load(ints, at)));
  }

  private readDigit(digit: Lane): void {
    const leading = this.get('leading');
    save(this.ints, this.advance('number', less(digit, LAST_BASE)), add(mul(leading, LAST_BASE), digit));
    this.set('leading', ifLess(digit, LAST_BASE, 0, add(mul(leading, LEADING_BASE), sub(digit, LAST_BASE))));
  }

  private writePhrase(phrase: Lane): void {
    const { ints, bytes } = this;
    const entry = load(ints, add(phrase, this.entries));
    const [action, detail, length] = [ENTRY.action, ENTRY.detail, ENTRY.length].map((i) => load(ints, add(entry, i)));
    const output = this.advance('output', length);
    loop(0, length, increment, (i) => save(bytes, add(output, i), load(ints, add(add(entry, i), ENTRY.bytes))));
    const list = add(mul(detail, OPERAND_LIMIT), this.locals);
    when(action, () =>
      firstOf([
        [less(ACTION.offset, action), () => this.writeOperand(this.local(action, list))],
        [equal(action, ACTION.offset), () => this.writeOperand(this.offset(phrase, detail))],
        [equal(action, ACTION.declare), () => this.writeOperand(this.declare(list))],
        [equal(action, ACTION.begin), () => this.set('nextLocal', detail)],
      ]),
    );
  }

  private offset(phrase: Lane, unit: Lane): Lane {
    const zigzag = load(this.ints, this.advance('step', 1));
    const step = ifLess(0, and(zigzag, 1), sub(-1, shiftRight(zigzag, 1)), shiftRight(zigzag, 1));
    const offset = add(load(this.ints, add(phrase, this.offsets)), mul(step, unit));
    save(this.ints, add(phrase, this.offsets), offset);
    return offset;
  }

  private declare(list: Lane): Lane {
    const count = load(this.ints, this.advance('rank', 1));
    save(this.ints, list, 0);
    loop(0, count, increment, (i) => save(this.ints, increment(add(list, i)), this.advance('nextLocal', 1)));
    return count;
  }

  private local(action: Lane, list: Lane): Lane {
    const { ints } = this;
    const takes = equal(action, ACTION.take);
    const inUse = add(load(ints, list), takes);
    const rank = load(ints, this.advance('rank', sub(1, takes)));
    const top = add(list, inUse);
    const place = ifLess(0, takes, top, sub(top, rank));
    const local = load(ints, place);
    loop(place, top, increment, (at) => save(ints, at, load(ints, increment(at))));
    save(ints, top, local);
    save(ints, list, sub(inUse, equal(action, ACTION.release)));
    return local;
  }

  /** In LEB128, which may be longer than it needs to be. */
  private writeOperand(value: Lane): void {
    const output = this.advance('output', OPERAND_BYTES);
    save(this.bytes, output, or(value, 128));
    save(this.bytes, increment(output), shiftRight(value, 7));
  }

  private allot(count: number): number {
    this.end += count;
    return this.end - count;
  }

  private get(name: (typeof VARIABLES)[number]): Lane {
    return load(this.ints, this.variables + VARIABLES.indexOf(name));
  }

  private set(name: (typeof VARIABLES)[number], value: Lane): void {
    save(this.ints, this.variables + VARIABLES.indexOf(name), value);
  }

  /** Returns what the variable was. */
  private advance(name: (typeof VARIABLES)[number], by: Lane): Lane {
    const value = this.get(name);
    this.set(name, add(value, by));
    return value;
  }
}

export function traceUnpacker(code: PackedCode): { program: Program; memoryBytes: number } {
  const unpacker = new Unpacker(code);
  return {
    program: traceScalar(() => unpacker.run(), 'pass'),
    memoryBytes: unpacker.end * Int32Array.BYTES_PER_ELEMENT,
  };
}
