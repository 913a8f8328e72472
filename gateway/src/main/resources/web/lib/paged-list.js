import { createButton } from "./components.js";
import { h, replaceContent } from "./dom.js";

/**
 * Creates a list with a "Show more" button that appends the next page.
 * @template T
 * @param {(cursor: string | null) => Promise<import("./types.js").Page<T>>} loadPage
 * @param {(items: T[]) => import("./dom.js").Child} renderItems
 */
export async function createPagedList(loadPage, renderItems) {
  /** @type {T[]} */
  const items = [];
  /** @type {string | null} */
  let cursor = null;
  const list = h("div");
  const footer = h("div", "list-footer", createButton("Show more", loadNextPage));

  async function loadNextPage() {
    const previousCount = items.length;
    // A search returns an empty page with a cursor if it reaches its scan limit without a match.
    do {
      const page = await loadPage(cursor);
      items.push(...page.items);
      cursor = page.next;
    } while (cursor && items.length === previousCount);
    replaceContent(list, renderItems(items));
    if (!cursor) {
      replaceContent(footer);
    }
  }

  await loadNextPage();
  return h("div", "", list, footer);
}
