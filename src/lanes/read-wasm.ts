/** Splits the code of a WebAssembly module into instructions. It knows those that the printers and AssemblyScript use. */

export const OPCODE = { block: 2, loop: 3, if: 4, else: 5, end: 11, localGet: 0x20, localTee: 0x22, i32Const: 0x41 };
export const CODE_SECTION = 10;

export interface Instruction {
  /** Without its local or offset. */
  readonly bytes: readonly number[];
  readonly local?: number;
  /** For a load or a store. Both are in bytes. */
  readonly access?: { readonly offset: number; readonly alignment: number };
}

export interface FunctionBody {
  readonly parameters: number;
  /** The type of each local that is not a parameter. */
  readonly localTypes: readonly number[];
  readonly instructions: readonly Instruction[];
}

export interface ModuleCode {
  /** The sections before the code. */
  readonly head: readonly number[];
  readonly bodies: readonly FunctionBody[];
}

const PREAMBLE_BYTES = 8;
const [NUMERIC_PREFIX, SIMD_PREFIX] = [0xfc, 0xfd];
const [TYPE_SECTION, FUNCTION_SECTION] = [1, 3];
const BRANCH_TABLE = 14;
/** Blocks, branches, calls, globals and whole constants. */
const WITH_NUMBER = [OPCODE.block, OPCODE.loop, OPCODE.if, 12, 13, 16, 0x23, 0x24, OPCODE.i32Const, 0x42];
/** `f32.const` and `f64.const`; `memory.copy` and `memory.fill`; and `v128.const`, `i8x16.shuffle` and those that name a lane. */
const IMMEDIATE_BYTES: Record<number, number> = { 67: 4, 68: 8 };
const NUMERIC_IMMEDIATE_BYTES: Record<number, number> = { 10: 2, 11: 1 };
const SIMD_IMMEDIATE_BYTES: Record<number, number> = { 12: 16, 13: 16, 27: 1, 28: 1, 33: 1, 34: 1 };
const [FIRST_ACCESS, LAST_ACCESS, LAST_SIMD_ACCESS] = [0x28, 0x3e, 11];

class Reader {
  at = PREAMBLE_BYTES;
  private readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** In LEB128. */
  number(): number {
    const byte = this.bytes[this.at++];
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  skip(count: number): void {
    this.at += count;
  }

  since(start: number): number[] {
    return Array.from(this.bytes.subarray(start, this.at));
  }

  list<Item>(read: () => Item): Item[] {
    return Array.from({ length: this.number() }, read);
  }

  /** Returns how many parameters it has. */
  functionType(): number {
    this.skip(1);
    return [0, 1].map(() => this.list(() => this.number()).length)[0];
  }

  body(parameters: number): FunctionBody {
    const end = this.number() + this.at;
    const groups = this.list(() => new Array<number>(this.number()).fill(this.number()));
    const instructions: Instruction[] = [];
    while (this.at < end) instructions.push(this.instruction());
    return { parameters, localTypes: groups.flat(), instructions };
  }

  private instruction(): Instruction {
    const start = this.at;
    const opcode = this.bytes[this.at++];
    const simd = opcode === SIMD_PREFIX ? this.number() : null;
    if (opcode >= OPCODE.localGet && opcode <= OPCODE.localTee) return { bytes: [opcode], local: this.number() };
    if (simd === null ? opcode >= FIRST_ACCESS && opcode <= LAST_ACCESS : simd <= LAST_SIMD_ACCESS) {
      const alignment = 1 << this.number();
      return { bytes: this.since(start), access: { alignment, offset: this.number() } };
    }
    if (opcode === BRANCH_TABLE) for (let labels = this.number(); labels >= 0; labels--) this.number();
    if (opcode === NUMERIC_PREFIX) this.skip(NUMERIC_IMMEDIATE_BYTES[this.number()] ?? 0);
    if (WITH_NUMBER.includes(opcode)) this.number();
    this.skip((simd === null ? IMMEDIATE_BYTES[opcode] : SIMD_IMMEDIATE_BYTES[simd]) ?? 0);
    return { bytes: this.since(start) };
  }
}

/** The code must be the module's last section. */
export function readWasm(bytes: Uint8Array): ModuleCode {
  const reader = new Reader(bytes);
  let [types, functions]: number[][] = [[], []];
  while (bytes[reader.at] !== CODE_SECTION) {
    const section = bytes[reader.at++];
    const end = reader.number() + reader.at;
    if (section === TYPE_SECTION) types = reader.list(() => reader.functionType());
    if (section === FUNCTION_SECTION) functions = reader.list(() => reader.number());
    reader.at = end;
  }
  const head = reader.since(0);
  reader.skip(1);
  if (reader.number() + reader.at !== bytes.length) throw new Error('A section follows the code.');
  return { head, bodies: Array.from({ length: reader.number() }, (_, i) => reader.body(types[functions[i]])) };
}
