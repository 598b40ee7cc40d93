// All the runtime that there is: objects are laid one after another, and are all let go at once.
// Those at the top of a file go in the header's scratch space, when the module is instantiated.

@external('host', 'outOfRoom') declare function outOfRoom(): void;

@lazy let top: usize = SCRATCH;
@lazy let end: usize = SCRATCH_END;

@global export function useHeap(from: usize, to: usize): void {
  top = from;
  end = to;
}

// Each block has eight bytes before it, for an array's length.
@global export function __alloc(size: usize): usize {
  const start = top + 8;
  top = start + ((size + 7) & ~7);
  if (top > end) outOfRoom();
  return start;
}

@global export function __new(size: usize, id: u32): usize {
  return unreachable();
}
