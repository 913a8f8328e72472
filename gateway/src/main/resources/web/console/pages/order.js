import { createBadge, createButton, createDetailsList, createLink } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import {
  formatAddressLines,
  formatCode,
  formatDateTime,
  formatMoney,
  formatNumber,
} from "../../lib/format.js";
import { createChoice, showFormDialog } from "../../lib/forms.js";
import { toQueryString } from "../../lib/http.js";
import { pathSegments, setTitle } from "../../lib/page.js";
import { callApiWithRetry, getJson } from "../api.js";
import { createCard, createHeader, renderConsolePage } from "../layout.js";
import { createTable } from "../table.js";

/** @typedef {import("../types.js").Order} Order */

/** @type {import("../table.js").Column<import("../types.js").Payment>[]} */
const PAYMENT_COLUMNS = [
  ["Payment", (payment) => h("code", "", payment.paymentId), "text"],
  ["Reported", (payment) => payment.heard.map(formatCode).join(", ")],
  ["Refund", (payment) => (payment.refundDue ? createBadge("refund-due") : "Not due")],
  ["Amount", (payment) => formatMoney(payment.amount, payment.currency), "numeric"],
];

renderConsolePage(async () => {
  /** @type {Order & {payments: import("../types.js").Payment[]}} */
  const order = await getJson(`/orders/${pathSegments[2]}`);
  setTitle(order.id);
  /** @type {import("../table.js").Column<Order["lines"][number]>[]} */
  const lineColumns = [
    ["SKU", (line) => h("p", "name", line.sku)],
    ["Quantity", (line) => formatNumber(line.quantity), "numeric"],
    ["Each", (line) => formatMoney(line.unitPrice, order.currency), "numeric"],
  ];
  const details = createDetailsList([
    ["State", createBadge(order.state)],
    ["Total", formatMoney(order.total, order.currency)],
    ["Sale", createLink(order.sale, `/admin/sales/${order.sale}`)],
    ["Shopper", createLink(order.shopper, `/admin/orders${toQueryString({ q: order.shopper })}`)],
    ["Held until", order.expiresAt && formatDateTime(order.expiresAt, "medium")],
    ["Ships to", order.address && formatAddressLines(order.address).join("\n")],
  ]);
  const payments = order.payments.length
    ? createTable(PAYMENT_COLUMNS, order.payments)
    : h("p", "muted", "None has been reported.");
  return [
    createHeader(
      order.id,
      `Placed ${formatDateTime(order.createdAt, "medium")}`,
      ["held", "confirmed"].includes(order.state) &&
        createButton("Cancel order", () => showCancelDialog(order)),
    ),
    h(
      "div",
      "columns",
      createCard("Details", details),
      h(
        "div",
        "stack",
        createCard("Products", createTable(lineColumns, order.lines)),
        createCard("Payments", payments),
      ),
    ),
  ];
});

/** @param {Order} order */
function showCancelDialog(order) {
  const fields = [
    h("p", "", "If it has been paid, the payment is listed under refunds due."),
    order.state === "confirmed" &&
      createChoice(
        "checkbox",
        "restock",
        "yes",
        false,
        "Put its units back in stock",
        "Leave this off if the goods have already left.",
      ),
  ];
  /** @param {Record<string, string>} values */
  async function submit(values) {
    await callApiWithRetry(`POST /orders/${order.id}/cancel`, {
      body: { restock: order.state === "held" || "restock" in values },
    });
    location.reload();
  }
  showFormDialog("Cancel this order?", fields, "Cancel the order", submit, true);
}
