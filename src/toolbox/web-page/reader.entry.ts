import { loadPeer } from "../../core/peer.js";
import { serveJobs } from "../shared/worker-pool.js";
import type { Download } from "./download.js";
import { markdownConverter, repeatSpanningCells } from "./markdown.js";

const UNREAD = "script, style, template, svg, iframe, [hidden], [aria-hidden=true]";
/** An "article" with less of the page's text than this is likely a wrong pick, so the whole page is given. */
const MIN_ARTICLE_SHARE = 0.2;

const lengthOf = (text: string | null | undefined): number => text?.replace(/\s+/g, "").length ?? 0;
const select = (root: ParentNode, selector: string): Element[] => Array.from(root.querySelectorAll(selector));

/** Makes links absolute, and drops those that a model cannot follow, such as `data:` and `javascript:`. */
function resolveLinks(document: Document, url: string): void {
  const declared = document.querySelector("base[href]")?.getAttribute("href") ?? url;
  const base = URL.parse(declared, url)?.href ?? url;
  for (const element of select(document, "a[href], img[src]")) {
    const attribute = element.nodeName === "A" ? "href" : "src";
    const target = URL.parse(element.getAttribute(attribute) ?? "", base);
    if (target && /^(https?|mailto|tel):$/.test(target.protocol)) element.setAttribute(attribute, target.href);
    else element.removeAttribute(attribute);
    element.removeAttribute("title");
  }
}

serveJobs<Download, string>(async () => {
  const [
    { Readability, isProbablyReaderable },
    { parseHTML },
    { default: Turndown },
    { default: domino },
    { decodeBuffer },
  ] = await loadPeer("@mozilla/readability linkedom turndown @mixmark-io/domino encoding-sniffer", () =>
    Promise.all([
      import("@mozilla/readability"),
      // The same library in one file, which loads in a third of the time.
      import("linkedom/worker"),
      import("turndown"),
      // Its declarations are for another package name.
      import("@mixmark-io/domino" as string) as Promise<{ default: { createDocument(html: string): Document } }>,
      import("encoding-sniffer"),
    ]),
  );
  const converter = markdownConverter(Turndown);

  /** The page's article as HTML, if it has one. On an index or a short page, everything is the content. */
  const articleOf = (document: Document): string | undefined => {
    if (!isProbablyReaderable(document)) return undefined;
    // Only domino parses as browsers do, but Readability loses text on domino's nodes.
    const copy = parseHTML(document.documentElement.outerHTML).document;
    const article = new Readability(copy, { keepClasses: true }).parse();
    const share = lengthOf(article?.textContent) / lengthOf(document.body.textContent);
    return share >= MIN_ARTICLE_SHARE ? (article?.content ?? undefined) : undefined;
  };

  return ({ url, contentType, bytes }) => {
    const text = decodeBuffer(Buffer.from(bytes), {
      transportLayerEncodingLabel: /charset="?([\w-]+)/i.exec(contentType)?.[1],
      defaultEncoding: "utf-8",
    });
    if (!/^[^;]*html/i.test(contentType)) return text;

    const document = domino.createDocument(text || " ");
    for (const element of select(document, UNREAD)) element.remove();
    resolveLinks(document, url);
    repeatSpanningCells(document);
    const { title, body } = document;
    const markdown = body ? converter.turndown(articleOf(document) ?? body) : "";
    const heading = title && !markdown.startsWith(`# ${title}\n`) ? `# ${title}\n\n` : "";
    return heading + (markdown || "(The page has no text. It may need JavaScript, which is not run.)");
  };
});
