// Turns the text of `src/lanes/pack-wasm.ts` back into modules. JavaScript that has not warmed up would take ten times as long.
// It finds the text at the start of its memory, and returns where it left the modules. `unpacker.ts` declares the constants.

@unmanaged class Entry {
  action: i32;
  detail: i32;
  length: i32;
  // Addresses: of its bytes, and of its next operand in the text.
  bytes: i32;
  operand: i32;
}

// For one type of local: the next slot that was never used, and the addresses of two stacks' tops. The stacks lie after these.
@unmanaged class Slots {
  unused: i32;
  // The most recent is on top.
  inUse: i32;
  free: i32;
  noneFree: i32;
}

@inline function entryAt(index: i32): Entry { return changetype<Entry>(ENTRIES + ENTRY_BYTES * index); }
@inline function slotsOf(type: i32): Slots { return changetype<Slots>(SLOTS + SLOTS_BYTES * type); }

// The address after the number that was last read.
let after = 0;
let nextSlot = 0;

// Most have one digit.
@inline function quickNumberAt(at: i32): i32 {
  const digit = <i32>load<u8>(at) - ZERO_DIGIT;
  after = at + 1;
  return digit < LAST_BASE ? digit : numberAt(at);
}

function numberAt(at: i32): i32 {
  let leading = 0, digit = <i32>load<u8>(at) - ZERO_DIGIT;
  for (; digit >= LAST_BASE; digit = <i32>load<u8>(++at) - ZERO_DIGIT) leading = leading * LEADING_BASE + digit - LAST_BASE;
  after = at + 1;
  return leading * LAST_BASE + digit;
}

function readEntries(): void {
  for (let index = 0, at = 0, bytes = PHRASE_BYTES, operands = OPERANDS_START; index < PHRASES; index++) {
    const entry = entryAt(index);
    entry.action = numberAt(at);
    entry.detail = numberAt(after);
    entry.length = numberAt(after);
    entry.bytes = bytes;
    for (let i = 0; i < entry.length; i++) store<u8>(bytes++, numberAt(after));
    at = after;
    if (entry.action < ACTION_USE) continue;
    const length = numberAt(operands);
    entry.operand = after;
    operands = after + length;
  }
}

export function unpack(): i32 {
  readEntries();
  let output = OUTPUT, body = 0, rare = COMMON_PHRASES;
  for (let at = ORDER_START; at < OPERANDS_START; ) {
    const code = quickNumberAt(at);
    at = after;
    const entry = entryAt(code == NEXT_RARE ? rare++ : code - 1);
    // What is copied beyond the phrase is written over by the next.
    if (entry.length <= 8) store<u64>(output, load<u64>(entry.bytes));
    else memory.copy(output, entry.bytes, entry.length);
    output += entry.length;
    if (entry.action == ACTION_NONE) continue;
    // Numbers are in LEB128, which may be longer than it needs to be.
    if (entry.action >= ACTION_TAKE) {
      const number = numberAfter(entry);
      store<u8>(output, number | 128);
      store<u8>(output, number >> 7, 1);
      output += NUMBER_BYTES;
    } else if (entry.action == ACTION_BEGIN) {
      nextSlot = entry.detail;
      body = output += SIZE_BYTES;
    } else {
      const size = output - body;
      store<u8>(body - 3, size | 128);
      store<u8>(body - 2, (size >> 7) | 128);
      store<u8>(body - 1, size >> 14);
    }
  }
  return OUTPUT;
}

function numberAfter(entry: Entry): i32 {
  if (entry.action < ACTION_USE) return takeSlot(slotsOf(entry.detail), entry.action == ACTION_TAKEUNUSED);
  const operand = quickNumberAt(entry.operand);
  entry.operand = after;
  if (entry.action == ACTION_OFFSET) return operand * entry.detail;
  if (entry.action == ACTION_USE) return useSlot(slotsOf(entry.detail), operand >> 1, operand & 1);
  declareSlots(slotsOf(entry.detail), operand);
  return operand;
}

function declareSlots(slots: Slots, count: i32): void {
  slots.unused = nextSlot;
  slots.inUse = changetype<i32>(slots) + offsetof<Slots>();
  slots.free = slots.noneFree = slots.inUse + SLOTS_BYTES / 2;
  nextSlot += count;
}

function takeSlot(slots: Slots, unused: bool): i32 {
  let slot = load<i32>(slots.free);
  if (unused || slots.free == slots.noneFree) slot = slots.unused++;
  else slots.free -= 4;
  store<i32>((slots.inUse += 4), slot);
  return slot;
}

function useSlot(slots: Slots, rank: i32, frees: i32): i32 {
  const top = slots.inUse;
  const slot = load<i32>(top - 4 * rank);
  for (let at = top - 4 * rank; at < top; at += 4) store<i32>(at, load<i32>(at, 4));
  store<i32>(top, slot);
  if (frees) {
    slots.inUse = top - 4;
    store<i32>((slots.free += 4), slot);
  }
  return slot;
}
