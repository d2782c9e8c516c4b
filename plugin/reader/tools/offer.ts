import type { Checker, Type } from "../../compilers/checker.js";
import type { Node } from "../../compilers/syntax.js";
import type { Place } from "../diagnostics.js";
import { type ObjectView, type TypeView, viewsOf } from "../type-view.js";

/** An object whose functions are offered. `expression` is absent for a module. */
export interface Offer {
  type: Type;
  expression?: Node | undefined;
  place: Place;
  withResults: boolean;
}

export const present = (checker: Checker, type: Type): TypeView[] =>
  viewsOf(checker, type).filter(({ kind }) => kind !== "undefined" && kind !== "null");

/** Whether a value is a tool already, made by `tools()` or `defineTool()`. */
export function carriesSpec(checker: Checker, type: Type): boolean {
  const views = present(checker, type);
  const marks = (part: Type): boolean =>
    viewsOf(checker, part).some(
      (view) => view.kind === "object" && view.properties.some(({ name }) => name === "~tool"),
    );
  return views.length > 0 && views.every(({ intersection }) => intersection && checker.parts(intersection).some(marks));
}

/** The object types that an offer can be. A generic one must be made of ready tools, whatever it turns out to be. */
export function offeredObjects(checker: Checker, type: Type, report: (view: TypeView) => void): ObjectView[] {
  return present(checker, type).flatMap((view): ObjectView[] => {
    if (view.kind === "object") return [view];
    if (view.kind !== "open") {
      if (view.kind !== "any" && view.kind !== "anyObject") report(view);
      return [];
    }
    const whole = view.intersection ?? view.type;
    const bound = checker.constraint(whole);
    const objects = bound && bound !== whole ? offeredObjects(checker, bound, () => {}) : [];
    const open = view.intersection
      ? checker.parts(whole).filter((part) => viewsOf(checker, part)[0]?.kind === "open")
      : [whole];
    const isClosed = (part: Type): boolean => {
      const [limit] = viewsOf(checker, checker.constraint(part) ?? part);
      const members =
        limit?.kind === "object"
          ? [...limit.properties.map(checker.typeOf), ...limit.indexes.map(({ value }) => value)]
          : [];
      return (
        checker.print(part) === "this" ||
        (members.length > 0 && members.every((member) => carriesSpec(checker, member)))
      );
    };
    if (open.every(isClosed)) return objects;
    report(view);
    return [];
  });
}
