// Comments come from the source text: `tsc` skips parsing JSDoc, and drops a comment that shares a line with the
// token before it.

import { bindingTag, readDoc } from "./doc.js";
import { guardTags } from "./tags.js";

export interface Comment {
  /** Without the outer `/**` and its end. */
  text: string;
  start: number;
}

const trivia = /\s+|\/\/.*|\/\*[\s\S]*?\*\//y;
const opensComment = /\s*\//y;
// These only happen to stand before a declaration. A bare `@format` is Prettier's pragma.
const declaresType = /[\s*]@(typedef|callback|import)\s/;
const isAboutOther =
  /[\s*]@(overload|license|copyright|module|file|fileoverview|packageDocumentation)\b|[\s*]@format[ \t]*(\r?\n|\*\/)/;
// `tsc` too takes `// @internal` for the tag.
const plainGuard = new RegExp(String.raw`^/[/*]\s*@(${guardTags.join("|")})(\s|\*/|$)`);
const trailing = /[ \t]*(?:[,;][ \t]*)?(\/\/.*|\/\*.*?\*\/)/y;
const closing = /[ \t]*[\r\n,;)}]/y;

/** Undefined for white space and for a comment that is not written for us. */
function commentIn(piece: string, at: number): Comment | undefined {
  if (piece.startsWith("/**")) return { text: piece.slice(3, -2), start: at + 3 };
  return plainGuard.test(piece) ? { text: piece.slice(2).replace(/\*\/$/, ""), start: at + 2 } : undefined;
}

const binds = ({ text }: Comment): boolean => bindingTag(readDoc(text)) !== undefined;

export function skipTrivia(text: string, from: number): number {
  let at = from;
  for (trivia.lastIndex = from; trivia.test(text); ) at = trivia.lastIndex;
  return at;
}

/** The comments between `from` and the next token, in order. A blank line cuts off the prose above it. */
export function commentsAfter(text: string, from: number): Comment[] {
  const found: Comment[] = [];
  opensComment.lastIndex = from;
  if (!opensComment.test(text)) return found;
  // The comments from `runStart` on follow each other with no blank line between.
  let runStart = 0;
  let parted = false;
  trivia.lastIndex = from;
  for (let match = trivia.exec(text); match; match = trivia.exec(text)) {
    const [piece] = match;
    const comment = commentIn(piece, match.index);
    if (!comment) {
      parted ||= found.length > 0 && /\n\s*\n/.test(piece);
    } else if (!declaresType.test(piece) && (!isAboutOther.test(piece) || binds(comment))) {
      if (parted) {
        for (const kept of found.splice(runStart).filter(binds)) found.push(kept);
        runStart = found.length;
      }
      found.push(comment);
      parted = false;
    }
  }
  return found;
}

/** A comment that closes the line or the list after the declaration that ends at `end`. */
export function commentTrailing(text: string, end: number): Comment | undefined {
  trailing.lastIndex = end;
  const [whole = "", piece] = trailing.exec(text) ?? [];
  closing.lastIndex = end + whole.length;
  return piece !== undefined && closing.test(text) ? commentIn(piece, end + whole.length - piece.length) : undefined;
}

/** The share of a JSDoc block that belongs to the `@typedef`, `@callback`, `@property` or `@param` tag at `at`. */
export function commentAround(text: string, at: number): Comment {
  const open = text.lastIndexOf("/**", at) + 3;
  const isTypedef = text.startsWith("@typedef", at) || text.startsWith("@callback", at);
  const start = isTypedef && !/@(typedef|callback)\b/.test(text.slice(open, at)) ? open : at;
  const rest = text.slice(at + 1, text.indexOf("*/", at));
  const next = rest.search(isTypedef ? /@(typedef|callback)\b/ : /@(typedef|prop|property|param|returns?)\b/);
  return { text: text.slice(start, at + 1) + (next < 0 ? rest : rest.slice(0, next)), start };
}
