// A symbol crosses to us as some 400 bytes of JSON, and goes back as 200 in each question about it. Most are the
// properties of plain interfaces, and those we can read from the syntax, which we hold already.

import type * as ast from "typescript/ast";
import type * as native from "typescript/sync";
import { cast } from "../cast.js";
import type { Checker, Question, Type, TypeSymbol } from "../checker.js";
import { isLibraryPath } from "../options.js";
import type { Node } from "../syntax.js";
import { remembered } from "./questions.js";

/** Stands in for the symbol of a property that has one declaration. */
export interface WrittenProperty extends TypeSymbol {
  readonly nodes: readonly [Node];
  readonly paths: readonly string[];
}

export const isWritten = (symbol: TypeSymbol): symbol is WrittenProperty => "nodes" in symbol;

// The standard library's trees are large and never read. JSDoc declares its types by rules of its own.
const isWorthReading = (path: string): boolean => /\.[cm]?tsx?$/.test(path) && !isLibraryPath(path);

/** The properties of an interface or a type literal that has nothing else: no base, type parameter or signature. */
export function writtenProperties(
  { TypeFlags, ObjectFlags, SymbolFlags }: typeof native,
  SyntaxKind: typeof ast.SyntaxKind,
  checker: Pick<Checker, "symbolOf" | "typeAt" | "declarations" | "declarationPaths">,
): Question<Type, readonly WrittenProperty[] | undefined> {
  // An interface that has type parameters, or mentions `this`, is a reference to itself.
  const isCandidate = ({ flags, objectFlags = 0 }: Type): boolean =>
    (flags & TypeFlags.Object) !== 0 &&
    !(objectFlags & (ObjectFlags.Reference | ObjectFlags.Instantiated | ObjectFlags.Mapped));

  function declarationOf(type: Type): [Node, paths: readonly string[]] | undefined {
    const symbol = isCandidate(type) ? checker.symbolOf(type) : undefined;
    if (!symbol || !(symbol.flags & (SymbolFlags.Interface | SymbolFlags.TypeLiteral))) return undefined;
    const paths = checker.declarationPaths(symbol);
    const [node] = paths.length === 1 && paths.every(isWorthReading) ? checker.declarations(symbol) : [];
    const isPlain =
      node?.kind === SyntaxKind.TypeLiteral ||
      (node?.kind === SyntaxKind.InterfaceDeclaration && !cast<ast.InterfaceDeclaration>(node).heritageClauses);
    return isPlain ? [node, paths] : undefined;
  }

  function propertiesIn(container: Node, paths: readonly string[]): WrittenProperty[] | undefined {
    const byName = new Map<string, WrittenProperty>();
    for (const member of cast<ast.TypeLiteralNode>(container).members) {
      if (member.kind !== SyntaxKind.PropertySignature) return undefined;
      const { name: key, postfixToken } = cast<ast.PropertySignatureDeclaration>(member);
      const name = key.kind === SyntaxKind.Identifier || key.kind === SyntaxKind.StringLiteral ? key.text : undefined;
      if (name === undefined || byName.has(name)) return undefined;
      const flags = SymbolFlags.Property | (postfixToken ? SymbolFlags.Optional : 0);
      byName.set(name, { name, flags, nodes: [cast(member)], paths });
    }
    return [...byName.values()];
  }

  return remembered((types: Type[]) => {
    checker.symbolOf.prime(types.filter(isCandidate));
    const found = types.map(declarationOf);
    checker.typeAt.prime(found.flatMap((each) => each?.[0] ?? []));
    // A type that the checker made from a declared one may share its symbol.
    return found.map((each, index) =>
      each && checker.typeAt(each[0]) === types[index] ? propertiesIn(...each) : undefined,
    );
  });
}
