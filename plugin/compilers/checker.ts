import type { Node, SourceFile, Syntax } from "./syntax.js";

export interface Type {
  readonly id: number;
  readonly flags: number;
  readonly objectFlags?: number;
  readonly intrinsicName?: string;
  /** The fixed parts of a template literal type. */
  readonly texts?: readonly string[];
}

export interface TypeSymbol {
  readonly name: string;
  readonly flags: number;
}

export interface Signature {
  readonly parameters: readonly unknown[];
}

export interface IndexInfo {
  readonly key: Type;
  readonly value: Type;
}

export interface TupleElement {
  readonly flags: number;
  /** The named member or parameter that the element came from. */
  readonly label: Node | undefined;
}

export type Literal = string | number | boolean | bigint;

/**
 * Something to ask the checker. On TypeScript 7 each answer costs a round trip to another process, so `prime` asks
 * about many subjects at once and keeps the answers. It changes only the speed.
 */
export interface Question<Subject, Answer> {
  (subject: Subject): Answer;
  prime(subjects: readonly Subject[]): void;
}

type Flags<Name extends string> = Readonly<Record<Name, number>>;

/** What the reader needs of a type checker, in the same terms for both compiler APIs. */
export interface Checker extends Syntax {
  /** Whether priming questions gains anything. */
  readonly batches: boolean;
  readonly strictNullChecks: boolean;
  readonly TypeFlags: Flags<
    | "Any"
    | "Unknown"
    | "Never"
    | "Null"
    | "Undefined"
    | "Void"
    | "String"
    | "Number"
    | "BigInt"
    | "Literal"
    | "Enum"
    | "EnumLiteral"
    | "TemplateLiteral"
    | "StringMapping"
    | "ESSymbolLike"
    | "NonPrimitive"
    | "Object"
    | "Union"
    | "Intersection"
    | "TypeParameter"
  >;
  readonly ObjectFlags: Flags<"Reference" | "Anonymous">;
  readonly SymbolFlags: Flags<"Optional" | "Alias">;
  readonly ElementFlags: Flags<"Optional" | "Variable">;

  /** The names of the parameters of the function that a call expression calls. */
  calleeParameters: Question<Node, readonly string[]>;
  typeAt: Question<Node, Type>;
  /** What a name, a shorthand property or a module's file stands for, before imports are followed. */
  symbolAt: Question<Node, TypeSymbol | undefined>;
  /** Follows imports and re-exports to the end. Any other symbol stands for itself. */
  target: Question<TypeSymbol, TypeSymbol>;
  typeOf: Question<TypeSymbol, Type>;
  symbolOf: Question<Type, TypeSymbol | undefined>;
  /** The members of a union or intersection, the holes of a template, or the operand of `Uppercase` and its kin. */
  parts: Question<Type, readonly Type[]>;
  typeArguments: Question<Type, readonly Type[]>;
  /** Undefined for a type that is not a tuple. */
  tupleElements: Question<Type, readonly TupleElement[] | undefined>;
  properties: Question<Type, readonly TypeSymbol[]>;
  indexInfos: Question<Type, readonly IndexInfo[]>;
  callSignatures: Question<Type, readonly Signature[]>;
  isConstructor: Question<Type, boolean>;
  /** Whether an intersection has members that exclude each other. */
  isImpossible: Question<Type, boolean>;
  constraint: Question<Type, Type | undefined>;
  parameters: Question<Signature, readonly TypeSymbol[]>;
  awaitedResult: Question<Signature, Type | undefined>;

  literal(type: Type): Literal;
  isAssignable(source: Type, target: Type): boolean;
  print(type: Type): string;
  declarations(symbol: TypeSymbol): readonly Node[];
  /** The files of `declarations`, known without loading their trees. */
  declarationPaths(symbol: TypeSymbol): readonly string[];
  signatureDeclaration(signature: Signature): Node | undefined;
  /** Whether the file comes from an installed package. */
  isExternal(file: SourceFile): boolean;
}
