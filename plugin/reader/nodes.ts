import { cached } from "../../src/core/cached.js";
import type { JsonValue } from "../../src/core/json.js";
import type { Checker, Literal, TypeSymbol } from "../compilers/checker.js";
import { isLibraryPath } from "../compilers/options.js";
import type { Kind, Node, SourceFile, Syntax } from "../compilers/syntax.js";

/** Visits every node below `node`. A visitor that returns false skips the children of the node that it was given. */
export function walk(node: Node, visit: (node: Node) => boolean | undefined): void {
  // A list rather than recursion: generated code can nest binary expressions thousands deep.
  const pending = [node];
  const enter = (child: Node): void => {
    if (visit(child) !== false) pending.push(child);
  };
  for (let next = pending.pop(); next; next = pending.pop()) next.forEachChild(enter);
}

const functionKinds = new Set<Kind>([
  "ArrowFunction",
  "FunctionExpression",
  "FunctionDeclaration",
  "MethodDeclaration",
  "MethodSignature",
  "CallSignature",
  "FunctionType",
]);

export const isFunction = (syntax: Syntax, node: Node): boolean => functionKinds.has(syntax.kind(node));

export const hasModifier = (syntax: Syntax, node: Node, modifier: Kind): boolean =>
  node.modifiers?.some((token) => syntax.kind(token) === modifier) ?? false;

/** An expression without the brackets and casts around it, which change nothing at run time. */
export function withoutCasts(syntax: Syntax, node: Node): Node {
  return /^(Parenthesized|NonNull|As|TypeAssertion|Satisfies)Expression$/.test(syntax.kind(node))
    ? withoutCasts(syntax, node.expression)
    : node;
}

/** The last part of a dotted name. */
export function lastName(syntax: Syntax, name: Node): Node {
  const kind = syntax.kind(name);
  if (kind === "QualifiedName") return name.right;
  return kind === "PropertyAccessExpression" ? (name.name as Node) : name;
}

/** A declaration's name, unless it is computed or a destructuring pattern. */
export function nameOf(syntax: Syntax, declaration: Node): string | undefined {
  const { name } = declaration;
  if (!name) return undefined;
  const written = lastName(syntax, name);
  const kind = syntax.kind(written);
  return kind === "Identifier" || kind === "StringLiteral" || kind === "NumericLiteral" ? written.text : undefined;
}

/** A function's parameters without the `this` that only types it. */
export const parametersOf = (syntax: Syntax, declaration: Node): Node[] =>
  [...declaration.parameters].filter((parameter) => nameOf(syntax, parameter) !== "this");

/** The members of a type, class or object literal, with parameter properties and without static ones. */
export function instanceMembers(syntax: Syntax, container: Node): Node[] {
  if (syntax.kind(container) === "ObjectLiteralExpression") return [...container.properties];
  return [...syntax.members(container)].flatMap((member) => {
    if (syntax.kind(member) === "Constructor") return [...member.parameters].filter(({ modifiers }) => modifiers);
    return hasModifier(syntax, member, "StaticKeyword") ? [] : [member];
  });
}

export function literalOf(syntax: Syntax, node: Node): Literal | null | undefined {
  switch (syntax.kind(node)) {
    case "StringLiteral":
    case "NoSubstitutionTemplateLiteral":
      return node.text;
    case "NumericLiteral":
      return Number(node.text);
    case "BigIntLiteral":
      return BigInt(node.text.slice(0, -1));
    case "TrueKeyword":
      return true;
    case "FalseKeyword":
      return false;
    case "NullKeyword":
      return null;
    case "PrefixUnaryExpression": {
      const operand = syntax.kind({ kind: node.operator }) === "MinusToken" && literalOf(syntax, node.operand);
      return typeof operand === "number" || typeof operand === "bigint" ? -operand : undefined;
    }
    default:
      return undefined;
  }
}

/** The value of an expression made of literals alone. */
export function jsonOf(syntax: Syntax, node: Node): JsonValue | undefined {
  switch (syntax.kind(node)) {
    case "ParenthesizedExpression":
    case "AsExpression":
    case "SatisfiesExpression":
      return jsonOf(syntax, node.expression);
    case "ArrayLiteralExpression": {
      const items = [...node.elements].map((element) => jsonOf(syntax, element));
      return items.includes(undefined) ? undefined : (items as JsonValue[]);
    }
    case "ObjectLiteralExpression": {
      const entries = [...node.properties].map((property) => [
        nameOf(syntax, property),
        property.initializer && jsonOf(syntax, property.initializer),
      ]);
      return entries.some((entry) => entry.includes(undefined)) ? undefined : Object.fromEntries(entries);
    }
    default: {
      const literal = literalOf(syntax, node);
      return typeof literal === "bigint" ? String(literal) : literal;
    }
  }
}

// TypeScript 7 decodes a file's name each time it is read, so what depends on it is kept.
const pathOf = cached((file: SourceFile): string => file.fileName);

export const isLibraryFile = cached((file: SourceFile): boolean => isLibraryPath(file.fileName));

export const isJavaScriptFile = cached((file: SourceFile): boolean => /\.[cm]?jsx?$/.test(file.fileName));

export const isLibrarySymbol = (checker: Checker, symbol: TypeSymbol): boolean =>
  checker.declarationPaths(symbol).some(isLibraryPath);

/** Whether the language or the host declares it, as they do `Map` and `EventEmitter`. */
export const isPlatformSymbol = (checker: Checker, symbol: TypeSymbol): boolean =>
  isLibrarySymbol(checker, symbol) ||
  checker.declarationPaths(symbol).some((path) => path.includes("/node_modules/@types/"));

/** Whether the user cannot be expected to edit the file. */
export const isThirdParty = (checker: Checker, file: SourceFile): boolean =>
  file.isDeclarationFile &&
  (pathOf(file).includes("/node_modules/") || isLibraryFile(file) || checker.isExternal(file));

/** The symbol that a name stands for, with imports followed. */
export function resolveName(checker: Checker, name: Node): TypeSymbol | undefined {
  const symbol = checker.symbolAt(lastName(checker, name));
  return symbol && checker.target(symbol);
}

/** The declarations behind a name, unless they are the platform's. */
export function declarationsNamed(checker: Checker, name: Node): readonly Node[] {
  const symbol = resolveName(checker, name);
  return symbol && !isPlatformSymbol(checker, symbol) ? checker.declarations(symbol) : [];
}

/** Orders symbols as they are written. The compilers each have an order of their own, and ours must not differ. */
export function inWrittenOrder<T>(checker: Checker, items: readonly T[], symbolOf: (item: T) => TypeSymbol): T[] {
  if (items.length < 2) return [...items];
  const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
  return items
    .map((item) => {
      const symbol = symbolOf(item);
      const [first] = checker.declarations(symbol);
      return { item, name: symbol.name, file: first ? pathOf(first.getSourceFile()) : "", pos: first?.pos ?? 0 };
    })
    .sort((a, b) => compare(a.file, b.file) || a.pos - b.pos || compare(a.name, b.name))
    .map(({ item }) => item);
}
