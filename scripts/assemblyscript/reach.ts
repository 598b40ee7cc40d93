/** Cuts the source down to the declarations that an entry reaches, so that compiled and other code can share a file. */
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { ESTree } from 'rolldown/utils';
import { describeCrossing, printHosted } from './boundary.ts';
import { Lowering, STAND_INS } from './lower.ts';
import { hasTag, type Member, membersIn, type Node, namesIn, parse } from './syntax.ts';

function namesDeclaredBy(statement: Node): string[] {
  const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
  if (node?.type !== 'VariableDeclaration') return node && 'id' in node && node.id ? namesIn(node.id) : [];
  return node.declarations.flatMap(({ id }) => (id.type === 'Identifier' ? [id.name] : namesIn(id)));
}

/** The class or interface that a statement declares. */
function typeDeclaredBy(statement: Node): ESTree.Class | ESTree.TSInterfaceDeclaration | null {
  const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
  return node?.type === 'ClassDeclaration' || node?.type === 'TSInterfaceDeclaration' ? node : null;
}

class SourceFile {
  readonly text: string;
  readonly statements: readonly Node[];
  readonly kept = new Set<Node>();
  /** The file of each name that is imported and used. */
  readonly imported = new Map<string, string>();

  constructor(text: string) {
    this.text = text;
    this.statements = parse(text).body;
  }

  /** An interface stands for the class of its file that implements it. */
  classFor(statement: Node): string | undefined {
    if (statement.type !== 'ExportNamedDeclaration' || statement.declaration?.type !== 'TSInterfaceDeclaration')
      return undefined;
    return new RegExp(`class (\\w+) implements ${statement.declaration.id.name}\\b`).exec(this.text)?.[1];
  }

  /** Compiled code must not come to call a function or method that is `@uncompiled`. */
  isLeftOut(node: Node): boolean {
    return hasTag(this.text, node, 'uncompiled') || hasTag(this.text, node, 'hosted');
  }

  /** The signature of a function that is left out. */
  headOf(statement: Node): Node[] | null {
    const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
    if (node?.type !== 'FunctionDeclaration' || !this.isLeftOut(statement)) return null;
    return [node.id as Node, ...node.params, node.returnType as Node];
  }
}

export class Reach {
  private readonly files = new Map<string, SourceFile>();
  /** The members that are mentioned, of whatever class; and what is to be followed when one of the others is. */
  readonly members = new Set<string>();
  private readonly waiting = new Map<string, (() => void)[]>();
  private readonly root: URL;
  private readonly provided: ReadonlySet<string>;

  /** The `provided` names are declared for every file, and are not followed. */
  constructor(root: URL, provided: ReadonlySet<string>) {
    this.root = root;
    this.provided = provided;
  }

  follow(path: string, name: string): void {
    if (this.provided.has(name) || Object.hasOwn(STAND_INS, name)) return;
    const file = this.files.get(path) ?? new SourceFile(readFileSync(new URL(path, this.root), 'utf8'));
    this.files.set(path, file);
    for (const statement of file.statements) {
      if (statement.type === 'ImportDeclaration') {
        if (file.imported.has(name) || !statement.specifiers.some(({ local }) => local.name === name)) continue;
        file.imported.set(name, statement.source.value);
        this.follow(posix.join(posix.dirname(path), statement.source.value), name);
      } else if (!file.kept.has(statement) && namesDeclaredBy(statement).includes(name)) {
        file.kept.add(statement);
        const standIn = file.classFor(statement);
        const [head, type] = [file.headOf(statement), typeDeclaredBy(statement)];
        if (standIn) this.follow(path, standIn);
        else if (type) this.followType(path, file, type);
        else if (!hasTag(file.text, statement, 'hosted'))
          for (const node of head ?? [statement]) this.followAll(path, node);
      }
    }
  }

  mention(member: string): void {
    if (this.members.has(member)) return;
    this.members.add(member);
    for (const follow of this.waiting.get(member) ?? []) follow();
  }

  private followAll(path: string, node: Node): void {
    for (const name of namesIn(node)) this.follow(path, name);
    for (const member of membersIn(node)) this.mention(member);
  }

  /** A member is kept once its name is mentioned, and a constructor once its class is constructed. */
  private followType(path: string, file: SourceFile, type: ESTree.Class | ESTree.TSInterfaceDeclaration): void {
    if (type.type === 'ClassDeclaration' && type.superClass) this.followAll(path, type.superClass);
    for (const member of type.body.body as Member[]) {
      if (file.isLeftOut(member)) continue;
      const [own] = namesIn(member.key);
      const name = own === 'constructor' ? `new ${type.id?.name}` : own;
      const follow = (): void => {
        file.kept.add(member);
        this.followAll(path, member);
      };
      if (this.members.has(name)) follow();
      else this.waiting.set(name, [...(this.waiting.get(name) ?? []), follow]);
    }
  }

  /** Each file as AssemblyScript, with its lines where they were. */
  print(): Map<string, string> {
    return new Map(Array.from(this.files, ([path, file]) => [path, printFile(path, file)]));
  }
}

function printFile(path: string, file: SourceFile): string {
  const lowering = new Lowering(`src/${path}`, file.text, (member) => file.kept.has(member));
  const blank = (from: number, to: number): string => file.text.slice(from, to).replace(/[^\n]/g, '');
  let text = Array.from(
    file.imported,
    ([name, from]) => `import { ${name} } from '${from.replace(/\.ts$/, '')}';`,
  ).join('');
  let at = 0;
  for (const statement of file.statements.filter((each) => file.kept.has(each))) {
    const [head, standIn] = [file.headOf(statement), file.classFor(statement)];
    text += blank(at, statement.start);
    if (standIn) text += `export type ${namesDeclaredBy(statement)} = ${standIn};`;
    else if (hasTag(file.text, statement, 'hosted'))
      text += printHosted(
        describeCrossing(path, file.text, (statement as ESTree.ExportNamedDeclaration).declaration as ESTree.Function),
      );
    else if (head) text += printTrap(lowering, head);
    else text += (hasTag(file.text, statement, 'inline') ? '@inline ' : '') + lowering.print(statement);
    at = head || standIn ? statement.start : statement.end;
  }
  return text;
}

function printTrap(lowering: Lowering, [name, ...rest]: readonly Node[]): string {
  const types = rest.map((node) =>
    lowering.print(('typeAnnotation' in node && node !== rest.at(-1) ? node.typeAnnotation : node) as Node),
  );
  const parameters = types.slice(0, -1).map((type, i) => `$${i}${type}`);
  return `export function ${lowering.print(name)}(${parameters.join(', ')})${types.at(-1)} { ${types.at(-1) === ': void' ? '' : 'return '}unreachable(); }`;
}
