/** Parses TypeScript, and walks its tree. */
import { parseAst } from 'rolldown/parseAst';
import type { ESTree } from 'rolldown/utils';

export type Node = ESTree.Node;

export const parse = (text: string): ESTree.Program => parseAst(text, { lang: 'ts' });

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string';

/** In the order of the text. Where two are the same text, as in `{ name }`, only the first. */
export function childrenOf(node: Node): Node[] {
  const children = Object.values(node).flat().filter(isNode);
  children.sort((a, b) => a.start - b.start);
  return children.filter((child, i) => i === 0 || child.start >= children[i - 1].end);
}

export const descendantsOf = (node: Node): Node[] => [node, ...childrenOf(node).flatMap(descendantsOf)];

export type Member = ESTree.PropertyDefinition | ESTree.MethodDefinition | ESTree.TSPropertySignature;

export const isMember = (node: Node): node is Member =>
  ['PropertyDefinition', 'MethodDefinition', 'TSAbstractMethodDefinition', 'TSPropertySignature'].includes(node.type);

/** The members that a node reads, writes or takes apart, and `new X` for each class that it constructs. */
export const membersIn = (node: Node): string[] =>
  descendantsOf(node).flatMap((each) => {
    if (each.type === 'NewExpression') return [`new ${namesIn(each.callee)}`];
    if (each.type === 'Property') return namesIn(each.key);
    return each.type === 'MemberExpression' && !each.computed ? namesIn(each.property) : [];
  });

/** The names that a node mentions, but for those of members. */
export function namesIn(node: Node): string[] {
  const own = node.type === 'Identifier' ? [node.name] : [];
  const member = node.type === 'MemberExpression' && !node.computed ? node.property : null;
  const key = isMember(node) ? node.key : null;
  return own.concat(childrenOf(node).flatMap((child) => (child === member || child === key ? [] : namesIn(child))));
}

/** Whether the doc comment just before a node has this tag. */
export const hasTag = (text: string, node: Node, tag: string): boolean =>
  new RegExp(`@${tag}\\b[^/]*\\*/\\s*$`).test(text.slice(text.lastIndexOf('/**', node.start), node.start));
