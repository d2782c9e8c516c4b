import { distance } from "../../../src/schema/nearest.js";
import { constraintTags } from "./constraints.js";

export interface Tag {
  name: string;
  text: string;
  /** Whether the tag is the first thing on its line. */
  leads: boolean;
}

const ourTags = [...constraintTags, ..."default example deprecated human internal hidden confirm param".split(" ")];

// The JSDoc and TSDoc tags that can look like a slip for one of ours, or that end the prose before them.
const otherTags = new Set(
  `remarks returns return description desc summary see throws since defaultValue typeParam template typedef property
  prop arg argument link public private protected readonly override alpha beta experimental inheritDoc privateRemarks
  ignore examples callback mixin mixes main map name types satisfies external interface`.split(/\s+/),
);

const longestSlip = Math.max(...ourTags.map(({ length }) => length)) + 2;

/** The tag of ours that an unknown one is a slip for. Any other unknown tag belongs to some other tool. */
export function meantTag(name: string): string | undefined {
  if (otherTags.has(name) || ourTags.includes(name)) return undefined;
  if (name.length > longestSlip) return undefined;
  const lower = name.toLowerCase();
  const letters = (word: string): string => [...word].sort().join("");
  const slips = (tag: string): number => (letters(lower) === letters(tag) ? 1 : distance(lower, tag));
  const near = ourTags.filter((tag) => slips(tag.toLowerCase()) <= (tag.length > 7 ? 2 : 1));
  // `@minLen` and `@maxLen` are too far off for the count, yet plainly meant.
  const cutShort = lower.length > 4 ? constraintTags.find((tag) => tag.toLowerCase().startsWith(lower)) : undefined;
  return near.sort((a, b) => distance(lower, a.toLowerCase()) - distance(lower, b.toLowerCase()))[0] ?? cutShort;
}

const isKnown = (name: string): boolean => otherTags.has(name) || ourTags.includes(name);

/** The tags that keep something from the model. */
export const guardTags = ["confirm", "human", "internal", "hidden"];

const code = /(?:^[ \t]*```[^\n`]*|```\w*[ \t]*)\n[\s\S]*?```|`[^`\n]*`/;
// "Needs @confirm." and "@min(1)" are not well-formed tags, but reading them as prose would lose what they ask for.
const tagName = String.raw`[A-Za-z][\w-]*(?=[\s{:=]|$)|(?:${guardTags.join("|")})(?=[.,;!(*])(?!\.\w)|(?:${constraintTags.join("|")})(?=\()`;
const tagOrCode = new RegExp(String.raw`${code.source}|(?<=^|\s)@(${tagName})`, "gm");
// In a regex only a whole known tag outside a character class ends the value.
const tagInPattern = /\\.|\[(?:\\.|[^\]\\\n])*\]?|\s@([A-Za-z]+)(?=\s|$)|\n/g;

function patternEnd(body: string, from: number): number {
  tagInPattern.lastIndex = from;
  for (let match = tagInPattern.exec(body); match; match = tagInPattern.exec(body)) {
    const name = match[1];
    if (match[0].startsWith("\n") || (name !== undefined && isKnown(name))) return match.index;
  }
  return body.length;
}

/** Splits a comment into its summary and its tags, leaving every tag's text as it was written. */
export function splitTags(comment: string): { summary: string; tags: Tag[] } {
  const body = comment
    .replace(/^\*+|\s\*+$/g, "")
    .replace(/\r\n?/g, "\n")
    .replace(/\n[ \t]*(?:\* ?)?/g, "\n")
    .replaceAll("*\\/", "*/");
  const starts: { name: string; at: number; leads: boolean }[] = [];
  tagOrCode.lastIndex = 0;
  for (let match = tagOrCode.exec(body); match; match = tagOrCode.exec(body)) {
    const name = match[1];
    if (name === undefined) continue;
    let before = match.index - 1;
    while (body[before] === " " || body[before] === "\t") before--;
    const leads = before < 0 || body[before] === "\n";
    // In the middle of a line, "@sam" is more likely a person than a tag.
    if (!leads && !isKnown(name) && meantTag(name) === undefined) continue;
    starts.push({ name, at: match.index, leads });
    if (name === "pattern") tagOrCode.lastIndex = patternEnd(body, tagOrCode.lastIndex);
  }
  return {
    summary: body.slice(0, starts[0]?.at).trim(),
    tags: starts.map(({ name, at, leads }, index) => ({
      name,
      leads,
      text: body.slice(at + name.length + 1, starts[index + 1]?.at).trim(),
    })),
  };
}
