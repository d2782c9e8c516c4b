import type { Checker } from "../../compilers/checker.js";
import type { Node } from "../../compilers/syntax.js";
import type { Sources } from "../comments/sources.js";
import { instanceMembers, walk } from "../nodes.js";
import { keyOf } from "../type-view.js";
import { traceDeclaration, traceResult } from "./declarations.js";
import { traceExpression } from "./expressions.js";
import { emptyScope, type Lazy, type Scope, type Shape, shapeId, shapeOf, type Trace } from "./shape.js";
import { traceType } from "./types.js";

// Type-level programs can run for ever. Past these limits a trail counts as lost.
const deepest = 120;
const mostSteps = 50_000;

type Traces = Map<unknown, Trace>;

/** What a node that needs its own trace finds. */
const underway: Trace = [];

type Step = (tracer: Tracer, node: Node, scope: Scope) => Trace;

/** Works out the trace of each node once for each scope. */
export class Tracer {
  readonly checker: Checker;
  readonly sources: Sources;
  /** Follows values through their annotations and wrappers, to find the functions behind them. */
  readonly followsValues: boolean;
  readonly #types: Traces = new Map();
  readonly #expressions: Traces = new Map();
  readonly #declarations: Traces = new Map();
  readonly #results: Traces = new Map();
  readonly #shared: Traces = new Map();
  readonly #ids = new Map<unknown, string>();
  readonly #mentions = new Map<Node, readonly string[]>();
  readonly #members = new Map<Node, Map<string, Node[]>>();
  #depth = 0;
  #steps = 0;

  constructor(checker: Checker, sources: Sources, followsValues: boolean) {
    this.checker = checker;
    this.sources = sources;
    this.followsValues = followsValues;
  }

  type(node: Node, scope: Scope): Trace {
    return this.#once(traceType, this.#types, node, this.#narrow(scope, node));
  }

  expression(node: Node, scope: Scope): Trace {
    return this.#once(traceExpression, this.#expressions, node, scope);
  }

  /** False for an expression that needed its own trace, or lay too deep. It may fare better later. */
  hasTraced(expression: Node, scope: Scope): boolean {
    return (this.#expressions.get(this.#key(expression, scope)) ?? underway) !== underway;
  }

  /** The value of a variable, parameter, property or function. */
  declaration(node: Node, scope: Scope): Trace {
    return this.#once(traceDeclaration, this.#declarations, node, scope);
  }

  /** What a function returns. */
  result(node: Node, scope: Scope): Trace {
    return this.#once(traceResult, this.#results, node, scope);
  }

  /** One trace for every mention of a keyword or a plain name, so that what is made of it is made once. */
  shared(meaning: unknown, trace: () => Trace): Trace {
    const known = this.#shared.get(meaning) ?? trace();
    this.#shared.set(meaning, known);
    return known;
  }

  /** A short name for a node, a symbol or a longer name. */
  id(thing: unknown): string {
    const id = this.#ids.get(thing) ?? String(this.#ids.size);
    this.#ids.set(thing, id);
    return id;
  }

  /** A shape that stands for a node as it is written. */
  written(kind: "mapped" | "function" | "lost", node: Node, scope: Scope): Shape {
    return shapeOf(`${kind}${this.id(node)}:${scope.id}`, { kind, node, scope });
  }

  lost(node: Node, scope: Scope): Trace {
    return [this.written("lost", node, scope)];
  }

  /** The scope for a declaration that the checker led us to, where `lost` is all that we know of its type arguments. */
  blindScope(lost: Shape | undefined): Scope {
    // Keeping the first loss, rather than a chain of them, lets a recursive type come round.
    const first = lost?.core.kind === "lost" ? (lost.core.scope.unseen ?? lost) : lost;
    return first ? this.bind(emptyScope, [], { ...first, sources: [] }) : emptyScope;
  }

  known(trace: Trace): Lazy {
    return { id: this.id(trace.map(shapeId).join("|")), get: () => trace };
  }

  lazy(node: Node, outer: Scope): Lazy {
    const scope = this.#narrow(outer, node);
    return { id: `${this.id(node)}:${scope.id}`, written: { node, scope }, get: () => this.type(node, scope) };
  }

  /** A type argument. One that holds type parameters is worked out now, so that `Tree<T>` in `Tree<T>` comes round. */
  argument(node: Node, scope: Scope): Lazy {
    const passedOn = node.typeName && scope.bound.get(node.typeName.text);
    if (passedOn) return passedOn;
    const lazy = this.lazy(node, scope);
    return lazy.written?.scope === emptyScope ? lazy : this.known(lazy.get());
  }

  bind(outer: Scope, added: Iterable<readonly [string, Lazy]>, unseen: Shape | undefined = outer.unseen): Scope {
    const bound = new Map([...outer.bound, ...added]);
    if (bound.size === 0 && !unseen) return emptyScope;
    const names = [...bound].map(([name, lazy]) => `${name}=${lazy.id}`);
    return { id: this.id(`${names.join()};${unseen?.core.id ?? ""}`), bound, unseen };
  }

  /** The members that a type, class or object literal declares under a name. */
  membersNamed(container: Node): ReadonlyMap<string, readonly Node[]> {
    let byName = this.#members.get(container);
    if (!byName) {
      byName = new Map();
      for (const member of instanceMembers(this.checker, container)) {
        const name = keyOf(this.checker, member);
        if (name !== undefined) byName.set(name, [...(byName.get(name) ?? []), member]);
      }
      this.#members.set(container, byName);
    }
    return byName;
  }

  /** Drops the type arguments that a node does not mention, so that equal types get equal shapes. */
  #narrow(scope: Scope, node: Node): Scope {
    if (scope.bound.size === 0) return scope;
    let names = this.#mentions.get(node);
    if (!names) {
      const found = new Set<string>();
      walk(node, (child) => void (this.checker.kind(child) === "Identifier" && found.add(child.text)));
      names = [...found];
      this.#mentions.set(node, names);
    }
    const kept = [...scope.bound].filter(([name]) => names.includes(name));
    return kept.length === scope.bound.size ? scope : this.bind(emptyScope, kept, scope.unseen);
  }

  #key(node: Node, scope: Scope): unknown {
    return scope === emptyScope ? node : `${this.id(node)}:${scope.id}`;
  }

  #once(step: Step, done: Traces, node: Node, scope: Scope): Trace {
    const key = this.#key(node, scope);
    const found = done.get(key);
    if (found) return found === underway ? this.lost(node, scope) : found;
    if (this.#depth === 0) this.#steps = 0;
    if (this.#depth > deepest || ++this.#steps > mostSteps) return this.lost(node, scope);
    done.set(key, underway);
    this.#depth++;
    const trace = step(this, node, scope);
    this.#depth--;
    done.set(key, trace);
    return trace;
  }
}
