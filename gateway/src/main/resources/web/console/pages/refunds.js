import { createLink } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { formatCode, formatDateTime, formatMoney } from "../../lib/format.js";
import { createPageLoader } from "../api.js";
import { createHeader, renderConsolePage } from "../layout.js";
import { createPagedTable, createTwoLineCell } from "../table.js";

/** @type {import("../table.js").Column<import("../types.js").Payment>[]} */
const COLUMNS = [
  [
    "Payment",
    (payment) => createTwoLineCell(payment.paymentId, formatDateTime(payment.at, "medium")),
    "text",
  ],
  [
    "Order",
    (payment) =>
      payment.reason === "unknown-order"
        ? h("p", "truncated", payment.orderId)
        : createLink(payment.orderId, `/admin/orders/${payment.orderId}`),
  ],
  ["Why", (payment) => payment.reason && formatCode(payment.reason)],
  ["Amount", (payment) => formatMoney(payment.amount, payment.currency), "numeric"],
];

renderConsolePage(async () => [
  createHeader(
    "Refunds due",
    "Money that bought nothing. Refund it at your payment provider, and it leaves this list.",
  ),
  await createPagedTable(COLUMNS, createPageLoader("/refunds-due"), [
    "You owe nothing",
    "Late, doubled and mistaken payments will show here.",
  ]),
]);
