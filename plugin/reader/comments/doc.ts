import { type Problem, problems } from "../problems.js";
import { type Constraint, numberTypes, readConstraint } from "./constraints.js";
import { renderProse } from "./prose.js";
import { meantTag, splitTags, type Tag } from "./tags.js";

/** What a comment says about a value or a function. */
export interface Doc {
  description?: string;
  constraints: Constraint[];
  /** As written: only the value's type can tell whether `5` is a number or text. */
  default?: string;
  examples: string[];
  /** The reason, which may be empty. */
  deprecated?: string;
  human?: boolean;
  hidden?: boolean;
  confirm?: boolean;
  /** JSDoc's `@private`, `@protected` or `@ignore`. */
  private?: boolean;
  /** Whether its `@param` gives a `{type}` that says something. */
  typed?: boolean;
  returns?: string;
  /** From `@param` and `@property`, by name or dotted path. */
  members: Map<string, Doc>;
  faults: { tag: string; problem: Problem }[];
}

export const emptyDoc = (): Doc => ({ constraints: [], examples: [], members: new Map(), faults: [] });

/** A tag that changes which calls can run, and so must never be passed over in silence. */
export function bindingTag({ constraints, human, confirm }: Doc): string | undefined {
  return human ? "human" : confirm ? "confirm" : constraints[0]?.tag;
}

function addProse(doc: Doc, text: string): void {
  const prose = renderProse(text);
  if (prose) doc.description = doc.description ? `${doc.description}\n\n${prose}` : prose;
}

/** The text after a leading `{type}`, whose braces may nest. */
function withoutType(text: string): string {
  if (!text.startsWith("{") || text.startsWith("{@")) return text;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "{") depth++;
    else if (text[at] === "}" && --depth === 0) return text.slice(at + 1).trim();
  }
  return text;
}

const withoutDash = (text: string): string => text.replace(/^[-–—:]\s+|^:/, "");
const withoutPunctuation = (text: string): string => withoutDash(text).replace(/^(?:[.,;!]|\(\)|\*+$)\s*/, "");

const namePath = String.raw`(?:[\p{ID_Continue}$.]|\[\]|(?<=\w)-(?=\w))+`;
const memberHead = new RegExp(String.raw`^(?:\[\s*(${namePath})\s*(?:=(.*?))?\](?=\s|$)|(${namePath})\??)\s*`, "u");

/** Takes the text of a `@param` or `@property` apart. `written` is the default in `[name=default]`. */
export function splitMember(text: string): { path: string; written: string | undefined; prose: string } {
  const rest = withoutType(text).replace(/^`([^`\s]+)`/, "$1");
  const [head = "", bracketed, written, plain] = memberHead.exec(rest) ?? [];
  const path = (bracketed ?? plain ?? "").replace(/^\.\.\.|\[\]|\.$/g, "");
  return { path, written, prose: withoutDash(withoutType(rest.slice(head.length))) };
}

function addMember(doc: Doc, text: string): Doc {
  const { path, written, prose } = splitMember(text);
  const member = doc.members.get(path) ?? emptyDoc();
  doc.members.set(path, member);
  addProse(member, prose);
  member.typed = /^\{(?!@|\s*(\.\.\.)?(\*|\?|any|unknown|[Oo]bject)=?\s*\})/.test(text);
  if (written !== undefined) member.default = written.trim();
  return member;
}

function addConstraint(doc: Doc, { name, text }: Tag): void {
  // `@type {Order}` is JSDoc's own type annotation.
  if (name === "type" && text.startsWith("{") && !numberTypes.get(text.slice(1, text.indexOf("}")))?.integer) {
    addProse(doc, withoutDash(withoutType(text)));
    return;
  }
  const constraint = readConstraint(name, text);
  const meant = constraint ? undefined : meantTag(name);
  if (meant) doc.faults.push({ tag: name, problem: problems.misspeltTag(name, meant) });
  else if (constraint && "keyword" in constraint) doc.constraints.push(constraint);
  else if (constraint) doc.faults.push({ tag: name, problem: problems.badTagValue(name, text, constraint.expected) });
}

/** Adds what one comment says to `doc`. */
export function readDoc(comment: string, doc: Doc = emptyDoc()): Doc {
  const { summary, tags } = splitTags(comment);
  addProse(doc, summary);
  let member: Doc | undefined;
  for (const tag of tags) {
    const { name, text } = tag;
    // A tag that could be about either belongs to a `@param` only on the same line.
    const owner = (tag.leads ? undefined : member) ?? doc;
    switch (name) {
      case "param":
      case "arg":
      case "argument":
      case "property":
      case "prop":
        member = addMember(doc, text);
        break;
      case "remarks":
      case "description":
      case "desc":
      case "summary":
        addProse(doc, text);
        break;
      case "callback":
      case "typedef":
        addProse(doc, withoutDash(withoutType(text).replace(/^\S+\s*/, "")));
        break;
      case "returns":
      case "return":
        doc.returns = renderProse(withoutDash(withoutType(text)));
        member = undefined;
        break;
      case "default":
      case "defaultValue":
        owner.default = text;
        break;
      case "example":
        owner.examples.push(text);
        break;
      case "deprecated":
        owner.deprecated = renderProse(text);
        break;
      case "internal":
      case "hidden":
        owner.hidden = true;
        break;
      case "private":
      case "protected":
      case "ignore":
        doc.private ||= tag.leads || text === "";
        break;
      case "confirm":
        doc.confirm = true;
        addProse(doc, withoutPunctuation(text));
        break;
      case "human":
        (member ?? doc).human = true;
        addProse(member ?? doc, withoutPunctuation(text));
        break;
      default:
        addConstraint(member ?? doc, tag);
    }
  }
  return doc;
}
