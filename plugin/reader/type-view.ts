import type { NativeType } from "../../src/core/json-schema.js";
import type { Checker, IndexInfo, Literal, TupleElement, Type, TypeSymbol } from "../compilers/checker.js";
import type { Node } from "../compilers/syntax.js";
import { inWrittenOrder, isLibrarySymbol, nameOf } from "./nodes.js";

type TypeForm =
  | { kind: "string" | "number" | "bigint" | "null" | "undefined" | "any" }
  /** `object`, which promises nothing about its members. */
  | { kind: "anyObject" }
  /** `member` is set for a member of an enum. */
  | { kind: "literal"; value: Literal; member?: TypeSymbol | undefined }
  | { kind: "template" }
  | { kind: "array"; item: Type }
  | { kind: "tuple"; elements: readonly TupleElement[]; types: readonly Type[] }
  | { kind: "native"; name: NativeType; args: readonly Type[] }
  | { kind: "object"; properties: readonly TypeSymbol[]; indexes: readonly IndexInfo[] }
  | { kind: "function" | "class" | "notJson" | "open" | "unresolved" };

/** One member of a union, as plain data. In an intersection, `type` is the part that says what the value is. */
export type TypeView = TypeForm & { type: Type; intersection?: Type };

export type ObjectView = Extract<TypeView, { kind: "object" }>;

const natives = new Map<string, NativeType>([
  ["Date", "Date"],
  ["URL", "URL"],
  ["Uint8Array", "Uint8Array"],
  ["Map", "Map"],
  ["ReadonlyMap", "Map"],
  ["Set", "Set"],
  ["ReadonlySet", "Set"],
]);
const withoutJsonForm =
  /^(Promise|PromiseLike|RegExp|Error|Weak\w+|(Async)?(Iterable|Iterator|Generator)|\w+Array|\w*ArrayBuffer|DataView|Symbol)$/;

/** The name of a standard type that we know by name, and so never need to look inside. */
export function builtinName(checker: Checker, symbol: TypeSymbol): string | undefined {
  const { name } = symbol;
  // Node, Bun and the edge hosts each declare their own URL.
  if (name === "URL")
    return checker.declarationPaths(symbol).every((path) => /\.d\.[cm]?ts$/.test(path)) ? name : undefined;
  const isKnown = name === "Array" || name === "Function" || natives.has(name) || withoutJsonForm.test(name);
  return isKnown && isLibrarySymbol(checker, symbol) ? name : undefined;
}

export const isReference = (checker: Checker, type: Type): boolean =>
  ((type.objectFlags ?? 0) & checker.ObjectFlags.Reference) !== 0;

/** The type of a function, a literal or a class's constructor. Its symbol names a value, if anything. */
export const isAnonymous = (checker: Checker, type: Type): boolean =>
  ((type.objectFlags ?? 0) & checker.ObjectFlags.Anonymous) !== 0;

const namedBy = (checker: Checker, type: Type): TypeSymbol | undefined =>
  isAnonymous(checker, type) ? undefined : checker.symbolOf(type);

/** The name under which `builtinName` knows an object type. */
export function builtinType(checker: Checker, type: Type): string | undefined {
  const symbol = namedBy(checker, type);
  return symbol && builtinName(checker, symbol);
}

function membersForm(checker: Checker, type: Type): TypeForm {
  if (checker.callSignatures(type).length > 0) return { kind: "function" };
  const properties = checker.properties(type);
  if (properties.some(({ name }) => name === "prototype") && checker.isConstructor(type)) return { kind: "class" };
  const indexes = checker.indexInfos(type);
  const items = indexes.find(({ key }) => key.flags & checker.TypeFlags.Number);
  const isLike = (...methods: string[]): boolean =>
    methods.every((method) => properties.some(({ name }) => name === method)) &&
    properties.every((each) => isLibrarySymbol(checker, each));
  // `interface Tags extends Array<string> {}` and `Readonly<Date>` have the members but not the name.
  if (items && isLike("concat", "every")) return { kind: "array", item: items.value };
  return isLike("getUTCFullYear")
    ? { kind: "native", name: "Date", args: [] }
    : { kind: "object", properties, indexes };
}

function objectForm(checker: Checker, type: Type): TypeForm {
  const args = (): readonly Type[] => (isReference(checker, type) ? checker.typeArguments(type) : []);
  const elements = isReference(checker, type) ? checker.tupleElements(type) : undefined;
  if (elements) return { kind: "tuple", elements, types: args() };
  const builtin = builtinType(checker, type);
  const symbol = namedBy(checker, type);
  if (symbol?.name === "Object" && isLibrarySymbol(checker, symbol)) return { kind: "anyObject" };
  if (builtin === undefined) return membersForm(checker, type);
  if (builtin === "Array" || builtin === "ReadonlyArray") return { kind: "array", item: args()[0] as Type };
  const name = natives.get(builtin);
  if (name) return { kind: "native", name, args: args() };
  return { kind: builtin === "Function" ? "function" : "notJson" };
}

function formOf(checker: Checker, type: Type): TypeForm {
  const { TypeFlags: is } = checker;
  const { flags } = type;
  if (flags & is.Object) return objectForm(checker, type);
  if (flags & is.Literal) {
    return {
      kind: "literal",
      value: checker.literal(type),
      member: flags & is.EnumLiteral ? checker.symbolOf(type) : undefined,
    };
  }
  if (flags & is.String) return { kind: "string" };
  if (flags & (is.Number | is.Enum)) return { kind: "number" };
  if (flags & is.BigInt) return { kind: "bigint" };
  if (flags & is.Null) return { kind: "null" };
  if (flags & (is.Undefined | is.Void)) return { kind: "undefined" };
  if (flags & is.Any) return { kind: type.intrinsicName === "any" ? "any" : "unresolved" };
  if (flags & is.Unknown) return { kind: "any" };
  if (flags & is.NonPrimitive) return { kind: "anyObject" };
  if (flags & (is.TemplateLiteral | is.StringMapping)) return { kind: "template" };
  return { kind: flags & is.ESSymbolLike ? "notJson" : "open" };
}

function intersectionViews(checker: Checker, type: Type): TypeView[] {
  const parts = checker.parts(type).map((part) => ({ ...formOf(checker, part), type: part }));
  const others = parts.filter(({ kind }) => kind !== "object" && kind !== "anyObject");
  // Where two kinds meet, as in `T & string`, the one that cannot be sent must be the one that is heard of.
  const main = others.find(({ kind }) => kind === "open") ?? others[0];
  if (main) return [{ ...main, intersection: type }];
  if (checker.isImpossible(type)) return [];
  return [{ ...membersForm(checker, type), type, intersection: type }];
}

function compare(a: TypeView, b: TypeView): number {
  if (a.kind !== "literal" || b.kind !== "literal") return a.kind < b.kind ? -1 : Number(a.kind > b.kind);
  if (typeof a.value !== typeof b.value) return typeof a.value < typeof b.value ? -1 : 1;
  return a.value < b.value ? -1 : Number(a.value > b.value);
}

const cached = new WeakMap<Type, readonly TypeView[]>();

/** The members of a type. Literals come in an order that is the same on every compiler. */
export function viewsOf(checker: Checker, type: Type): readonly TypeView[] {
  const known = cached.get(type);
  if (known) return known;
  const { TypeFlags: is } = checker;
  let views: TypeView[];
  if (type.flags & is.Never) views = [];
  else if (type.flags & is.Intersection) views = intersectionViews(checker, type);
  else if (type.flags & is.Union) {
    const all = checker.parts(type).flatMap((part) => viewsOf(checker, part));
    const inEnums = all.flatMap((view) =>
      view.kind === "literal" && view.member ? [{ view, member: view.member }] : [],
    );
    const ordered = inWrittenOrder(checker, inEnums, ({ member }) => member).map(({ view }) => view);
    views = [...ordered, ...all.filter((view) => view.kind !== "literal" || !view.member).sort(compare)];
  } else views = [{ ...formOf(checker, type), type }];
  cached.set(type, views);
  return views;
}

/** A member's name, with a computed one such as `[Kind.Small]` worked out. */
export function keyOf(checker: Checker, member: Node): string | undefined {
  if (!member.name || checker.kind(member.name) !== "ComputedPropertyName") return nameOf(checker, member);
  const [view, other] = viewsOf(checker, checker.typeAt(member.name.expression));
  return view?.kind === "literal" && !other ? String(view.value) : undefined;
}
