/**
 * Rewrites a module as phrases: some fixed bytes, and perhaps an operand. Code that does the same to other values then
 * gives the same phrases and operands, which is what gzip needs. A local is given by how recently it was used, as in the
 * move-to-front coding of Bentley, Sleator, Tarjan and Wei. Locals that are not needed together come to share a slot.
 */
import { type Lifetime, lifetimesOf } from './lifetimes.ts';
import { CODE_SECTION, type FunctionBody, type Instruction, type ModuleCode, OPCODE } from './read-wasm.ts';

/** What follows a phrase's bytes. From `take` on it is a number, which takes `NUMBER_BYTES` in the module. */
export const ACTION = {
  none: 0,
  /** Room for the size of a function, which has `detail` parameters. */
  begin: 1,
  /** Nothing, but that size is now known. */
  finish: 2,
  /** A slot for a local of the type `detail`: any that is free, or one that was never used. */
  take: 3,
  takeUnused: 4,
  /** From here on a phrase has an operand. This is twice the rank of a slot in use, plus 1 if that is then free. */
  use: 5,
  /** The number of slots of the type `detail`. */
  declare: 6,
  /** An offset, in units of `detail` bytes. */
  offset: 7,
};

export const [NUMBER_BYTES, SIZE_BYTES] = [2, 3];
export const NUMBER_LIMIT = 2 ** (7 * NUMBER_BYTES);
/** `i32`, `f64`, `v128`, `i64` and `f32`. */
export const LOCAL_TYPES = [0x7f, 0x7c, 0x7b, 0x7e, 0x7d];

export interface Phrase {
  readonly bytes: readonly number[];
  readonly action: number;
  readonly detail: number;
  readonly operand?: number;
}

const plain = (...bytes: number[]): Phrase => ({ bytes, action: ACTION.none, detail: 0 });
const leb128 = (value: number): number[] => (value < 128 ? [value] : [128 + (value % 128), ...leb128(value >> 7)]);
const bytesAfter = (action: number): number =>
  action === ACTION.begin ? SIZE_BYTES : action >= ACTION.take ? NUMBER_BYTES : 0;

export const bytesIn = (phrases: readonly Phrase[]): number =>
  phrases.reduce((sum, { bytes, action }) => sum + bytes.length + bytesAfter(action), 0);

/** Those of one type, as the unpacker will find them. */
class Slots {
  count = 0;
  private free = 0;
  /** The locals that have one, the most recent first. */
  private readonly recent: number[] = [];

  /** For the instruction at this place, which names the local. */
  mention(local: number, at: number, { first, last, needsOwnSlot }: Lifetime): Pick<Phrase, 'action' | 'operand'> {
    if (at === first) {
      if (needsOwnSlot || this.free === 0) this.count++;
      else this.free--;
      this.recent.unshift(local);
      return { action: needsOwnSlot ? ACTION.takeUnused : ACTION.take };
    }
    const rank = this.recent.indexOf(local);
    const frees = at === last && !needsOwnSlot;
    this.recent.splice(rank, 1);
    if (frees) this.free++;
    else this.recent.unshift(local);
    return { action: ACTION.use, operand: 2 * rank + Number(frees) };
  }
}

function phraseOfAccess(bytes: readonly number[], { offset, alignment }: NonNullable<Instruction['access']>): Phrase {
  if (offset === 0 || offset >= NUMBER_LIMIT || offset % alignment !== 0) return plain(...bytes, ...leb128(offset));
  return { bytes, action: ACTION.offset, detail: alignment, operand: offset / alignment };
}

function phrasesOfBody({ parameters, localTypes, instructions }: FunctionBody): Phrase[] {
  const lifetimes = lifetimesOf(instructions);
  const slots = LOCAL_TYPES.map(() => new Slots());
  const code = instructions.slice(0, -1).map(({ bytes, local, access }, at): Phrase => {
    if (access) return phraseOfAccess(bytes, access);
    if (local === undefined) return plain(...bytes);
    if (local < parameters) return plain(...bytes, local);
    const detail = LOCAL_TYPES.indexOf(localTypes[local - parameters]);
    return { bytes, detail, ...slots[detail].mention(local, at, lifetimes.get(local) as Lifetime) };
  });
  const declarations = slots.flatMap(({ count }, detail) =>
    count > 0 ? [{ bytes: [], action: ACTION.declare, detail, operand: count }, plain(LOCAL_TYPES[detail])] : [],
  );
  return [
    { bytes: [], action: ACTION.begin, detail: parameters },
    plain(declarations.length / 2),
    ...declarations,
    ...code,
    { bytes: [OPCODE.end], action: ACTION.finish, detail: 0 },
  ];
}

export function phrasesOf({ head, bodies }: ModuleCode): Phrase[] {
  const code = [plain(...leb128(bodies.length)), ...bodies.flatMap(phrasesOfBody)];
  return [plain(...head, CODE_SECTION, ...leb128(bytesIn(code))), ...code];
}
