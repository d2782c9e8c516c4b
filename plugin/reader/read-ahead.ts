import type { Checker, Type } from "../compilers/checker.js";
import type { Node, SourceFile } from "../compilers/syntax.js";
import { isLibraryFile, isThirdParty, lastName, walk } from "./nodes.js";
import { preloadData, preloadViews } from "./preload.js";
import { namesCalled } from "./tools/guards.js";
import { basesAround } from "./tools/inheritance.js";
import { carriesSpec, offeredObjects } from "./tools/offer.js";
import { viewsOf } from "./type-view.js";

/** Resolves, in two round trips, the names that tracing below these nodes will ask about one by one. */
function preloadNames(checker: Checker, roots: readonly Node[]): void {
  const names: Node[] = [];
  const visit = (node: Node): undefined => {
    const kind = checker.kind(node);
    if (kind === "ShorthandPropertyAssignment") names.push(node);
    else if (kind === "CallExpression") names.push(...namesCalled(checker, node));
    else if (kind === "NewExpression" && checker.kind(node.expression) === "Identifier") names.push(node.expression);
    else if (kind === "TypeReference") names.push(lastName(checker, node.typeName as Node));
  };
  for (const root of roots) walk(root, visit);
  checker.symbolAt.prime(names);
  checker.target.prime(names.flatMap((name) => checker.symbolAt(name) ?? []));
}

/** Asks, for all of a build's call sites together, most of what reading them will need. */
export function readAhead(
  checker: Checker,
  offers: readonly Type[],
  data: readonly Type[],
  files: readonly SourceFile[],
): void {
  // First, since the symbols of these names are also those of the types below.
  preloadNames(checker, files);
  preloadViews(checker, offers);
  const members = offers
    .flatMap((type) => offeredObjects(checker, type, () => {}))
    .flatMap(({ properties }) => properties);
  checker.typeOf.prime(members);
  checker.target.prime(members);
  const types = members.map(checker.typeOf);
  const bases = members.flatMap(checker.declarations).flatMap(basesAround);
  checker.typeAt.prime(bases);
  preloadViews(checker, [...types, ...bases.map(checker.typeAt)]);
  const functions = types
    .filter((type) => !carriesSpec(checker, type))
    .flatMap((type) => viewsOf(checker, type).filter(({ kind }) => kind === "function"));
  const signatures = functions.flatMap(({ type }) => checker.callSignatures(type));
  checker.parameters.prime(signatures);
  const parameters = signatures.flatMap(checker.parameters);
  checker.typeOf.prime(parameters);
  const properties = preloadData(checker, [...data, ...parameters.map(checker.typeOf)]);

  // A package's files are large, and little of them is used.
  const declaring = new Set<Node>();
  for (const node of [...parameters, ...properties].flatMap(checker.declarations)) {
    const file = node.getSourceFile();
    if (!isLibraryFile(file)) declaring.add(isThirdParty(checker, file) ? node : file);
  }
  for (const file of files) declaring.delete(file);
  preloadNames(checker, [...declaring]);
}
