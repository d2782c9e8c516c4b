import type { Checker } from "../../compilers/checker.js";
import type { Node } from "../../compilers/syntax.js";
import { bindingTag } from "../comments/doc.js";
import { type Source, spanOfTag } from "../comments/sources.js";
import { type Place, within } from "../diagnostics.js";
import { isFunction, jsonOf, nameOf, parametersOf } from "../nodes.js";
import { problems } from "../problems.js";
import type { Notes, SchemaBuilder } from "../schemas/builder.js";
import type { Tracer } from "../trace/tracer.js";
import { viewsOf } from "../type-view.js";
import type { Argument, Parameter } from "./parameters.js";

const emptyNotes = (): Notes => ({ sources: [], members: new Map() });

function notesAt(notes: Notes, path: readonly string[]): Notes {
  let found = notes;
  for (const step of path) {
    const next = found.members.get(step) ?? emptyNotes();
    found.members.set(step, next);
    found = next;
  }
  return found;
}

/** Notes a declaration's own comment and literal default, and those inside its destructuring pattern. */
function noteDeclaration(tracer: Tracer, notes: Notes, declaration: Node, withDefault: boolean): void {
  const { checker, sources } = tracer;
  const { name, initializer } = declaration;
  const json = withDefault && initializer && JSON.stringify(jsonOf(checker, initializer));
  const comment = sources.of(declaration);
  if (initializer && json && json !== "{}") notes.sources.push(sources.ofCode(initializer, { default: json }));
  if (comment) notes.sources.push(comment);
  for (const element of name && checker.kind(name) === "ObjectBindingPattern" ? name.elements : []) {
    const key = element.dotDotDotToken ? undefined : (element.propertyName ?? element.name)?.text;
    if (key !== undefined) noteDeclaration(tracer, notesAt(notes, [key]), element, withDefault);
  }
}

/** The other functions whose parameters' comments count: those behind an annotation, and those overridden. */
export interface Relatives {
  behind: readonly Node[];
  overridden: readonly Node[];
}

/** What `owner` declares for each parameter. Positions shift where `bind` or a wrapper has supplied some. */
export function counterparts(checker: Checker, owner: Node, parameters: readonly Parameter[]): (Node | undefined)[] {
  const written = parametersOf(checker, owner);
  if (parameters.some(({ declaration }) => declaration?.parent === owner))
    return parameters.map(({ declaration }) => written.find((each) => each === declaration));
  return parameters.map((_, position) => (written[position]?.dotDotDotToken ? undefined : written[position]));
}

const hasProperty = (checker: Checker, { type }: Parameter, name: string): boolean =>
  viewsOf(checker, type).some((view) => view.kind === "object" && view.properties.some((each) => each.name === name));

/** The names that a dotted path could have used where it leaves the closed objects. Undefined if it never does. */
function namesMissed(root: Notes, steps: readonly string[]): readonly string[] | undefined {
  const at = steps.findIndex((_, index) => !notesAt(root, steps.slice(0, index + 1)).used);
  return at < 0 ? undefined : notesAt(root, steps.slice(0, at)).names;
}

interface Described {
  parameters: readonly Parameter[];
  /** By position. A `@param` may name a pattern, which has no name of its own. */
  names: (string | undefined)[];
  notes: Notes[];
  place: Place;
}

/** Hands each `@param` of a comment to the parameter or property that it names. */
function noteComment(
  builder: SchemaBuilder,
  { parameters, names, notes, place }: Described,
  comment: Source,
  relatives: readonly Node[],
): void {
  const { tracer, checker } = builder;
  const owners = isFunction(checker, comment.node) ? [comment.node, ...relatives] : relatives;
  const written = owners.map((owner) => counterparts(checker, owner, parameters));
  const known = parameters.map(({ name }, position) => [
    name,
    ...written.map((list) => list[position] && nameOf(checker, list[position])),
  ]);
  const declared = owners.flatMap((owner) => parametersOf(checker, owner));
  const patterns = parameters.flatMap(({ name }, position) => (name === undefined ? [position] : []));
  const unclaimed = [...patterns];
  const prefixes = new Set([...comment.doc.members.keys()].flatMap((path) => /^([^.]*)\./.exec(path)?.[1] ?? []));
  for (const [path, doc] of comment.doc.members) {
    const [head = "", ...steps] = path.split(".");
    const complain = (valid: readonly (string | undefined)[]): void => {
      if (comment.lenient || head === "this") return;
      const problem = problems.unknownParameter(
        path,
        valid.filter((name) => name !== undefined),
      );
      builder.report(problem, place, spanOfTag(comment, `param ${path}`));
    };
    let position = known.findIndex((list) => list.includes(head));
    // `bind` or a wrapper supplies it, or it is a list whose members are parameters of their own.
    const unlisted = position < 0 ? declared.find((each) => nameOf(checker, each) === head) : undefined;
    if (unlisted && !(unlisted.dotDotDotToken && bindingTag(doc))) continue;
    // A pattern has no name: a `@param` speaks of one of its properties, or names the next such pattern.
    const holder =
      position >= 0
        ? undefined
        : patterns.find(
            (at) =>
              notes[at]?.members.has(head) ||
              (!prefixes.has(head) && hasProperty(checker, parameters[at] as Parameter, head)),
          );
    if (holder !== undefined) steps.unshift(head);
    else if (position < 0) {
      position = unclaimed.shift() ?? -1;
      known[position]?.push(head);
    }
    const at = holder ?? position;
    const root = notes[at];
    if (!root) {
      complain(names);
      continue;
    }
    if (holder === undefined) names[at] ??= head;
    const target = notesAt(root, steps);
    const node = parameters[at]?.declaration ?? comment.node;
    target.sources.push(tracer.sources.derive(comment, `param ${path}`, { doc, node, name: undefined }));
    if (steps.length === 0) {
      const isUntyped = !checker.annotation(node) && parameters[at]?.type.intrinsicName === "any";
      if (doc.typed && isUntyped && !comment.lenient)
        builder.report(problems.ignoredType(path), place, spanOfTag(comment, `param ${path}`));
      continue;
    }
    builder.afterwards(() => {
      // Prose about a key of a record, or about the context, does no harm.
      const missed = namesMissed(root, steps);
      if (!target.used && (missed || bindingTag(doc))) complain(missed ?? []);
    });
  }
}

/** Gives each parameter a name and the comments that speak of it. `comments` are the function's. */
export function describeArguments(
  builder: SchemaBuilder,
  parameters: readonly Parameter[],
  comments: readonly Source[],
  { behind, overridden }: Relatives,
  place: Place,
): Argument[] {
  const { tracer, checker } = builder;
  const names = parameters.map(({ name }) => name);
  const notes = parameters.map(({ declaration }, position) => {
    const own = emptyNotes();
    const of = (owners: readonly Node[]): Node[] =>
      owners.flatMap((owner) => counterparts(checker, owner, parameters)[position] ?? []);
    for (const each of new Set([...(declaration ? [declaration] : []), ...of(behind)]))
      noteDeclaration(tracer, own, each, true);
    for (const each of of(overridden)) noteDeclaration(tracer, own, each, false);
    return own;
  });
  for (const comment of comments.filter(({ doc }) => doc.members.size > 0))
    noteComment(builder, { parameters, names, notes, place }, comment, [...behind, ...overridden]);

  const taken = new Set<string>();
  return parameters.map((parameter, position) => {
    let name = names[position] ?? "options";
    if (taken.has(name) || (names[position] === undefined && names.includes(name))) name += position + 1;
    taken.add(name);
    const own = notes[position] as Notes;
    return {
      ...parameter,
      name,
      isParameter: true,
      destructured: parameter.name === undefined,
      own: own.sources,
      notes: own,
      place: within(checker, place, `.${name}`, parameter.declaration),
    };
  });
}
