import type { Checker } from "../../compilers/checker.js";
import type { Kind, Node } from "../../compilers/syntax.js";
import { type Span, spanOf } from "../diagnostics.js";
import { hasModifier, isJavaScriptFile, isLibraryFile, isThirdParty } from "../nodes.js";
import { problems } from "../problems.js";
import { bindingTag, type Doc, emptyDoc, readDoc, splitMember } from "./doc.js";
import { type Comment, commentAround, commentsAfter, commentTrailing } from "./find.js";

/** A comment together with the place where it stands. */
export interface Source {
  readonly id: number;
  readonly doc: Doc;
  /** What the comment is about. */
  readonly node: Node;
  readonly comments: readonly Comment[];
  /** The user cannot mend it, so its faults are passed over. */
  readonly lenient: boolean;
  /** The name of the type that it declares, where that would serve in `$defs`. */
  readonly name?: string | undefined;
}

const listedKinds = new Set<Kind>([
  "Parameter",
  "PropertySignature",
  "PropertyDeclaration",
  "PropertyAssignment",
  "ShorthandPropertyAssignment",
]);

/** Reads each node's comment once. */
export class Sources {
  readonly #checker: Checker;
  readonly #byNode = new Map<Node, Source | undefined>();
  readonly #derived = new Map<string, Source>();
  #lastId = 0;

  constructor(checker: Checker) {
    this.#checker = checker;
  }

  /** The comment before a node. `from` is where to look when a separator such as `|` stands between the two. */
  of(node: Node, from?: number): Source | undefined {
    if (!this.#byNode.has(node)) this.#byNode.set(node, this.#read(node, from));
    return this.#byNode.get(node);
  }

  /** Like `of`, but a type with no comment has a source too, to carry its name. */
  ofType(declaration: Node, name: string): Source {
    const source = this.of(declaration) ?? this.#create(declaration, emptyDoc(), []);
    this.#byNode.set(declaration, source);
    return this.derive(source, "named", { name });
  }

  /** What code says rather than a comment, such as a parameter's default. */
  ofCode(node: Node, said: Partial<Doc>): Source {
    return this.#create(node, { ...emptyDoc(), ...said }, []);
  }

  /** Whether a class keeps a member to itself, by `#`, a modifier or, in JavaScript, by a tag. */
  isPrivate(member: Node): boolean {
    return (
      (member.name !== undefined && this.#checker.kind(member.name) === "PrivateIdentifier") ||
      hasModifier(this.#checker, member, "PrivateKeyword") ||
      hasModifier(this.#checker, member, "ProtectedKeyword") ||
      (isJavaScriptFile(member.getSourceFile()) && this.of(member)?.doc.private === true)
    );
  }

  /** A source's tags without its prose. */
  tagsOf(source: Source): Source {
    return this.derive(source, "tags", { doc: { ...source.doc, description: undefined, examples: [] } });
  }

  unnamed(source: Source): Source {
    return source.name === undefined ? source : this.derive(source, "unnamed", { name: undefined });
  }

  /** A variant of a source. The same `label` gives the same object, which lets recursive types come round. */
  derive(source: Source, label: string, changes: Partial<Pick<Source, "doc" | "name" | "node">>): Source {
    const key = `${source.id} ${label}`;
    const derived = this.#derived.get(key) ?? { ...source, ...changes, id: ++this.#lastId };
    this.#derived.set(key, derived);
    return derived;
  }

  #read(node: Node, from: number | undefined): Source | undefined {
    const file = node.getSourceFile();
    if (isLibraryFile(file)) return undefined;
    const kind = this.#checker.kind(node);
    // JSDoc declares types, properties and an overload's parameters by tags, where a decorator cannot stand.
    const isMemberTag =
      kind === "PropertySignature" || (kind === "Parameter" && file.text.startsWith("@param ", node.pos));
    const isTag = (isMemberTag || kind === "TypeAliasDeclaration") && file.text[node.pos] === "@";
    let comments = isTag ? [commentAround(file.text, node.pos)] : commentsAfter(file.text, node.pos);
    // A comment may stand below a decorator.
    for (const { end } of isTag ? [] : (node.modifiers ?? []))
      comments = comments.concat(commentsAfter(file.text, end));
    const sharesStatement =
      kind === "ExportSpecifier" || (kind === "VariableDeclaration" && this.#isFirstVariable(node));
    const above = sharesStatement ? node.parent.parent.pos : from;
    if (above !== undefined) comments = commentsAfter(file.text, above).concat(comments);
    const stray = listedKinds.has(kind) && !isTag ? this.#strayTag(node) : undefined;
    if (comments.length === 0 && !stray) return undefined;
    const doc = emptyDoc();
    for (const { text } of comments) readDoc(text, doc);
    if (stray) {
      comments.unshift(stray.comment);
      doc.faults.push({ tag: stray.tag, problem: problems.trailingTag(stray.tag) });
    }
    const [member] = isTag && isMemberTag ? doc.members.values() : [];
    return this.#create(node, member ?? doc, comments);
  }

  /** A tag behind a declaration would go to the next one, or to none. */
  #strayTag(node: Node): { tag: string; comment: Comment } | undefined {
    const end = Math.max(node.name?.end ?? 0, node.type?.end ?? 0, node.initializer?.end ?? 0);
    const comment = commentTrailing(node.getSourceFile().text, end);
    if (!comment) return undefined;
    const doc = readDoc(comment.text);
    const tag = bindingTag(doc) ?? (doc.hidden ? "internal" : undefined);
    return tag === undefined ? undefined : { tag, comment };
  }

  #isFirstVariable(node: Node): boolean {
    const isStatement = this.#checker.kind(node.parent.parent) === "VariableStatement";
    return isStatement && node.parent.forEachChild((child) => child) === node;
  }

  #create(node: Node, doc: Doc, comments: Comment[]): Source {
    return { id: ++this.#lastId, doc, node, comments, lenient: isThirdParty(this.#checker, node.getSourceFile()) };
  }
}

const tagSpans = new WeakMap<readonly Comment[], Map<string, Span>>();

function findTags({ node, comments }: Source): Map<string, Span> {
  const spans = new Map<string, Span>();
  for (const { text, start } of comments) {
    for (const { 1: name = "", 2: rest = "", index } of text.matchAll(/@([\w-]+)([^@]*)/g)) {
      const tag = name === "param" ? `param ${splitMember(rest.trim()).path}` : name;
      const span = { file: node.getSourceFile(), start: start + index, end: start + index + name.length + 1 };
      if (!spans.has(tag)) spans.set(tag, span);
    }
  }
  return spans;
}

/** Where a tag first stands in a source's comment. A `@param` is asked for with its path, as in "param order.id". */
export function spanOfTag(source: Source, tag: string): Span {
  const spans = tagSpans.get(source.comments) ?? findTags(source);
  tagSpans.set(source.comments, spans);
  return spans.get(tag) ?? spanOf(source.node);
}
