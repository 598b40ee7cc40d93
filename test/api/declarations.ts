/** Finds every declaration that the entries' types reach, by parsing the declaration files that the compiler writes. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { parseSync } from 'rolldown/utils';

const root = join(import.meta.dirname, '../..');

function* descendants(node) {
  if (typeof node !== 'object' || node === null) return;
  if (node.type) yield node;
  for (const child of Object.values(node)) yield* descendants(child);
}

const nameOf = (node) => (node.id ?? node.declarations?.[0].id)?.name;

/** `names` maps each name in scope, and `exports` each exported one, to its statements or to where it comes from. */
function readModule(folder, file) {
  const text = readFileSync(join(folder, file.replace(/\.ts$/, '.d.ts')), 'utf8');
  const { program, comments } = parseSync('module.d.ts', text);
  const module = { file, text, comments, names: new Map(), exports: new Map(), stars: [], imports: [] };
  for (const statement of program.body) {
    const source = statement.source?.value;
    const from = source?.startsWith('.') ? posix.join(posix.dirname(file), source) : source;
    if (from) module.imports.push(from);
    if (statement.type === 'ExportAllDeclaration') module.stars.push(from);
    for (const { local, imported, exported } of statement.specifiers ?? []) {
      if (exported) module.exports.set(exported.name, { from, name: local.name });
      else module.names.set(local.name, { from, name: imported?.name });
    }
    const node = statement.declaration ?? statement;
    const name = nameOf(node);
    if (!name) continue;
    if (!module.names.has(name)) module.names.set(name, { module, name, statements: [] });
    module.names.get(name).statements.push({ start: statement.start, node });
    if (statement.declaration) module.exports.set(name, module.names.get(name));
  }
  return module;
}

function readModules(entries) {
  const folder = mkdtempSync(join(tmpdir(), 'kuula-types-'));
  try {
    const compiler = join(root, 'node_modules/typescript/bin/tsc');
    execFileSync(process.execPath, [compiler, '-p', join(root, 'tsconfig.build.json'), '--outDir', folder]);
    const modules = new Map();
    const files = new Set(entries);
    for (const file of files) {
      if (!file.endsWith('.ts')) continue;
      modules.set(file, readModule(folder, file));
      for (const imported of modules.get(file).imports) files.add(imported);
    }
    return { modules, files: [...files] };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Returns the files and packages that the types import, each entry's exports, and all declarations that those name. */
export function readDeclarations(entries) {
  const { modules, files } = readModules(entries);
  const exportsOf = (file) => {
    const { exports, stars } = modules.get(file) ?? { exports: [], stars: [] };
    return new Map([...stars.flatMap((star) => [...exportsOf(star)]), ...exports]);
  };
  const resolve = (entry) => (entry?.from ? resolve(exportsOf(entry.from).get(entry.name)) : entry);
  const exported = entries.map((file) => new Map([...exportsOf(file)].map(([name, entry]) => [name, resolve(entry)])));
  const reached = new Set(exported.flatMap((names) => [...names.values()]));
  for (const { module, statements } of reached) {
    for (const node of descendants(statements)) {
      const named = node.typeName ?? node.exprName ?? node.superClass ?? node.expression;
      const target = named?.right
        ? { from: module.names.get(named.left.name)?.from, name: named.right.name }
        : module.names.get(named?.name);
      const declaration = resolve(target);
      if (declaration?.statements) reached.add(declaration);
    }
  }
  return { files, exported, reached: [...reached] };
}

/** Whether a doc comment comes right before this offset. */
export const isDocumented = ({ comments, text }, start) =>
  comments.some(({ value, end }) => value.startsWith('*') && end <= start && text.slice(end, start).trim() === '');

/** The members of a class or interface, or of the object types that an alias is made of. */
export function membersOf(node) {
  if (node.types) return node.types.flatMap(membersOf);
  return node.body?.body ?? node.members ?? (node.typeAnnotation ? membersOf(node.typeAnnotation) : []);
}
