import { contentOf, elementAt } from "./elements.js";
import { isEmptyObject } from "./intersect.js";
import { callablesOf, lookUp } from "./members.js";
import { type Core, familyOf, literalIn, primary, type Shape, type Trace } from "./shape.js";
import { matchTemplate } from "./strings.js";
import type { Tracer } from "./tracer.js";

/** Undefined where the written types alone cannot tell. */
type Verdict = boolean | undefined;

const deepest = 4;

const every = (verdicts: Verdict[]): Verdict =>
  verdicts.includes(false) ? false : verdicts.includes(undefined) ? undefined : true;
const some = (verdicts: Verdict[]): Verdict =>
  verdicts.includes(true) ? true : verdicts.includes(undefined) ? undefined : false;

const allExtend = (tracer: Tracer, trace: Trace, pattern: Trace, depth: number): Verdict =>
  every(trace.map((shape) => extendsAny(tracer, shape, pattern, depth + 1)));

function isRequiredIn(tracer: Tracer, { core }: Shape, name: string): Verdict {
  if (core.kind === "mapped") return core.node.questionToken ? undefined : true;
  const members =
    core.kind === "object" ? core.declarations.flatMap((each) => tracer.membersNamed(each).get(name) ?? []) : [];
  return !members.some((member) => tracer.checker.isMarkedOptional(member));
}

function hasMembers(tracer: Tracer, shape: Shape, pattern: Extract<Core, { kind: "object" }>, depth: number): Verdict {
  const { checker } = tracer;
  return every(
    pattern.declarations.flatMap((declaration) => {
      const named = tracer.membersNamed(declaration);
      const verdicts = [...named].map(([name, [member]]) => {
        const found = lookUp(tracer, [shape], name);
        if (!found || !member) return member !== undefined && checker.isMarkedOptional(member);
        const presence = checker.isMarkedOptional(member) || isRequiredIn(tracer, shape, name);
        return every([presence, allExtend(tracer, found, tracer.declaration(member, pattern.scope), depth)]);
      });
      const hasMore = declaration.heritageClauses !== undefined || named.size < checker.members(declaration).length;
      return hasMore ? [...verdicts, undefined] : verdicts;
    }),
  );
}

function extendsContainer(tracer: Tracer, shape: Shape, pattern: Shape, depth: number): Verdict {
  const [{ core }, { core: wanted }] = [primary(shape), pattern];
  if (wanted.kind === "tuple") {
    if (core.kind !== "tuple") return false;
    const least = wanted.elements.filter(({ rest }) => !rest).length;
    if (core.elements.length < least || (least === wanted.elements.length && core.elements.length > least))
      return false;
    return every(
      core.elements.map(({ value }, index) =>
        allExtend(tracer, value.get(), elementAt(wanted.elements, index) ?? [], depth),
      ),
    );
  }
  if (wanted.kind !== "builtin") return undefined;
  const name = core.kind === "builtin" ? core.name : core.kind === "tuple" ? "Array" : "";
  if (![name, `Readonly${name}`, `${name}Like`].includes(wanted.name))
    return wanted.name === "Iterable" ? undefined : false;
  return every(
    wanted.args.map((argument, index) => allExtend(tracer, contentOf(tracer, shape, index), argument.get(), depth)),
  );
}

function extendsOne(tracer: Tracer, shape: Shape, pattern: Shape, depth: number): Verdict {
  const { checker } = tracer;
  const [{ core }, { core: wanted }] = [primary(shape), pattern];
  const family = familyOf(shape);
  if (familyOf(pattern) === "any" || shape.core.id === wanted.id) return true;
  if (wanted.kind === "plain" && core.kind === "plain" && !wanted.template && family !== "any") {
    if (core.family !== wanted.family || wanted.value === undefined) return core.family === wanted.family;
    return core.family === "boolean" && core.value === undefined ? undefined : core.value === wanted.value;
  }
  if (family === "any") return undefined;
  const text = literalIn(shape);
  const match =
    wanted.kind === "plain" && wanted.template && typeof text === "string"
      ? matchTemplate(tracer, wanted.template, text)
      : undefined;
  if (match !== undefined) return match !== false;
  if (shape.core.origin && wanted.origin)
    return checker.isAssignable(checker.typeAt(shape.core.origin), checker.typeAt(wanted.origin));
  if (family === undefined || wanted.kind === "lost" || depth > deepest) return undefined;
  if (wanted.kind === "intersection") return every(wanted.parts.map((part) => extendsOne(tracer, shape, part, depth)));
  if (isEmptyObject(tracer, pattern)) return family !== "null" && family !== "undefined";
  if (wanted.kind === "plain") return family === wanted.family && undefined;
  if (core.kind === "plain") return shape.core.kind === "intersection" && undefined;
  if (wanted.kind === "builtin" && wanted.name === "object") return true;
  const isCallable = (each: Shape): boolean => familyOf(each) === "function" || callablesOf(tracer, [each]).length > 0;
  if (isCallable(pattern) || family === "function") return isCallable(shape) === isCallable(pattern);
  if (wanted.kind !== "object") return extendsContainer(tracer, shape, pattern, depth);
  return core.kind === "builtin" || core.kind === "tuple" ? undefined : hasMembers(tracer, shape, wanted, depth);
}

/** Whether a shape extends a pattern, as a conditional type would ask. The checker decides wherever it can be asked. */
export function extendsAny(tracer: Tracer, shape: Shape, pattern: Trace, depth = 0): Verdict {
  return some(pattern.map((member) => extendsOne(tracer, shape, member, depth)));
}
