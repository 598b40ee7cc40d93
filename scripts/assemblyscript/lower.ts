/**
 * Rewrites TypeScript so that AssemblyScript reads it as JavaScript does. It sees only syntax, and keeps line numbers.
 * A number is a float64 unless it is declared `int`, is a constant or loop counter that starts whole, or comes from those.
 */
import type { ESTree } from 'rolldown/utils';
import { build } from './checked.ts';
import { childrenOf, descendantsOf, isMember, type Node, namesIn } from './syntax.ts';

/** What stands for these types and constructors. `arrays.as` has the arrays, and `narrow.as` the geometries' base. */
export const STAND_INS: Record<string, string> = {
  int: 'i32',
  Float64Array: 'Float64Column',
  Float32Array: 'Float32Column',
  Int32Array: 'Int32Column',
  Uint8Array: 'Uint8Column',
  Convex: 'Geometry',
  Composite: 'Geometry',
  HalfSpace: 'Geometry',
  Ends: 'Pairs',
  Runner: 'Workspace',
  undefined: 'null',
};

type Pattern = ESTree.BindingPattern;

const isNumber = (node: Node | null): boolean =>
  (node?.type === 'Literal' && typeof node.value === 'number') ||
  (node?.type === 'UnaryExpression' && node.operator === '-' && isNumber(node.argument));

const hasEffects = (node: Node): boolean =>
  descendantsOf(node).some(({ type }) => type === 'UpdateExpression' || type === 'CallExpression');

/** Whether a class is a geometry. Only those know their class at run time, for calls through the interfaces. */
export const isGeometry = (node: ESTree.Class, path: string): boolean =>
  (node.superClass !== null && path.includes('shapes/')) ||
  (node.implements ?? []).flatMap(namesIn).some((name) => STAND_INS[name] === 'Geometry');

const lineBreaksIn = (text: string): number => text.split('\n').length - 1;

export class Lowering {
  private readonly file: string;
  private readonly text: string;
  private readonly isKept: (member: Node) => boolean;

  constructor(file: string, text: string, isKept: (member: Node) => boolean) {
    this.isKept = isKept;
    this.file = file;
    this.text = text;
  }

  print(node: Node): string {
    const lowered = this.rewrite(node) ?? this.printChildren(node);
    return (
      lowered + '\n'.repeat(Math.max(lineBreaksIn(this.text.slice(node.start, node.end)) - lineBreaksIn(lowered), 0))
    );
  }

  private printChildren(node: Node, print = (child: Node): string => this.print(child)): string {
    let [text, at] = ['', node.start];
    for (const child of childrenOf(node)) {
      text += this.text.slice(at, child.start) + print(child);
      at = child.end;
    }
    return text + this.text.slice(at, node.end);
  }

  private refuse(node: Node, reason: string): never {
    throw new Error(`${this.file}:${lineBreaksIn(this.text.slice(0, node.start)) + 1}: ${reason}`);
  }

  private rewrite(node: Node): string | undefined {
    if (isMember(node) && !this.isKept(node)) return '';
    switch (node.type) {
      case 'Identifier':
        if ('optional' in node && (node.optional as boolean))
          return `${this.printChildren(node).replace('?', '')} | null = null`;
        return Object.hasOwn(STAND_INS, node.name) ? STAND_INS[node.name] : undefined;
      case 'TSTypeOperator':
        return this.print(node.typeAnnotation);
      case 'TSArrayType':
        return `ListOf<${this.print(node.elementType)}>`;
      case 'ArrayExpression':
        return this.numbers(node);
      case 'TSInterfaceDeclaration':
        return `@unmanaged class ${node.id.name} ${this.print(node.body)}`;
      case 'ExportNamedDeclaration':
        return node.declaration ? this.print(node.declaration).replace(/^(@unmanaged )?/, '$1export ') : undefined;
      case 'ClassDeclaration':
        return this.class(node);
      case 'PropertyDefinition':
        return this.field(node);
      case 'FunctionDeclaration':
      case 'FunctionExpression':
        return this.callable(node);
      case 'ArrowFunctionExpression':
        return this.refuse(node, 'A function can be compiled only at the top of its file.');
      case 'VariableDeclaration':
        return this.variables(node, false);
      case 'ForStatement':
        return this.printChildren(node, (child) =>
          child === node.init && child.type === 'VariableDeclaration' ? this.variables(child, true) : this.print(child),
        );
      case 'ExpressionStatement':
        return node.expression.type === 'AssignmentExpression' ? this.chain(node.expression) : undefined;
      case 'AssignmentExpression':
        return this.assignment(node);
      case 'BinaryExpression':
        return this.binary(node);
      case 'UnaryExpression':
        return this.unary(node);
      case 'MemberExpression':
        return node.computed ? this.element(node.object, node.property) : undefined;
      case 'NewExpression':
        return this.print(node.callee) === 'Scratch'
          ? `new Scratch${this.print(node.typeArguments as Node)}()`
          : undefined;
      case 'CallExpression':
        return this.mathCall(node);
      default:
        return undefined;
    }
  }

  private class(node: ESTree.Class): string {
    const body = this.print(node.body);
    const name = `class ${node.id?.name}`;
    const geometry = isGeometry(node, this.file);
    if (geometry && !node.superClass)
      return `${name} extends Geometry ${body.replace(/constructor\(.*?\) \{/, '$& super();')}`;
    return `${geometry ? '' : '@unmanaged '}${name}${node.superClass ? ` extends ${this.print(node.superClass)}` : ''} ${body}`;
  }

  private numbers(node: ESTree.ArrayExpression): string {
    if (!node.elements.every(isNumber)) this.refuse(node, 'Only a list of plain numbers can be compiled.');
    const puts = node.elements.map((each, i) => `.put(${i}, ${this.print(each as Node)})`);
    return `(new Float64Column(${puts.length}))${puts.join('')}`;
  }

  private field({ key, value, typeAnnotation }: ESTree.PropertyDefinition): string | undefined {
    const name = this.print(key);
    if (value?.type === 'CallExpression' && this.print(value.callee) === 'createTable' && typeAnnotation)
      return `${name}${this.print(typeAnnotation)} = new ${this.print(typeAnnotation.typeAnnotation)}();`;
    if (value?.type === 'ArrayExpression' && typeAnnotation?.typeAnnotation.type === 'TSArrayType') {
      const list = `GrowingList<${this.print(typeAnnotation.typeAnnotation.elementType)}>`;
      return value.elements.length === 0 ? `${name}: ${list} = new ${list}();` : undefined;
    }
    if (typeAnnotation || !value) return undefined;
    if (name === 'kind') return `kind: i32 = ${this.print(value)};`;
    const isFlag = value.type === 'Literal' && typeof value.value === 'boolean';
    const type = value.type === 'NewExpression' ? this.print(value.callee) : isFlag ? 'boolean' : 'number';
    return `${name}: ${type} = ${this.print(value)};`;
  }

  /** Declarators that take a pattern apart. */
  private unpack(pattern: Pattern, from: string): string[] {
    if (pattern.type === 'Identifier') return [`${pattern.name} = ${from}`];
    if (pattern.type !== 'ObjectPattern') return this.refuse(pattern, 'Only named members can be destructured.');
    return pattern.properties.flatMap((property) =>
      property.type === 'RestElement' || property.key.type !== 'Identifier' || property.computed
        ? this.refuse(property, 'Only named members can be destructured.')
        : this.unpack(property.value, `${from}.${property.key.name}`),
    );
  }

  private callable(node: ESTree.Function | ESTree.ArrowFunctionExpression): string {
    const unpacked: string[] = [];
    const parameters = node.params.map((parameter: Node) => {
      if (parameter.type !== 'ObjectPattern') return this.print(parameter);
      unpacked.push(...this.unpack(parameter as Pattern, `$${parameter.start}`));
      return `$${parameter.start}${this.print(parameter.typeAnnotation as unknown as Node)}`;
    });
    if (!node.body || !node.returnType) return this.printChildren(node);
    const start = unpacked.length > 0 ? `const ${unpacked.join(', ')}; ` : '';
    const body = node.body.type === 'BlockStatement' ? this.print(node.body) : `return (${this.print(node.body)});`;
    const name = node.type === 'FunctionDeclaration' ? `function ${node.id?.name}` : '';
    const breaks = '\n'.repeat(lineBreaksIn(this.text.slice(node.start, node.body.start)));
    return `${name}(${parameters.join(', ')})${this.print(node.returnType)} { ${start}${breaks}${body} }`;
  }

  private variables(node: ESTree.VariableDeclaration, inLoop: boolean): string {
    const [first] = node.declarations;
    if (first.init?.type === 'ArrowFunctionExpression')
      return `function ${this.print(first.id)}${this.callable(first.init)}`;
    const declarators = node.declarations.flatMap(({ id, init }) => {
      if (!init) return [this.print(id)];
      if (id.type === 'ArrayPattern' && init.type === 'ArrayExpression')
        return id.elements.map((name, i) => this.declare(node, name as Pattern, init.elements[i] as Node, inLoop));
      if (id.type === 'Identifier') return [this.declare(node, id, init, inLoop)];
      return [`$${id.start} = ${this.print(init)}`, ...this.unpack(id, `$${id.start}`)];
    });
    return `${node.kind} ${declarators.join(', ')}${inLoop ? '' : ';'}`;
  }

  private declare({ kind }: ESTree.VariableDeclaration, name: Pattern, value: Node, inLoop: boolean): string {
    const isReal = kind === 'let' && !inLoop && !name.typeAnnotation && isNumber(value);
    return `${this.print(name)}${isReal ? ': number' : ''} = ${this.print(value)}`;
  }

  /** AssemblyScript would pass on what an array made of the value, and not the value itself. */
  private chain(first: ESTree.AssignmentExpression): string | undefined {
    const targets: Node[] = [];
    let value: Node = first;
    for (; value.type === 'AssignmentExpression' && value.operator === '='; value = value.right)
      targets.push(value.left);
    if (targets.length < 2) return undefined;
    if (targets.some(hasEffects)) this.refuse(first, 'The order of these assignments would not be kept.');
    return `{ const $value = ${this.print(value)}; ${targets.map((target) => `${this.print(target)} = $value;`).join(' ')} }`;
  }

  private assignment(node: ESTree.AssignmentExpression): string | undefined {
    const { left, operator, right } = node;
    if (operator === '=') return undefined;
    if (hasEffects(left)) this.refuse(node, 'The target of this assignment would be worked out twice.');
    if (operator === '>>>=') this.refuse(node, '>>> would keep the sign.');
    if (!['&&=', '||=', '/='].includes(operator)) return undefined;
    const target = this.print(left);
    return `${target} = ${operator === '/=' ? `<f64>${target}` : target} ${operator.slice(0, -1)} (${this.print(right)})`;
  }

  private binary(node: ESTree.BinaryExpression | ESTree.PrivateInExpression): string | undefined {
    const { left, operator, right } = node;
    if (operator === '>>>') this.refuse(node, '>>> would keep the sign.');
    if (operator === '/' || operator === '%')
      return `<f64>(${this.print(left)}) ${operator} <f64>(${this.print(right)})`;
    // AssemblyScript would take `a < (` for the start of a list of types.
    if (operator === '<') return this.printChildren(node).replace(/ < \(/g, ' < +(');
    if (!['&', '|', '^', '<<', '>>'].includes(operator)) return undefined;
    return `<i32>(${this.bitsOf(left)} ${operator} ${this.bitsOf(right)})`;
  }

  private element(array: Node, index: Node): string | undefined {
    if (build.checked || index.type !== 'BinaryExpression' || index.operator !== '+') return undefined;
    const offset = this.print(index.right);
    return /^[\dA-Z_]+$/.test(offset) ? `from$(${this.print(array)}, ${this.print(index.left)})[${offset}]` : undefined;
  }

  private bitsOf(node: Node): string {
    return `bitsOf(${this.print(node)})`;
  }

  /** AssemblyScript's `min` and `max` take two arguments, and its `imul` and `clz32` give floats. */
  private mathCall({ callee, arguments: all }: ESTree.CallExpression): string | undefined {
    const name = this.text.slice(callee.start, callee.end);
    if (name === 'Math.imul' || name === 'Math.clz32')
      return `${name.slice(5)}$(${all.map((each) => this.bitsOf(each))})`;
    if (name !== 'Math.min' && name !== 'Math.max') return undefined;
    return all.map((each) => this.print(each)).reduce((a, b) => `${name.slice(-3)}$(${a}, ${b})`);
  }

  private unary({ operator, argument }: ESTree.UnaryExpression): string | undefined {
    if (operator === '+') return `oneIf(${this.print(argument)})`;
    if (operator === '~') return `<i32>(~${this.bitsOf(argument)})`;
    const keepsType = argument.type === 'Literal' && argument.value !== 0;
    return operator === '-' && !keepsType ? `(-<f64>(${this.print(argument)}))` : undefined;
  }
}
