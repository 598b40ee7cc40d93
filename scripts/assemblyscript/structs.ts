/** Declares for AssemblyScript the types that the source makes at run time, from the same columns and layouts. */
import type { Dimensions } from '../../src/math/layout.ts';
import { linkColumns, rollerColumns, rowColumns } from '../../src/solvers/fast/direct/tables.ts';
import { layoutsFor, PLAN } from '../../src/solvers/fast/memory/layouts.ts';
import * as work from '../../src/solvers/fast/memory/work.ts';
import { bodyColumns } from '../../src/state/bodies.ts';
import { contactColumns, contactLayout } from '../../src/state/contacts.ts';
import { jointColumns, partColumns } from '../../src/state/joints.ts';
import { pairColumns } from '../../src/state/pairs.ts';
import { shapeColumns } from '../../src/state/shapes.ts';
import { type Columns, float64, int32 } from '../../src/state/table.ts';

/** The byte address at which an array's own address is kept, or null if no compiled code names it. */
export type Directory = (owner: string, name: string) => number | null;

const struct = (name: string, members: readonly string[]): string =>
  `@global @unmanaged class ${name} {\n${members.join('\n')}\n}`;

const numericOf = (columns: Columns): { name: string; type: string; width: number }[] =>
  Object.entries(columns).flatMap(([name, { create, quantity }]) =>
    Array.isArray(create(0))
      ? []
      : [{ name, type: create(0).constructor.name.replace('Array', 'Column'), width: quantity.width }],
  );

/** Its arrays are lodged in the memory by the host, but for the `ownLists`, which the entry points at lists of its own. */
function lodgedTable(owner: string, columns: Columns, directory: Directory, ownLists: readonly string[]): string {
  const getters = numericOf(columns).flatMap(({ name, type }) => {
    if (ownLists.includes(name)) return [`${name}: ${type} = changetype<${type}>(0);`];
    const entry = directory(owner, name);
    return entry === null ? [] : [`@inline get ${name}(): ${type} { return load<${type}>(${entry}); }`];
  });
  return struct(owner === 'shapes' ? 'ShapeColumns' : owner[0].toUpperCase() + owner.slice(1), getters);
}

/** Its arrays are on the heap. */
function ownTable(name: string, columns: Columns): string {
  const numeric = numericOf(columns);
  const growths = numeric.map(
    ({ name, width }) => `this.${name} = regrown(this.${name}, ${width}, this.capacity, capacity);`,
  );
  return struct(name, [
    'count: i32;',
    'capacity: i32;',
    ...numeric.map(({ name, type }) => `${name}: ${type} = changetype<${type}>(0);`),
    `reserve(capacity: i32): void {\n${growths.join('\n')}\nthis.capacity = capacity;\n}`,
  ]);
}

/** An object of whole numbers, and of such objects. */
function constants(name: string, values: object): string[] {
  const entries = Object.entries(values);
  const getters = entries.map(([key, value]) =>
    typeof value === 'number'
      ? `@inline get ${key}(): i32 { return ${value}; }`
      : `@inline get ${key}(): ${name}_${key} { return changetype<${name}_${key}>(0); }`,
  );
  const inner = entries.flatMap(([key, value]) =>
    typeof value === 'number' ? [] : constants(`${name}_${key}`, value),
  );
  return [struct(name, getters), ...inner];
}

export function printStructs(
  dimensions: Dimensions,
  leaves: readonly string[],
  directory: Directory,
  ownLists: readonly string[] = [],
): string {
  const layout = contactLayout(dimensions);
  const lists = Object.values(work.WORK_ARRAYS).flatMap((names) => names.map((name) => [name, int32('derived')]));
  const others = Object.entries(work.OTHER_ARRAYS).map(([name, Type]) => [
    name,
    { ...int32('derived'), create: () => new Type(0) },
  ]);
  const [real, whole] = [float64('derived'), int32('derived')];
  const tree = { boxes: real, links: whole, formerBoxes: real, pieces: whole, counts: whole };
  const tables = {
    pairIndex: { buckets: whole },
    movingTree: tree,
    staticTree: tree,
    mirror: { words: int32('derived') },
    bodies: bodyColumns,
    shapes: shapeColumns,
    pairs: pairColumns,
    joints: jointColumns,
    parts: partColumns,
    contacts: contactColumns(layout),
    work: Object.fromEntries([...lists, ...others, ['inbox', real]]),
  };
  return [
    ...Object.entries(tables).map(([owner, columns]) => lodgedTable(owner, columns, directory, ownLists)),
    ownTable('Links', linkColumns),
    ownTable('Rows', rowColumns),
    ownTable('Rollers', rollerColumns),
    ...constants('ContactLayout', layout),
    ...constants('StepLayout', work.STEP_LAYOUT),
    ...constants('Layouts', layoutsFor(dimensions)),
    ...constants('Plan', PLAN),
    '@global const STEP_LAYOUT = changetype<StepLayout>(0);',
    ...constants('FirstBatch', work.FIRST_BATCH),
    ...Object.entries(work).flatMap(([name, value]) =>
      typeof value === 'number' ? [`@global const ${name} = ${value};`] : [],
    ),
    '@global const FIRST_BATCH = changetype<FirstBatch>(0);',
    '@global const PLAN = changetype<Plan>(0);',
    struct('Leaves', leaves),
    struct('SpaceConstants', [
      `@inline get dimensions(): i32 { return ${dimensions}; }`,
      '@inline get leaves(): Leaves { return changetype<Leaves>(0); }',
    ]),
  ].join('\n');
}
