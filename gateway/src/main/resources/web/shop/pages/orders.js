import { createBadge, createEmptyState, createLink } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { formatDateTime, formatMoney } from "../../lib/format.js";
import { ignoreProblem, toQueryString } from "../../lib/http.js";
import { renderPage } from "../../lib/page.js";
import { createPagedList } from "../../lib/paged-list.js";
import { getJson, readAccount } from "../api.js";
import { findItem, readSale } from "../sale.js";
import { createItemRow, createSignInPrompt } from "../sale-components.js";

/** @type {Map<string, Promise<import("../sale.js").Sale | undefined>>} */
const sales = new Map();

renderPage(async () => {
  if (!(await readAccount())) {
    return createSignInPrompt("Your orders", "Sign in to see what you have ordered.");
  }
  const list = await createPagedList(
    async (cursor) => {
      const page = await getJson(`/api/orders${toQueryString({ cursor, limit: 20 })}`);
      return { items: await Promise.all(page.items.map(createOrderRow)), next: page.next };
    },
    (rows) =>
      rows.length
        ? h("ul", "rows card", rows)
        : createEmptyState(
            "No orders yet",
            "What you buy will show here.",
            createLink("See the sales", "/", "button"),
          ),
  );
  return h("div", "narrow stack", h("h1", "", "Your orders"), list);
});

/** @param {import("../../lib/types.js").Order} order */
async function createOrderRow(order) {
  if (!sales.has(order.sale)) {
    sales.set(order.sale, readSale(order.sale).catch(ignoreProblem));
  }
  const sale = await sales.get(order.sale);
  const [firstLine, ...otherLines] = order.lines;
  const item = sale && findItem(sale, firstLine.sku);
  const title =
    (item?.name ?? firstLine.sku) + (otherLines.length ? ` and ${otherLines.length} more` : "");
  return createItemRow(item, createLink(title, `/orders/${order.id}`), [
    h(
      "p",
      "hint",
      `${formatDateTime(order.createdAt)} · ${formatMoney(order.total, order.currency)}`,
    ),
    createBadge(order.state, order.state === "held" ? "Awaiting payment" : undefined),
  ]);
}
