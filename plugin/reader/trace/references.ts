import type { TypeSymbol } from "../../compilers/checker.js";
import type { Node } from "../../compilers/syntax.js";
import type { Source } from "../comments/sources.js";
import { isLibrarySymbol, resolveName } from "../nodes.js";
import { builtinName } from "../type-view.js";
import { constructorParameters, instanceOf } from "./constructors.js";
import { builtinOf, objectOf } from "./forms.js";
import { valueAtPath } from "./keys.js";
import { propertyOf } from "./members.js";
import { emptyScope, type Lazy, plain, type Scope, type Trace, withSources } from "./shape.js";
import { changeCase, checkedShapes } from "./strings.js";
import type { Tracer } from "./tracer.js";

/** Binds a declaration's type parameters. `argumentAt` gives undefined for one that takes its default. */
export function instantiate(
  tracer: Tracer,
  declaration: Node,
  outer: Scope,
  argumentAt: (index: number, name: string) => Lazy | undefined,
): Scope {
  let scope = outer;
  for (const [index, parameter] of [...tracer.checker.typeParameters(declaration)].entries()) {
    const name = parameter.name?.text ?? "";
    const fallback = tracer.checker.defaultType(parameter);
    const argument =
      argumentAt(index, name) ?? (fallback ? tracer.argument(fallback, scope) : tracer.known([plain("any")]));
    scope = tracer.bind(scope, [[name, argument]]);
  }
  return scope;
}

/** `make<Order>`, as a value or after `typeof`. */
export function withTypeArguments(tracer: Tracer, trace: Trace, node: Node, scope: Scope): Trace {
  const args = [...(node.typeArguments ?? [])].map((argument) => tracer.argument(argument, scope));
  return trace.map((shape) => {
    const { core } = shape;
    if (core.kind !== "function" || args.length === 0) return shape;
    const inner = instantiate(tracer, core.node, core.scope, (index) => args[index]);
    return { ...shape, core: tracer.written("function", core.node, inner).core };
  });
}

/** The type arguments in scope reach only what is declared inside a function. */
export function scopeAround(tracer: Tracer, declaration: Node, scope: Scope): Scope {
  for (let outer = declaration.parent; scope !== emptyScope && outer; outer = outer.parent) {
    if (outer.parameters) return scope;
    if (tracer.checker.kind(outer) === "SourceFile") break;
  }
  return emptyScope;
}

export function awaited(trace: Trace): Trace {
  return trace.flatMap((shape) => {
    const { core } = shape;
    const isPromise = core.kind === "builtin" && (core.name === "Promise" || core.name === "PromiseLike");
    return isPromise ? awaited(core.args[0]?.get() ?? []) : [shape];
  });
}

/** The comment and name of a helper such as `DeepPartial<T>` are about the helper, not about the value. */
function aliasSource(tracer: Tracer, alias: Node, body: Node, name: string): Source | undefined {
  const { checker, sources } = tracer;
  if (checker.typeParameters(alias).length === 0 || checker.kind(body) === "TypeLiteral")
    return sources.ofType(alias, name);
  const source = sources.of(alias);
  return source && sources.tagsOf(source);
}

function traceDeclared(tracer: Tracer, symbol: TypeSymbol, node: Node, scope: Scope, args: readonly Lazy[]): Trace {
  const { checker, sources } = tracer;
  const declarations = checker.declarations(symbol);
  const having = (...kinds: string[]): Node[] => declarations.filter((each) => kinds.includes(checker.kind(each)));
  const scopeOf = (declaration: Node): Scope =>
    instantiate(tracer, declaration, scopeAround(tracer, declaration, scope), (index) => args[index]);

  const [alias] = having("TypeAliasDeclaration");
  const body = alias && checker.annotation(alias);
  if (alias && body)
    return withSources(tracer.type(body, scopeOf(alias)), [aliasSource(tracer, alias, body, symbol.name)]);

  const objects = having("InterfaceDeclaration", "ClassDeclaration", "ClassExpression");
  const enums = having("EnumDeclaration");
  const named = [...objects, ...enums].map((declaration) =>
    sources.ofType(declaration, declaration.name?.text ?? symbol.name),
  );
  if (objects[0]) return withSources([objectOf(tracer, objects, scopeOf(objects[0]))], named);
  if (enums.length > 0 || having("EnumMember").length > 0) return withSources(checkedShapes(tracer, node), named);

  const [parameter] = having("TypeParameter");
  if (parameter && scope.unseen) return [scope.unseen];
  return parameter?.constraint ? tracer.type(parameter.constraint, scope) : tracer.lost(node, scope);
}

export function traceReference(tracer: Tracer, node: Node, scope: Scope): Trace {
  const { checker } = tracer;
  const name = node.typeName ?? node.qualifier ?? node.expression;
  const bound = name && checker.kind(name) === "Identifier" && !node.qualifier ? scope.bound.get(name.text) : undefined;
  if (bound) return bound.get();
  const symbol = name && resolveName(checker, name);
  if (!symbol) return tracer.lost(node, scope);

  if (node.typeArguments || scope !== emptyScope) return traceSymbol(tracer, symbol, node, scope);
  return tracer.shared(symbol, () => traceSymbol(tracer, symbol, node, scope));
}

const classUtilities = new Map([
  ["InstanceType", instanceOf],
  ["ConstructorParameters", constructorParameters],
]);

function traceSymbol(tracer: Tracer, symbol: TypeSymbol, node: Node, scope: Scope): Trace {
  const { checker } = tracer;
  const args = [...(node.typeArguments ?? [])].map((argument) => tracer.argument(argument, scope));
  const builtin = builtinName(checker, symbol);
  if (builtin) return [builtinOf(builtin, args)];
  if (args[0] && isLibrarySymbol(checker, symbol)) {
    if (symbol.name === "Awaited") return awaited(args[0].get());
    if (symbol.name === "NoInfer") return args[0].get();
    // JSDoc writes a record as `Object<K, V>`.
    if (symbol.name === "Object") return [builtinOf("Record", args)];
    const ofClass = classUtilities.get(symbol.name)?.(tracer, args[0].get());
    if (ofClass) return ofClass;
    const changed = changeCase(symbol.name, args[0]);
    if (changed) return changed;
  }
  const [object, path] = args;
  const isGet = symbol.name === "Get" && checker.declarationPaths(symbol).some((each) => each.includes("/type-fest/"));
  const got = isGet && object && path ? valueAtPath(tracer, object.get(), path.get(), { node, scope }) : undefined;
  return got ?? traceDeclared(tracer, symbol, node, scope, args);
}

/** The value behind an identifier, a shorthand property or a dotted name. */
export function valueNamed(tracer: Tracer, name: Node, scope: Scope): Trace {
  const { checker } = tracer;
  const kind = checker.kind(name);
  if (kind === "QualifiedName" || kind === "PropertyAccessExpression") {
    const [owner, member] = kind === "QualifiedName" ? [name.left, name.right] : [name.expression, name.name as Node];
    const traced = propertyOf(tracer, tracer.expression(owner, scope), member.text);
    if (traced.some(({ core }) => core.kind !== "lost")) return traced;
  }
  const symbol = resolveName(checker, name);
  if (!symbol) return tracer.lost(name, scope);
  // `list.length` has nothing to do with the list's items.
  if (isLibrarySymbol(checker, symbol))
    return /^(length|size)$/.test(symbol.name) ? [plain("number")] : tracer.lost(name, scope);
  const traced = checker
    .declarations(symbol)
    .flatMap((declaration) => tracer.declaration(declaration, scopeAround(tracer, declaration, scope)));
  return traced.length > 0 ? traced : tracer.lost(name, scope);
}

export function traceThis(tracer: Tracer, node: Node, scope: Scope): Trace {
  for (let outer = node.parent; outer; outer = outer.parent) {
    const kind = tracer.checker.kind(outer);
    if (kind === "ClassDeclaration" || kind === "ClassExpression" || kind === "InterfaceDeclaration")
      return [objectOf(tracer, [outer], scope)];
  }
  return tracer.lost(node, scope);
}
