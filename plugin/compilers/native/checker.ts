import type * as ast from "typescript/ast";
import type * as native from "typescript/sync";
import { cast } from "../cast.js";
import type { Checker, Question, Type, TypeSymbol } from "../checker.js";
import { kindNames, type Node, type Syntax } from "../syntax.js";
import { askEach, either, remembered } from "./questions.js";
import { isWritten, type WrittenProperty, writtenProperties } from "./written-properties.js";

export type NativeModule = typeof native;

/** A running TypeScript 7 and the parts of its package that we use. */
export interface NativeCompiler {
  module: NativeModule;
  SyntaxKind: typeof ast.SyntaxKind;
  api: native.API;
}

type Asking = native.APIRequestGenerator;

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

  const typeAt: Checker["typeAt"] = remembered((nodes: ast.Node[]) => checker.getTypeAtLocation(nodes));
  const parameterNames: Question<unknown, readonly string[]> = question(function* (callee: native.Type) {
    // An optional chain adds `undefined` to the callee's type.
    const type = callee.flags & TypeFlags.Union ? yield* checker.getNonNullableType.gen(callee) : callee;
    const [signature] = yield* checker.getSignaturesOfType.gen(type, SignatureKind.Call);
    return signature ? (yield* signature.getParameters.gen()).map(({ name }) => name) : [];
  });
  // Many types share a symbol, such as `Array`, and the client asks for none that it holds. So a few go first.
  const symbolOf: Checker["symbolOf"] = remembered((types: native.Type[]) =>
    [types.slice(0, 32), types.slice(32)].flatMap((wave) => askEach(api, wave, (type) => type.getSymbol.gen())),
  );
  const resolved: Question<TypeSymbol, readonly Node[]> = remembered((symbols: native.Symbol[]) =>
    symbols.map((symbol) => symbol.declarations.map((handle) => handle.resolve(project)).filter(Boolean)),
  );
  const declarations: Checker["declarations"] = (symbol) => (isWritten(symbol) ? symbol.nodes : resolved(symbol));
  const declarationPaths: Checker["declarationPaths"] = (symbol) =>
    isWritten(symbol) ? symbol.paths : cast<native.Symbol>(symbol).declarations.map((handle) => handle.path);
  const written = writtenProperties(module, SyntaxKind, { symbolOf, typeAt, declarations, declarationPaths });

  /** A question that goes to the compiler only for types whose declarations do not answer it. */
  function aboutMembers<Answer>(
    answer: (properties: readonly WrittenProperty[]) => Answer,
    ask: (type: native.Type) => Asking,
  ): Question<Type, Answer> {
    const askAll = either<Type, Type>(
      (type): type is Type => written(type) !== undefined,
      (types) => types.map((type) => answer(written(type) ?? [])),
      (types) => askEach(api, types, ask),
    );
    return remembered((types: Type[]) => {
      written.prime(types);
      return askAll(types);
    });
  }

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
    symbolAt: remembered(
      either<ast.Node, ast.SourceFile | ast.ShorthandPropertyAssignment>(
        (node): node is ast.SourceFile | ast.ShorthandPropertyAssignment =>
          node.kind === SyntaxKind.SourceFile || node.kind === SyntaxKind.ShorthandPropertyAssignment,
        (nodes) =>
          askEach(api, nodes, (node) =>
            node.kind === SyntaxKind.SourceFile
              ? checker.getSymbolOfSourceFile.gen(node.fileName)
              : checker.getShorthandAssignmentValueSymbol.gen(node),
          ),
        (names) => checker.getSymbolAtLocation(names),
      ),
    ),
    target: question(function* (symbol: native.Symbol) {
      return symbol.flags & SymbolFlags.Alias ? yield* checker.getAliasedSymbol.gen(symbol) : symbol;
    }),
    typeOf: remembered(
      either(
        isWritten,
        (properties) => checker.getTypeAtLocation(cast<ast.Node[]>(properties.map(({ nodes }) => nodes[0]))),
        (symbols) => checker.getTypeOfSymbol(cast<native.Symbol[]>(symbols)),
      ),
    ),
    symbolOf,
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
    properties: aboutMembers<readonly TypeSymbol[]>(
      (properties) => properties,
      (type) => checker.getPropertiesOfType.gen(type),
    ),
    indexInfos: aboutMembers(
      () => [],
      function* (type) {
        const infos = yield* checker.getIndexInfosOfType.gen(type);
        return infos.map((info) => ({ key: info.keyType, value: info.valueType }));
      },
    ),
    callSignatures: question((type: native.Type) => checker.getSignaturesOfType.gen(type, SignatureKind.Call)),
    isConstructor: aboutMembers(
      () => false,
      function* (type) {
        return (yield* checker.getSignaturesOfType.gen(type, SignatureKind.Construct)).length > 0;
      },
    ),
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
    declarationPaths,
    signatureDeclaration: (signature) => cast(cast<native.Signature>(signature).declaration?.resolve(project)),
    isExternal: (file) => program.isSourceFileFromExternalLibrary(cast(file)),
  };
}
