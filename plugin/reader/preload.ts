import type { Checker, Type, TypeSymbol } from "../compilers/checker.js";
import { builtinType, isAnonymous, isReference, type TypeView, viewsOf } from "./type-view.js";

// Types can be endless, so reading ahead stops here. What lies beyond is asked for as the reader reaches it.
const mostLevels = 12;
const widestLevel = 20_000;

/** Asks everything that `viewsOf` will ask about these types, in a few round trips for all of them. */
export function preloadViews(checker: Checker, types: readonly Type[]): void {
  const { TypeFlags: is } = checker;
  const having = (list: readonly Type[], flags: number): Type[] => list.filter((type) => type.flags & flags);
  const opened = (list: readonly Type[], flags: number): Type[] => {
    checker.parts.prime(having(list, flags));
    return [...new Set([...list, ...having(list, flags).flatMap(checker.parts)])];
  };
  const members = opened(opened(types, is.Union), is.Intersection);
  const objects = having(members, is.Object);
  const references = objects.filter((type) => isReference(checker, type));
  checker.symbolOf.prime(having(members, is.Object | is.EnumLiteral).filter((type) => !isAnonymous(checker, type)));
  checker.tupleElements.prime(references);
  const isContainer = (type: Type): boolean =>
    builtinType(checker, type) !== undefined ||
    (isReference(checker, type) && checker.tupleElements(type) !== undefined);
  checker.typeArguments.prime(references.filter(isContainer));

  const joined = having(members, is.Intersection).filter((type) =>
    checker.parts(type).every((part) => part.flags & is.Object),
  );
  const structured = [...objects.filter((type) => !isContainer(type)), ...joined];
  checker.isImpossible.prime(joined);
  checker.callSignatures.prime(structured);
  const data = structured.filter((type) => checker.callSignatures(type).length === 0);
  checker.symbolOf.prime(having(data, is.Object));
  checker.properties.prime(data);
  checker.indexInfos.prime(data);
}

function children(checker: Checker, view: TypeView): readonly Type[] {
  if (view.kind === "array") return [view.item];
  if (view.kind === "tuple") return view.types;
  if (view.kind === "native") return view.name === "Uint8Array" ? [] : view.args;
  return view.kind === "object"
    ? [...view.properties.map(checker.typeOf), ...view.indexes.map(({ value }) => value)]
    : [];
}

/** Reads ahead through the data types below `roots`, a whole level at a time. Gives the properties met. */
export function preloadData(checker: Checker, roots: readonly Type[]): TypeSymbol[] {
  const seen = new Set<Type>();
  const properties: TypeSymbol[][] = [];
  let level = [...new Set(roots)];
  for (let depth = 0; depth < mostLevels && level.length > 0 && level.length <= widestLevel; depth++) {
    for (const type of level) seen.add(type);
    preloadViews(checker, level);
    const views = [...new Set(level.flatMap((type) => viewsOf(checker, type)))];
    const objects = views.filter((view) => view.kind === "object");
    checker.isConstructor.prime(objects.map(({ type }) => type));
    properties.push(objects.flatMap((view) => view.properties));
    checker.typeOf.prime(properties.at(-1) ?? []);
    level = [...new Set(views.flatMap((view) => children(checker, view)))].filter((type) => !seen.has(type));
  }
  return properties.flat();
}
