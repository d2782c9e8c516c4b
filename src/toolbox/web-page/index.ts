import type { nat } from "../../schema/aliases.js";
import { withDeadline } from "../../tool/deadline.js";
import type { ToolContext } from "../../tool/tool.js";
import { type Tools, tools } from "../../tool/toolset.js";
import { pageOf } from "../shared/pages.js";
import { workerPool } from "../shared/worker-pool.js";
import { type Download, type DownloadOptions, download } from "./download.js";

const PAGE_SIZE = 20_000;
const KEPT_DOCUMENTS = 8;

export interface WebPageOptions extends DownloadOptions {
  /** Milliseconds to download and convert a page, 20,000 by default. */
  timeout?: number | undefined;
}

export type WebPageTools = Tools<{ readPage(url: string, page?: number, call?: ToolContext): Promise<string> }>;

const toMarkdown = workerPool<Download, string>(new URL("./reader.entry.js", import.meta.url));

/** Reads pages on the public internet as Markdown. */
export function webPage(options: WebPageOptions = {}): WebPageTools {
  const { timeout = 20_000 } = options;
  // Later pages are cut from the text that page 1 came from, so that they join up.
  const longDocuments = new Map<string, string>();

  const read = async (url: string, signal: AbortSignal): Promise<string> => {
    const start = URL.parse(url);
    if (!start) throw new Error('Give a whole URL, such as "https://example.com/page".');
    toMarkdown.prepare();
    const downloaded = await download(start, options, signal);
    const text = await toMarkdown(downloaded, { timeout, signal });
    const whole = downloaded.url === start.href ? text : `(Redirected to ${downloaded.url})\n\n${text}`;
    longDocuments.delete(url);
    if (whole.length > PAGE_SIZE) longDocuments.set(url, whole);
    if (longDocuments.size > KEPT_DOCUMENTS) longDocuments.delete(longDocuments.keys().next().value as string);
    return whole;
  };

  return tools({
    /**
     * Reads a web page as Markdown, with its links. A long one comes in pages.
     * @param url an http or https URL
     */
    async readPage(url: string, page: nat = 1, call?: ToolContext) {
      const kept = page > 1 ? longDocuments.get(url) : undefined;
      return pageOf(
        kept ?? (await withDeadline(timeout, call?.signal, (signal) => read(url, signal))),
        page,
        PAGE_SIZE,
      );
    },
  });
}
