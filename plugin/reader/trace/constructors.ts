import type { Node } from "../../compilers/syntax.js";
import { skipTrivia } from "../comments/find.js";
import { declarationsNamed } from "../nodes.js";
import { objectOf, tupleOf } from "./forms.js";
import { deepestHeritage } from "./heritage.js";
import { parameterElements } from "./infer.js";
import { emptyScope, type Trace, withSources } from "./shape.js";
import type { Tracer } from "./tracer.js";

/** `InstanceType<typeof C>`. The trail of `typeof C` ends at the name. Undefined unless that is a class with no type parameters. */
export function instanceOf(tracer: Tracer, classes: Trace): Trace | undefined {
  const { checker } = tracer;
  const [only, other] = classes;
  const name = only?.core.kind === "lost" && !other && !only.guess ? only.core.node : undefined;
  if (!name || !/^(Identifier|QualifiedName)$/.test(checker.kind(name))) return undefined;
  const declarations = declarationsNamed(checker, name).filter((each) =>
    /^(Class|Interface)Declaration$/.test(checker.kind(each)),
  );
  const declared = declarations.find((each) => checker.kind(each) === "ClassDeclaration");
  if (!declared || checker.typeParameters(declared).length > 0) return undefined;
  return withSources([objectOf(tracer, declarations, emptyScope)], [tracer.sources.of(declared)]);
}

/** `ConstructorParameters<typeof C>`: those of the last overload of the nearest class that has a constructor. */
export function constructorParameters(tracer: Tracer, classes: Trace): Trace | undefined {
  const { checker } = tracer;
  const isExtended = (clause: Node): boolean =>
    clause.getSourceFile().text.startsWith("extends", skipTrivia(clause.getSourceFile().text, clause.pos));
  let [shape] = instanceOf(tracer, classes) ?? [];
  for (let depth = 0; shape?.core.kind === "object" && depth < deepestHeritage; depth++) {
    const { declarations, scope } = shape.core;
    const declared = declarations.find((each) => checker.kind(each) === "ClassDeclaration");
    if (!declared) break;
    const constructors = [...checker.members(declared)].filter((each) => checker.kind(each) === "Constructor");
    const node = constructors.findLast(({ body }) => !body) ?? constructors[0];
    if (node) return [tupleOf(parameterElements(tracer, { node, scope }))];
    const base = declared.heritageClauses?.find(isExtended)?.types[0];
    [shape] = base ? tracer.type(base, scope) : [];
  }
  return undefined;
}
