// Most public types are aliases, such as `Hit = Shared.Hit<Planar>`, of a generic type that no entry exports.
// TypeDoc would show just that line. This gives each its members, and makes the generic type's name a link to it.
import { Context, Converter, ReflectionKind, TypeScript as ts } from 'typedoc';

/** What the entry that is being converted exports under a name. */
function exported(context, name) {
  let entry = context.scope;
  while (entry.parent && !entry.kindOf(ReflectionKind.Module)) entry = entry.parent;
  const module = context.getSymbolFromReflection(entry);
  const symbol = module && context.checker.tryGetMemberInModuleExports(name, module);
  return symbol && context.resolveAliasedSymbol(symbol);
}

const isOurs = (symbol) => symbol.declarations?.some((node) => node.getSourceFile().fileName.includes('/dist/types/'));

/** Gives an accessor its type in this dimension, such as `Vector` for `D['vector']`. */
function instantiateAccessor(context, signature) {
  if (!signature.kindOf(ReflectionKind.GetSignature | ReflectionKind.SetSignature)) return;
  const symbol = context.getSymbolFromReflection(signature.parent);
  const [read, written] = symbol.declarations.map((node) => (node.type ?? node.parameters[0].type).getText());
  const [value] = signature.parameters ?? [];
  // The checker tells only the type that is read.
  if (value && read !== written) return;
  (value ?? signature).type = context.converter.convertType(context, context.checker.getTypeOfSymbol(symbol));
}

export function load({ converter }) {
  const links = [];
  converter.on(Converter.EVENT_CREATE_SIGNATURE, instantiateAccessor);
  converter.on(Converter.EVENT_RESOLVE_BEGIN, () => {
    for (const link of links) link.typeArguments = undefined;
  });

  const { getComment, createSymbolReference, shouldInline } = Context.prototype;
  Object.assign(Context.prototype, {
    getComment(symbol, kind) {
      const comment = getComment.call(this, symbol, kind);
      const alias = symbol.declarations?.find(ts.isTypeAliasDeclaration);
      if (alias && ts.isTypeReferenceNode(alias.type) && kind === ReflectionKind.TypeAlias) {
        const type = this.checker.getDeclaredTypeOfSymbol(symbol);
        const hasMembers = !type.isUnion() && type.getProperties().length > 0;
        comment?.modifierTags.add(hasMembers ? '@interface' : '@useDeclaredType');
      }
      return comment;
    },
    createSymbolReference(symbol, context, name) {
      const alias = isOurs(symbol) && exported(this, symbol.name);
      const link = createSymbolReference.call(this, alias || symbol, context, name);
      if (alias && alias !== symbol) links.push(link);
      return link;
    },
    // A union or function is written out on its own page, and so are the kinds of joint, which have none.
    shouldInline(symbol, name) {
      const isOwnPage = this.scope.kindOf(ReflectionKind.TypeAlias) && this.scope.name === name;
      const hasNoPage = name.endsWith('Definition') && !exported(this, name);
      return (isOurs(symbol) && (isOwnPage || hasNoPage)) || shouldInline.call(this, symbol, name);
    },
  });
}
