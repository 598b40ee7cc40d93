// Turns the text of `src/lanes/pack-wasm.ts` back into modules. JavaScript that has not warmed up would take ten times as long.
// It finds the text at the start of its memory, and leaves the modules there. `unpacker.ts` declares the constants.

// In bytes: the members of a phrase's entry.
const ENTRY_ACTION = 0, ENTRY_DETAIL = 4, ENTRY_LENGTH = 8, ENTRY_BYTES = 12;

// Addresses: of the next number in the streams of ranks and of steps, and of the next byte to be written.
let rank = NUMBERS + 4 * RANKS_START;
let step = NUMBERS + 4 * STEPS_START;
let output = 0;
let nextLocal = 0;

export function unpack(): void {
  for (let at = 0, number = NUMBERS, leading = 0; at < TEXT_LENGTH; at++) {
    const digit = <i32>load<u8>(at) - ZERO_DIGIT;
    store<i32>(number, leading * LAST_BASE + digit);
    number += 4 * <i32>(digit < LAST_BASE);
    leading = select(0, leading * LEADING_BASE + digit - LAST_BASE, digit < LAST_BASE);
  }
  for (let phrase = 0, entry = NUMBERS; phrase < PHRASES; phrase++) {
    store<i32>(ENTRIES + 4 * phrase, entry);
    entry += ENTRY_BYTES + 4 * load<i32>(entry, ENTRY_LENGTH);
  }
  for (let at = ORDER_START; at < RANKS_START; at++) writePhrase(load<i32>(NUMBERS + 4 * at));
}

function writePhrase(phrase: i32): void {
  const entry = load<i32>(ENTRIES + 4 * phrase);
  const action = load<i32>(entry, ENTRY_ACTION), detail = load<i32>(entry, ENTRY_DETAIL), length = load<i32>(entry, ENTRY_LENGTH);
  const start = output;
  for (let i = 0; i < length; i++) store<u8>(start + i, load<i32>(entry + 4 * i, ENTRY_BYTES));
  output = start + length;
  if (action == ACTION_BEGIN) nextLocal = detail;
  if (action < ACTION_DECLARE) return;
  // For each type: how many locals are in use, those with the most recent last, and then the free ones.
  const list = LOCALS + 4 * OPERAND_LIMIT * detail;
  const operand = action > ACTION_OFFSET ? local(action, list) : action == ACTION_OFFSET ? offset(phrase, detail) : declareLocals(list);
  // In LEB128, which may be longer than it needs to be.
  store<u8>(output, operand | 128);
  store<u8>(output, operand >> 7, 1);
  output += OPERAND_BYTES;
}

function offset(phrase: i32, unit: i32): i32 {
  const zigzag = load<i32>(step);
  const value = load<i32>(OFFSETS + 4 * phrase) + ((zigzag >> 1) ^ -(zigzag & 1)) * unit;
  step += 4;
  store<i32>(OFFSETS + 4 * phrase, value);
  return value;
}

function declareLocals(list: i32): i32 {
  const count = load<i32>(rank);
  rank += 4;
  store<i32>(list, 0);
  for (let i = 1; i <= count; i++) store<i32>(list + 4 * i, nextLocal++);
  return count;
}

function local(action: i32, list: i32): i32 {
  const takes = action == ACTION_TAKE;
  const inUse = load<i32>(list) + <i32>takes;
  const top = list + 4 * inUse;
  const place = takes ? top : top - 4 * load<i32>(rank);
  const value = load<i32>(place);
  if (!takes) rank += 4;
  for (let at = place; at < top; at += 4) store<i32>(at, load<i32>(at, 4));
  store<i32>(top, value);
  store<i32>(list, inUse - <i32>(action == ACTION_RELEASE));
  return value;
}
