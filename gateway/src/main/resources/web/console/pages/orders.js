import { createBadge, createLink } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { formatCode, formatDateTime, formatMoney } from "../../lib/format.js";
import { addLabel, createSelect } from "../../lib/forms.js";
import { hasErrorCode, toQueryString } from "../../lib/http.js";
import { queryParameters } from "../../lib/page.js";
import { createPageLoader, getJson, readSales } from "../api.js";
import { createHeader, renderConsolePage } from "../layout.js";
import { createPagedTable, createTwoLineCell } from "../table.js";

const STATES = ["held", "confirmed", "cancelled", "expired", "refund-due", "refunded"];

/** @type {import("../table.js").Column<import("../types.js").Order>[]} */
const COLUMNS = [
  [
    "Order",
    (order) =>
      createTwoLineCell(
        createLink(order.id, `/admin/orders/${order.id}`),
        formatDateTime(order.createdAt, "medium"),
      ),
  ],
  [
    "Shopper",
    (order) =>
      order.address
        ? [h("p", "", order.address.name), h("p", "hint truncated", order.shopper)]
        : h("p", "truncated", order.shopper),
  ],
  [
    "Products",
    (order) =>
      h("p", "truncated", order.lines.map((line) => `${line.quantity} × ${line.sku}`).join(", ")),
  ],
  ["State", (order) => createBadge(order.state)],
  ["Total", (order) => formatMoney(order.total, order.currency), "numeric"],
];

renderConsolePage(async () => {
  const [searchText, saleId, state] = ["q", "sale", "state"].map(
    (name) => queryParameters.get(name)?.trim() ?? "",
  );
  const [sales, list] = await Promise.all([
    readSales(),
    createPagedTable(
      COLUMNS,
      createPageLoader("/orders", { q: await resolveShopperId(searchText), sale: saleId, state }),
      searchText || state
        ? ["No order matches", "Try part of an id, a name, a town or a SKU."]
        : ["No orders yet", "They show here a moment after they are placed."],
    ),
  ]);
  // A plain GET form, so that a search has a URL that can be shared.
  const filters = h(
    "form",
    { class: "filters", role: "search" },
    addLabel(
      "Search",
      h("input", {
        type: "search",
        name: "q",
        value: searchText,
        placeholder: "Order, payment, shopper, e-mail, name or SKU",
      }),
    ),
    addLabel(
      "Sale",
      createSelect(
        "sale",
        [["", "All sales"], ...sales.map((candidate) => [candidate.id, candidate.name])],
        saleId,
      ),
    ),
    addLabel(
      "State",
      createSelect(
        "state",
        [["", "Any state"], ...STATES.map((value) => [value, formatCode(value)])],
        state,
      ),
    ),
    h("button", "button", "Search"),
  );
  return [
    createHeader("Orders", "The latest sale first, and in it the newest order."),
    filters,
    list,
  ];
});

/**
 * Returns the shopper id if `text` is an account's e-mail address, and otherwise `text`.
 * @param {string} text
 */
async function resolveShopperId(text) {
  try {
    return text.includes("@")
      ? (await getJson(`/account${toQueryString({ email: text })}`)).shopper
      : text;
  } catch (error) {
    if (hasErrorCode(error, "not-found") || hasErrorCode(error, "invalid")) {
      return text;
    }
    throw error;
  }
}
