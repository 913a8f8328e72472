import { createLink } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { formatCount, formatDateTime } from "../../lib/format.js";
import { renderPage } from "../../lib/page.js";
import { getJson, readAccount } from "../api.js";
import { syncClock } from "../clock.js";
import { createToggleButton, getFollowPath } from "../favourites.js";
import { findItem, readSales } from "../sale.js";
import {
  createItemRow,
  createItemTile,
  createSignInPrompt,
  getItemUrl,
} from "../sale-components.js";

/** @typedef {import("../sale.js").Sale} Sale */
/**
 * @typedef {{type: string, at: string, sale: string, name: string, startsAt: string, brand?:
 *   string, sku?: string, order?: string}} FeedEntry
 */

renderPage(async () => {
  if (!(await readAccount())) {
    return createSignInPrompt(
      "For you",
      "Sign in to like products, follow brands and hear of their sales.",
    );
  }
  const [feed, likes, follows, sales] = await Promise.all([
    getJson("/api/feed"),
    getJson("/api/likes"),
    getJson("/api/follows"),
    readSales(),
    syncClock(),
  ]);
  return [
    h("h1", "", "For you"),
    createSection(
      "News",
      feed.items.length
        ? h(
            "ul",
            "rows card",
            feed.items.map((/** @type {FeedEntry} */ entry) => createFeedRow(entry, sales)),
          )
        : "Nothing yet. Sales of the brands that you follow are announced here.",
    ),
    createSection("Liked", createLikedItems(likes.items, sales)),
    createSection(
      "Following",
      follows.items.length
        ? h("div", "actions", follows.items.map(createFollowButton))
        : "Follow a brand from any of its products.",
    ),
  ];
});

/**
 * @param {string} title
 * @param {HTMLElement | string} content
 */
function createSection(title, content) {
  return h(
    "section",
    "",
    h("h2", "", title),
    typeof content === "string" ? h("p", "card muted", content) : content,
  );
}

/**
 * @param {FeedEntry} entry
 * @param {Sale[]} sales
 */
function createFeedRow(entry, sales) {
  const sale = sales.find(({ id }) => id === entry.sale);
  const item = sale?.items.find(({ sku, brand }) =>
    entry.sku ? sku === entry.sku : !entry.brand || brand === entry.brand,
  );
  if (entry.type === "turn") {
    return createItemRow(
      item,
      createLink(`Your turn has come in ${entry.name}`, `/orders/${entry.order}`),
      h("p", "hint", formatDateTime(entry.at)),
    );
  }
  const title = entry.sku
    ? createLink(
        `${item?.name ?? entry.sku} is about to go on sale`,
        getItemUrl(entry.sale, entry.sku),
      )
    : createLink(`${entry.brand} is in ${entry.name}`, `/sales/${entry.sale}`);
  return createItemRow(item, title, h("p", "hint", `Starts ${formatDateTime(entry.startsAt)}`));
}

/**
 * @param {string[]} skus
 * @param {Sale[]} sales
 */
function createLikedItems(skus, sales) {
  const tiles = skus.flatMap((sku) => {
    const sale = sales.find((candidate) => findItem(candidate, sku));
    const item = sale && findItem(sale, sku);
    return sale && item ? [createItemTile(sale, item)] : [];
  });
  const notOnSaleCount = skus.length - tiles.length;
  if (skus.length === 0) {
    return "Like a product, and you will hear when it is about to go on sale.";
  }
  return h(
    "div",
    "stack",
    h("ul", "tiles", tiles),
    notOnSaleCount > 0 &&
      h(
        "p",
        "muted",
        `Not in a sale at the moment: ${formatCount(notOnSaleCount, "liked product")}.`,
      ),
  );
}

/** @param {string} brand */
function createFollowButton(brand) {
  return createToggleButton({
    path: getFollowPath(brand),
    pressed: true,
    signedIn: true,
    label: brand,
    className: "follow",
  });
}
