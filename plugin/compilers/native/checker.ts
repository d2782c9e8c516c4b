import type * as ast from "typescript/ast";
import type * as native from "typescript/sync";
import { cast } from "../cast.js";
import type { Checker, Question, TypeSymbol } from "../checker.js";
import { kindNames, type Node, type Syntax } from "../syntax.js";

export type NativeModule = typeof native;

/** A running TypeScript 7 and the parts of its package that we use. */
export interface NativeCompiler {
  module: NativeModule;
  SyntaxKind: typeof ast.SyntaxKind;
  api: native.API;
}

type Asking = native.APIRequestGenerator;

/** Asks in as few round trips as it can. Each batch is spread into a call, and engines limit the number of arguments. */
export function askEach<Subject, Answer>(
  api: native.API,
  subjects: readonly Subject[],
  ask: (subject: Subject) => native.APIRequestGenerator<Answer>,
): Answer[] {
  const size = 10_000;
  return Array.from({ length: Math.ceil(subjects.length / size) }, (_, index) =>
    api.batch(...subjects.slice(index * size, (index + 1) * size).map(ask)),
  ).flat() as Answer[];
}

/** Keeps every answer. `askAll` gets the subjects that have none yet. */
function remembered<Subject, Answer, Theirs>(
  askAll: (subjects: Theirs[]) => readonly unknown[],
): Question<Subject, Answer> {
  const answers = new Map<Subject, Answer>();
  function prime(subjects: readonly Subject[]): void {
    const open = [...new Set(subjects)].filter((subject) => !answers.has(subject));
    const replies = open.length > 0 ? askAll(cast(open)) : [];
    for (let index = 0; index < open.length; index++) answers.set(open[index] as Subject, replies[index] as Answer);
  }
  function ask(subject: Subject): Answer {
    const known = answers.get(subject);
    if (known !== undefined || answers.has(subject)) return known as Answer;
    const answer = askAll(cast([subject]))[0] as Answer;
    answers.set(subject, answer);
    return answer;
  }
  return Object.assign(ask, { prime });
}

function nativeSyntax(SyntaxKind: typeof ast.SyntaxKind): Syntax {
  const names = kindNames(SyntaxKind, { JSTypeAliasDeclaration: "TypeAliasDeclaration" });
  return {
    kind: (node) => names(node.kind),
    annotation: (node) => node.type,
    typeParameters: (node) => cast(cast<ast.TypeAliasDeclaration>(node).typeParameters ?? []),
    defaultType: (node) => cast(cast<ast.TypeParameterDeclaration>(node).defaultType),
    members: (node) => cast(cast<ast.TypeLiteralNode>(node).members ?? []),
    isMarkedOptional: (node) =>
      (cast<ast.ParameterDeclaration>(node).questionToken ?? cast<ast.PropertyDeclaration>(node).postfixToken)?.kind ===
      SyntaxKind.QuestionToken,
  };
}

/** The checker of TypeScript 7, which answers from another process. */
export function nativeChecker({ module, SyntaxKind, api }: NativeCompiler, project: native.Project): Checker {
  const { TypeFlags, ObjectFlags, SymbolFlags, ElementFlags, SignatureKind } = module;
  const { checker, program } = project;
  const options = program.getCompilerOptions();

  function question<Subject, Answer, Theirs>(ask: (subject: Theirs) => Asking): Question<Subject, Answer> {
    return remembered((subjects: Theirs[]) => askEach(api, subjects, ask));
  }

  const isName = ({ kind }: ast.Node): boolean =>
    kind !== SyntaxKind.SourceFile && kind !== SyntaxKind.ShorthandPropertyAssignment;
  const typeAt: Checker["typeAt"] = remembered((nodes: ast.Node[]) => checker.getTypeAtLocation(nodes));
  const parameterNames: Question<unknown, readonly string[]> = question(function* (callee: native.Type) {
    // An optional chain adds `undefined` to the callee's type.
    const type = callee.flags & TypeFlags.Union ? yield* checker.getNonNullableType.gen(callee) : callee;
    const [signature] = yield* checker.getSignaturesOfType.gen(type, SignatureKind.Call);
    return signature ? (yield* signature.getParameters.gen()).map(({ name }) => name) : [];
  });
  const declarations: Question<TypeSymbol, readonly Node[]> = remembered((symbols: native.Symbol[]) =>
    symbols.map((symbol) => symbol.declarations.map((handle) => handle.resolve(project)).filter(Boolean)),
  );

  return {
    ...nativeSyntax(SyntaxKind),
    batches: true,
    strictNullChecks: options.strictNullChecks ?? options.strict ?? true,
    TypeFlags,
    ObjectFlags,
    SymbolFlags,
    ElementFlags,
    calleeParameters: remembered((calls: Node[]) => {
      const callees = calls.map((call) => call.expression);
      typeAt.prime(callees);
      const types = callees.map(typeAt);
      parameterNames.prime(types);
      return types.map(parameterNames);
    }),
    typeAt,
    symbolAt: remembered((nodes: ast.Node[]) => {
      // Names can share one request, which costs less than a batch of them.
      const [names, others] = [nodes.filter(isName), nodes.filter((node) => !isName(node))];
      const ofNames = names.length > 0 ? checker.getSymbolAtLocation(names).reverse() : [];
      const ofOthers = askEach(api, others, (node) =>
        node.kind === SyntaxKind.SourceFile
          ? checker.getSymbolOfSourceFile.gen(cast<ast.SourceFile>(node).fileName)
          : checker.getShorthandAssignmentValueSymbol.gen(node),
      ).reverse();
      return nodes.map((node) => (isName(node) ? ofNames : ofOthers).pop());
    }),
    target: question(function* (symbol: native.Symbol) {
      return symbol.flags & SymbolFlags.Alias ? yield* checker.getAliasedSymbol.gen(symbol) : symbol;
    }),
    typeOf: remembered((symbols: native.Symbol[]) => checker.getTypeOfSymbol(symbols)),
    symbolOf: question((type: native.Type) => type.getSymbol.gen()),
    parts: question(function* (type: native.Type) {
      if (type.flags & TypeFlags.StringMapping) return [yield* cast<native.StringMappingType>(type).getTarget.gen()];
      return yield* cast<native.UnionType>(type).getTypes.gen();
    }),
    typeArguments: question((type: native.TypeReference) => checker.getTypeArguments.gen(type)),
    tupleElements: question(function* (type: native.Type) {
      if (!type.isTupleType()) return undefined;
      const { elementFlags, labeledElementDeclarations } = yield* type.getTarget.gen();
      return elementFlags.map((flags, index) => ({
        flags,
        label: labeledElementDeclarations?.[index]?.resolve(project),
      }));
    }),
    properties: question((type: native.Type) => checker.getPropertiesOfType.gen(type)),
    indexInfos: question(function* (type: native.Type) {
      const infos = yield* checker.getIndexInfosOfType.gen(type);
      return infos.map((info) => ({ key: info.keyType, value: info.valueType }));
    }),
    callSignatures: question((type: native.Type) => checker.getSignaturesOfType.gen(type, SignatureKind.Call)),
    isConstructor: question(function* (type: native.Type) {
      return (yield* checker.getSignaturesOfType.gen(type, SignatureKind.Construct)).length > 0;
    }),
    isImpossible: question(function* (type: native.Type) {
      return ((yield* checker.getReducedType.gen(type)).flags & TypeFlags.Never) !== 0;
    }),
    constraint: question((type: native.Type) => checker.getBaseConstraintOfType.gen(type)),
    parameters: question((signature: native.Signature) => signature.getParameters.gen()),
    awaitedResult: question(function* (signature: native.Signature) {
      return yield* checker.getAwaitedType.gen(yield* checker.getReturnTypeOfSignature.gen(signature));
    }),
    literal: (type) => cast<native.LiteralType>(type).value,
    isAssignable: (source, target) => checker.isTypeAssignableTo(cast(source), cast(target)),
    print: (type) => checker.typeToString(cast(type)),
    declarations,
    declarationPaths: (symbol) => cast<native.Symbol>(symbol).declarations.map((handle) => handle.path),
    signatureDeclaration: (signature) => cast(cast<native.Signature>(signature).declaration?.resolve(project)),
    isExternal: (file) => program.isSourceFileFromExternalLibrary(cast(file)),
  };
}
