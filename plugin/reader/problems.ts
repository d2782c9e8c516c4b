/** Codes and their numbers never change: users search for them. `tsc` can print only the number. */
export const problemNumbers = {
  "no-json-form": 91001,
  "open-type-parameter": 91002,
  "growing-type": 91003,
  "unresolved-type": 91004,
  "unsupported-type": 91005,
  "unknown-tag": 91006,
  "misplaced-tag": 91007,
  "bad-tag-value": 91008,
  "contradictory-bounds": 91009,
  "bad-default": 91010,
  "unknown-parameter": 91011,
  "lost-constraint": 91012,
  "lost-guard": 91013,
  "hidden-required": 91014,
  "unreadable-tools": 91015,
} as const;

type ProblemCode = keyof typeof problemNumbers;

export interface Problem {
  code: ProblemCode;
  message: string;
  fix: string;
}

const problem = (code: ProblemCode, message: string, fix: string): Problem => ({ code, message, fix });

/** Everything that the reader can say, in one place. */
export const problems = {
  callback: (): Problem =>
    problem(
      "no-json-form",
      "This is a function, but a model can only send JSON.",
      "Wrap the tool in a function that supplies it, leave it out with Omit<>, or make it optional and tag it @internal.",
    ),
  behaviour: (type: string, member: string): Problem =>
    problem(
      "no-json-form",
      `${type} has methods or private members, such as "${member}", but a model can only send data.`,
      "Take its data instead, as an interface or Pick<>, and build the object inside the function.",
    ),
  noJsonForm: (type: string): Problem =>
    problem(
      "no-json-form",
      `${type} has no JSON form.`,
      "Use JSON data, Date, bigint, Map, Set, URL or Uint8Array, and convert inside the function.",
    ),
  asyncGenerator: (): Problem =>
    problem(
      "no-json-form",
      "An async generator has no single result, so its body would never run.",
      "Wrap it in an async function that gathers what it yields.",
    ),
  noValue: (): Problem =>
    problem("no-json-form", "No JSON value has this type.", "Give it a type that has values, or make it optional."),
  openType: (type: string): Problem =>
    problem(
      "open-type-parameter",
      `${type} is not known until the generic code is used.`,
      "Call tools() or schema<T>() where the types are known and pass the result in, or name the type: fn<Order>.",
    ),
  growing: (): Problem =>
    problem(
      "growing-type",
      "This type grows without end: each level refers to a new instance of itself.",
      "Make it refer to itself with the same type arguments, or write out a fixed depth.",
    ),
  tooLarge: (limit: number): Problem =>
    problem(
      "growing-type",
      `These tools reach more than ${limit} object types.`,
      "Take a smaller type, with Pick<> or an interface of its own.",
    ),
  unresolved: (): Problem =>
    problem(
      "unresolved-type",
      "The compiler cannot resolve this type.",
      "Fix its name or import, and compile with type information rather than in a transpile-only mode.",
    ),
  ignoredType: (name: string): Problem =>
    problem(
      "unresolved-type",
      `The compiler ignores the type in @param ${name}, so the parameter would take anything.`,
      "In JavaScript, start the comment on a line of its own. In TypeScript, write the type in the signature.",
    ),
  unsupported: (what: string, fix: string): Problem =>
    problem("unsupported-type", `JSON Schema cannot express ${what}.`, fix),
  customCheck: (kind: string): Problem =>
    problem(
      "unsupported-type",
      `The typia tag "${kind}" checks with code of its own, which cannot run here.`,
      "Use typia's built-in tags or comment tags, and check the rest inside the function.",
    ),
  misspeltTag: (tag: string, meant: string): Problem =>
    problem("unknown-tag", `@${tag} is not a tag.`, `Write @${meant}, or \\@${tag} if it is only text.`),
  misplacedTag: (tag: string, fits: string): Problem =>
    problem(
      "misplaced-tag",
      `@${tag} fits nothing here: it is for ${fits}.`,
      "Move it to a value that it fits, or remove it.",
    ),
  trailingTag: (tag: string): Problem =>
    problem(
      "misplaced-tag",
      `@${tag} stands after this declaration, but a comment is about what follows it.`,
      "Move the comment in front of what it is for.",
    ),
  badTagValue: (tag: string, value: string, expected: string): Problem =>
    problem("bad-tag-value", `@${tag} cannot take ${JSON.stringify(value)}.`, `Give it ${expected}.`),
  slowPattern: (seconds: number): Problem =>
    problem(
      "bad-tag-value",
      `A @pattern took over ${seconds} seconds on a default, an example or a literal, and would stall a call too.`,
      "Rewrite it so that no text can match in many ways, as it can in (a+)+.",
    ),
  contradiction: (bounds: string): Problem =>
    problem("contradictory-bounds", `No value meets ${bounds}.`, "Loosen one of them. Tags on aliases count too."),
  badDefault: (value: string, reason: string): Problem =>
    problem(
      "bad-default",
      `The default ${value} breaks its own type: ${reason.replace(/^- (\(root\): )?/, "").replace(/\.?$/, ".")}`,
      "Change the default or the tags.",
    ),
  unknownParameter: (name: string, known: readonly string[]): Problem =>
    problem(
      "unknown-parameter",
      `@param ${name} names nothing.`,
      known.length > 0 ? `Name one of ${known.join(", ")}, or remove it.` : "Remove it.",
    ),
  lostConstraint: (tag: string): Problem =>
    problem(
      "lost-constraint",
      `Cannot tell whether @${tag} applies here: the type is computed in a way that hides where it came from.`,
      "Write this value's type out, naming its alias directly.",
    ),
  lostGuard: (tag: string, from: string): Problem =>
    problem(
      "lost-guard",
      `The @${tag} of ${from} is lost through a wrapper, a type annotation or an assignment.`,
      `Pass the function itself, or repeat @${tag} on what wraps, annotates or receives it.`,
    ),
  hiddenRequired: (): Problem =>
    problem(
      "hidden-required",
      "This is required, but @internal or @hidden leaves nobody to supply it.",
      "Make it optional, give it a default, or tag it @human.",
    ),
  unreadableTools: (why: string): Problem =>
    problem(
      "unreadable-tools",
      `Cannot tell which functions are offered: ${why}.`,
      "Call tools({ ... }) where each function is known by name, and pass that toolset.",
    ),
};
