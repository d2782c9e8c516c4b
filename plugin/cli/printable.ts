// Controls other than tab and line feed, and the marks that reorder text.
const unprintable = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/**
 * Text from a model, a tool or a document, with whatever could steer a terminal spelt out.
 * It looks at one character at a time, so a sequence that is split over the pieces of a stream is caught too.
 */
export function printable(text: string): string {
  return text
    .replaceAll("\r", "")
    .replace(unprintable, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The same, on one line. */
export function printableLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

/** Prints a message that quotes a document. */
export const warn = (message: string): void => console.warn(printable(message));

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;
