// Bare pointers that stand for the typed arrays, and the functions of `int-list.ts` and `table.ts` that make those grow.

function allocate<Column>(length: i32, bytes: i32): Column {
  const start = __alloc(length * bytes);
  store<i32>(start - 4, length);
  memory.fill(start, 0, length * bytes);
  return changetype<Column>(start);
}

// Arrays between these addresses have no length before them, and nor has the one at 0, which is the whole memory.
@lazy let firstUnchecked: usize = 0;
@lazy let lastUnchecked: usize = 0;

function checkIndex(start: usize, index: i32): void {
  if (start == 0 || (start >= firstUnchecked && start < lastUnchecked)) assertThat(index >= 0);
  else assertThat(<u32>index < load<u32>(start - 4));
}

@inline function assertThat(condition: bool): void {
  if (!condition) unreachable();
}

// The address of an element, less the `offset` that a load or store is to add.
@global @inline function addressOf$<Column>(column: Column, index: i32, offset: i32): usize {
  if (CHECKED) checkIndex(changetype<usize>(column), index + offset);
  return changetype<usize>(column) + <usize>index * <usize>column.bytes;
}

@inline function at<Column>(column: Column, index: i32, bytes: usize): usize {
  if (CHECKED) checkIndex(changetype<usize>(column), index);
  return changetype<usize>(column) + <usize>index * bytes;
}

// The address of so many numbers, for SIMD.
@global @inline function runAt(column: Float64Column, index: i32, count: i32): usize {
  if (CHECKED) checkIndex(changetype<usize>(column), index + count - 1);
  return at(column, index, 8);
}

@global @unmanaged @final class Float64Column {
  [key: number]: f64;
  constructor(length: i32) { return allocate<Float64Column>(length, 8); }
  @inline get bytes(): i32 { return 8; }
  @inline get length(): i32 { return lengthOf(this); }
  // What a list of numbers in the source is made by.
  put(i: i32, value: f64): Float64Column { this[i] = value; return this; }
  @inline @operator('[]') get(i: i32): f64 { return load<f64>(at(this, i, 8)); }
  @inline @operator('[]=') set(i: i32, value: f64): void { store<f64>(at(this, i, 8), value); }
  fill(value: f64, from: i32, to: i32): Float64Column {
    for (let i = from + 1; i < to; i += 2) v128.store(at(this, i - 1, 8), f64x2.splat(value));
    if (from < to) this[to - 1] = value;
    return this;
  }
}

@global @unmanaged @final class Float32Column {
  [key: number]: f64;
  constructor(length: i32) { return allocate<Float32Column>(length, 4); }
  @inline get bytes(): i32 { return 4; }
  @inline @operator('[]') get(i: i32): f64 { return load<f32>(at(this, i, 4)); }
  @inline @operator('[]=') set(i: i32, value: f64): void { store<f32>(at(this, i, 4), <f32>value); }
  fill(value: f64, from: i32, to: i32): Float32Column {
    for (let i = from; i < to; i++) this[i] = value;
    return this;
  }
}

@global @unmanaged @final class Int32Column {
  [key: number]: i32;
  constructor(length: i32) { return allocate<Int32Column>(length, 4); }
  @inline get bytes(): i32 { return 4; }
  @inline get length(): i32 { return lengthOf(this); }
  @inline @operator('[]') get(i: i32): i32 { return load<i32>(at(this, i, 4)); }
  @inline @operator('[]=') set(i: i32, value: i32): void { store<i32>(at(this, i, 4), value); }
  fill(value: i32, from: i32, to: i32): Int32Column {
    let i = from;
    for (; i + 4 <= to; i += 4) v128.store(at(this, i + 3, 4) - 12, i32x4.splat(value));
    for (; i < to; i++) this[i] = value;
    return this;
  }
}

@global @unmanaged @final class Uint8Column {
  [key: number]: i32;
  @inline get bytes(): i32 { return 1; }
  @inline @operator('[]') get(i: i32): i32 { return load<u8>(at(this, i, 1)); }
  @inline @operator('[]=') set(i: i32, value: i32): void { store<u8>(at(this, i, 1), value); }
}

// `column[i + 1]` becomes `from$(column, i)[1]`, so that neighbouring elements share the work on their address.
@global @inline function from$<Column>(column: Column, index: i32): Column {
  return changetype<Column>(at(column, index, column.bytes));
}

// Of objects in a `Mirror`.
@global @unmanaged @final class ListOf<Item> {
  [key: number]: Item;
  @inline @operator('[]') get(i: i32): Item { return changetype<Item>(load<usize>(at(this, i, 4))); }
}

// Of objects on the heap: a field that starts as `[]`.
@global @unmanaged @final class GrowingList<Item> {
  [key: number]: Item;
  length: i32 = 0;
  private addresses: Int32Column = new Int32Column(0);
  @inline @operator('[]') get(i: i32): Item { return changetype<Item>(this.addresses[i]); }
  @inline @operator('[]=') set(i: i32, item: Item): void { this.addresses[i] = changetype<i32>(item); }
  push(item: Item): void {
    if (this.length == this.addresses.length) this.addresses = withRoom(this.addresses, this.length + 16);
    this.addresses[this.length++] = changetype<i32>(item);
  }
}

@inline function lengthOf<Column>(column: Column): i32 {
  return load<i32>(changetype<usize>(column) - 4);
}

function regrown<Column>(column: Column, width: i32, rows: i32, newRows: i32): Column {
  const copy = allocate<Column>(width * newRows, column.bytes);
  if (rows > 0) memory.copy(changetype<usize>(copy), changetype<usize>(column), width * rows * column.bytes);
  return copy;
}

@global function withRoom<Column>(column: Column, length: i32): Column {
  return length <= lengthOf(column) ? column : regrown(column, 1, lengthOf(column), length + (length >> 1));
}

@global @inline function reserveRows<Table>(table: Table, capacity: i32): void {
  if (capacity > table.capacity) table.reserve(capacity);
}

@global @inline function lowestBit(bits: i32): i32 {
  return ctz(bits);
}

@global @inline function bitsOfFloat(value: f64): i32 {
  return reinterpret<i32>(<f32>value);
}

@global @inline function imul$(a: i32, b: i32): i32 {
  return a * b;
}

@global @inline function clz32$(bits: i32): i32 {
  return clz(bits);
}

// What a unary plus becomes.
@global @inline function oneIf<Condition>(condition: Condition): i32 {
  if (!isBoolean<Condition>()) ERROR('A unary plus is only for conditions.');
  return condition ? 1 : 0;
}

// What an operand of a bitwise operator becomes.
@global @inline function bitsOf<Operand>(operand: Operand): i32 {
  if (isFloat<Operand>()) return abs(operand) < 2147483648.0 ? <i32>operand : wrapped(<f64>operand);
  return <i32>operand;
}

function wrapped(value: f64): i32 {
  const whole = trunc(value);
  return isFinite(value) ? <i32><i64>(whole - 4294967296.0 * trunc(whole / 4294967296.0)) : 0;
}

// What a leaf writes, as the type of the place that it writes to.
@global @inline function like<Place>(place: Place, value: f64): Place {
  return <Place>value;
}

// Engines turn a `select` or a `min` of floats into a branch, so those go through SIMD.
@global @inline function min$(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.min(f64x2.splat(a), f64x2.splat(b)), 0);
}

@global @inline function max$(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.max(f64x2.splat(a), f64x2.splat(b)), 0);
}

@global @inline function pmin$(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

@global @inline function pmax$(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

@global @inline function ifLess$(a: f64, b: f64, then: f64, otherwise: f64): f64 {
  const mask = f64x2.lt(f64x2.splat(a), f64x2.splat(b));
  return f64x2.extract_lane(v128.bitselect(f64x2.splat(then), f64x2.splat(otherwise), mask), 0);
}
