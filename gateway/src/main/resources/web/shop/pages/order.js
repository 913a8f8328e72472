import { createBadge, createButton, createDetailsList, createLink } from "../../lib/components.js";
import { h, renderIfChanged } from "../../lib/dom.js";
import { formatAddressLines, formatDateTime, formatMoney } from "../../lib/format.js";
import { showFormDialog } from "../../lib/forms.js";
import { retryRequest, startPolling } from "../../lib/http.js";
import { pathSegments, renderPage } from "../../lib/page.js";
import { callApi, getJson, readAccount } from "../api.js";
import { addTickListener, createCountdown, getServerTime, syncClock } from "../clock.js";
import { forgetAttemptsOf } from "../order-attempt.js";
import { findItem, readSale } from "../sale.js";
import { createItemRow, createSignInPrompt, getItemUrl } from "../sale-components.js";

/** @typedef {import("../../lib/types.js").Order} Order */

const STAGE_MESSAGES = {
  held: ["Reserved for you", "Pay before the time runs out, or it goes back on sale."],
  late: ["Time is up", "If you have just paid, stay here, and the confirmation will show."],
  confirmed: ["It is yours", "Your order is confirmed. Thank you."],
  cancelled: ["Order cancelled", "You owe nothing for it."],
  expired: [
    "The reservation ran out",
    "It was not paid in time; go back to the sale to try again.",
  ],
  "refund-due": [
    "A refund is due to you",
    "This order could not be kept, and the shop will return your payment.",
  ],
  refunded: ["Order refunded", "Your payment has been returned."],
};

renderPage(async () => {
  const [account] = await Promise.all([readAccount(), syncClock()]);
  if (!account) {
    return createSignInPrompt("Your order", "Sign in to see it.");
  }
  const orderPath = `/api/orders/${pathSegments[1]}`;
  /** @type {Order} */
  let order = await getJson(orderPath);
  const sale = await readSale(order.sale);
  forgetAttemptsOf(order);

  /** @param {"pay" | "cancel"} action */
  async function postOrderAction(action) {
    order = await retryRequest(() => callApi(`POST ${orderPath}/${action}`), { maxAttempts: 4 });
  }

  function createPaymentControls() {
    const label = `Pay ${formatMoney(order.total, order.currency)}`;
    if (sale.payment === "test") {
      return [
        h(
          "div",
          "buy",
          createButton(label, () => postOrderAction("pay"), "primary"),
        ),
        h("p", "hint", "This is a test sale, so no money moves."),
      ];
    }
    return order.checkoutUrl
      ? h("div", "buy", createLink(label, order.checkoutUrl, "button primary"))
      : h("p", "", "Pay as the shop has told you to, and quote the order number.");
  }

  function showCancelDialog() {
    showFormDialog(
      "Cancel this order?",
      h("p", "", "It goes back on sale at once, and you may not get it again."),
      "Cancel the order",
      () => postOrderAction("cancel"),
      true,
    );
  }

  const statusElement = h("div", { class: "stack outcome", "aria-live": "polite" });
  addTickListener(() => {
    const stage =
      order.state === "held" && getServerTime() >= Date.parse(order.expiresAt ?? "")
        ? "late"
        : order.state;
    const cancellable =
      stage === "held" ||
      (stage === "confirmed" && sale.payment === "none" && sale.state !== "settled");
    renderIfChanged(statusElement, stage, () => [
      h(
        "div",
        "heading",
        h(
          "p",
          "",
          createBadge(order.state, order.state === "held" ? "Awaiting payment" : undefined),
        ),
        h("h1", "", STAGE_MESSAGES[stage][0]),
        h("p", "muted", STAGE_MESSAGES[stage][1]),
      ),
      stage === "held" &&
        h(
          "div",
          "card stack",
          h(
            "p",
            "space-between",
            "Time left to pay",
            h("span", "large-text", createCountdown(order.expiresAt ?? "")),
          ),
          createPaymentControls(),
        ),
      h(
        "div",
        "actions",
        stage !== "held" && createLink("Back to the sale", `/sales/${sale.id}`, "button"),
        cancellable && createButton("Cancel order", showCancelDialog, "link-style"),
      ),
    ]);
  });
  startPolling(2, async () => {
    const previousOrder = order;
    // A late payment can still confirm an expired order.
    if (["held", "expired"].includes(order.state) && !document.hidden) {
      const latest = await getJson(orderPath);
      order = order === previousOrder ? latest : order;
    }
  });
  return h("div", "narrow stack", statusElement, createReceipt(order, sale));
});

/**
 * @param {Order} order
 * @param {import("../sale.js").Sale} sale
 */
function createReceipt(order, sale) {
  const rows = order.lines.map(({ sku, quantity, unitPrice }) => {
    const item = findItem(sale, sku);
    return createItemRow(
      item,
      createLink(item?.name ?? sku, getItemUrl(sale.id, sku)),
      h("p", "muted", `${quantity} × ${formatMoney(unitPrice, order.currency)}`),
    );
  });
  return h(
    "div",
    "card",
    h("ul", "rows", rows),
    createDetailsList([
      ["Total", h("b", "", formatMoney(order.total, order.currency))],
      ["Order number", order.id],
      ["Placed", formatDateTime(order.createdAt)],
      ["Ships to", order.address && formatAddressLines(order.address).join("\n")],
    ]),
  );
}
