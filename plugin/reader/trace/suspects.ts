import type { Kind, Node } from "../../compilers/syntax.js";
import type { Source } from "../comments/sources.js";
import { isLibrarySymbol, isThirdParty, resolveName, walk } from "../nodes.js";
import { allSources, type Shape, type Trace, type Written } from "./shape.js";
import type { Tracer } from "./tracer.js";

const searched = new WeakMap<Tracer, Map<string, Source[]>>();

const taggedKinds = new Set<Kind>([
  "TypeAliasDeclaration",
  "PropertySignature",
  "PropertyDeclaration",
  "IndexSignature",
]);

const isBinding = ({ doc }: Source): boolean => doc.constraints.length > 0 || doc.human === true;

/**
 * The tagged declarations that a lost trail may have led to. With none, the checker's type is the whole truth.
 * A package's types are followed only along plain aliases, since its generics tend to reach everything that it has.
 */
export function suspectsOf(tracer: Tracer, start: Written): readonly Source[] {
  const byStart = searched.get(tracer) ?? new Map<string, Source[]>();
  const key = `${tracer.id(start.node)}:${start.scope.id}`;
  const suspects = byStart.get(key) ?? search(tracer, tracer.lost(start.node, start.scope));
  searched.set(tracer, byStart.set(key, suspects));
  return suspects;
}

/** Whether any tag can be reached from a shape. */
export const reachesTags = (tracer: Tracer, shape: Shape): boolean => search(tracer, [shape]).length > 0;

function search(tracer: Tracer, start: Trace): Source[] {
  const { checker } = tracer;
  const found = new Set<Source>();
  const seen = new Set<unknown>();
  const pending: Node[] = [];
  const follow = (node: Node): void => {
    if (!seen.has(node)) pending.push(node);
    seen.add(node);
  };

  function visitTrace(trace: Trace): void {
    for (const shape of trace) {
      for (const source of allSources(shape)) found.add(source);
      visitCore(shape);
    }
  }
  function visitCore({ core }: Shape): void {
    if (seen.has(core)) return;
    seen.add(core);
    if (core.kind === "intersection") visitTrace(core.parts);
    else if (core.kind === "builtin") for (const argument of core.args) visitTrace(argument.get());
    else if (core.kind === "tuple") for (const { value } of core.elements) visitTrace(value.get());
    else if (core.kind === "object") for (const node of core.declarations) visitWritten({ node, scope: core.scope });
    else if (core.kind !== "plain") visitWritten(core);
  }
  function visitWritten({ node, scope }: Written): void {
    if (!isThirdParty(checker, node.getSourceFile())) follow(node);
    if (seen.has(scope.id)) return;
    seen.add(scope.id);
    for (const argument of scope.bound.values()) {
      if (argument.written) visitWritten(argument.written);
      else visitTrace(argument.get());
    }
    if (scope.unseen) visitCore(scope.unseen);
  }
  function visitNode(node: Node): boolean {
    const kind = checker.kind(node);
    const source = taggedKinds.has(kind) ? tracer.sources.of(node) : undefined;
    if (source) found.add(source);
    const symbol = kind === "Identifier" && node.parent.name !== node ? resolveName(checker, node) : undefined;
    for (const declaration of symbol && !isLibrarySymbol(checker, symbol) ? checker.declarations(symbol) : []) {
      const isPlainAlias =
        checker.kind(declaration) === "TypeAliasDeclaration" && checker.typeParameters(declaration).length === 0;
      const isModule = checker.kind(declaration) === "SourceFile";
      if (!isModule && (isPlainAlias || !isThirdParty(checker, declaration.getSourceFile()))) follow(declaration);
    }
    return kind !== "Block";
  }

  visitTrace(start);
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (visitNode(node)) walk(node, visitNode);
  }
  return [...found].filter(isBinding);
}
