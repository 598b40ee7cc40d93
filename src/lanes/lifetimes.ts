/** Finds which of a WebAssembly function's locals can share a slot, from the nesting of its blocks. */
import { type Instruction, OPCODE } from './read-wasm.ts';

/** Each arm of an `if` is one. */
interface Block {
  readonly start: number;
  readonly isLoop: boolean;
  hasEnded: boolean;
}

export interface Lifetime {
  /** The place of the first instruction that names the local, and the innermost block there. */
  readonly first: number;
  readonly home: Block;
  /** That of the last. It is null if the next round of a loop may need the local after that. */
  last: number | null;
  /** Whether it may be read on a path that has missed `first`. It may then hold its initial 0, or a value from the round before. */
  needsOwnSlot: boolean;
}

export function lifetimesOf(instructions: readonly Instruction[]): Map<number, Lifetime> {
  const blocks: Block[] = [{ start: 0, isLoop: false, hasEnded: false }];
  const lifetimes = new Map<number, Lifetime>();
  for (const [at, { bytes, local }] of instructions.entries()) {
    const [opcode] = bytes;
    if (opcode === OPCODE.else || opcode === OPCODE.end) (blocks.pop() as Block).hasEnded = true;
    if (opcode >= OPCODE.block && opcode <= OPCODE.else)
      blocks.push({ start: at, isLoop: opcode === OPCODE.loop, hasEnded: false });
    if (local === undefined) continue;
    const home = blocks[blocks.length - 1];
    const lifetime = lifetimes.get(local) ?? { first: at, home, last: at, needsOwnSlot: opcode === OPCODE.localGet };
    lifetime.needsOwnSlot ||= lifetime.home.hasEnded;
    lifetime.last = blocks.some(({ isLoop, start }) => isLoop && start > lifetime.first) ? null : at;
    lifetimes.set(local, lifetime);
  }
  return lifetimes;
}
