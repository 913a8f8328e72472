import { createButton } from "../lib/components.js";
import { h, renderIfChanged } from "../lib/dom.js";
import { formatNumber } from "../lib/format.js";
import { ignoreProblem, startPolling } from "../lib/http.js";
import { callApi, getJson } from "./api.js";
import { createPanel } from "./sale-components.js";

/**
 * Creates the panel that shows the shopper's waitlist entry.
 * @param {import("./sale.js").Sale} sale
 */
export async function createWaitlistPanel(sale) {
  const path = `/api/sales/${sale.id}/waitlist`;
  const element = h("div", { "aria-live": "polite" });
  /** @type {{state: string, position?: number}} */
  let entry = { state: "none" };
  const isWaiting = () => entry.state === "waiting";

  /** @param {typeof entry} latestEntry */
  function setEntry(latestEntry) {
    entry = latestEntry;
    renderIfChanged(
      element,
      entry,
      () =>
        isWaiting() &&
        createPanel(
          "You are on the waitlist",
          h(
            "p",
            "",
            `You are number ${formatNumber(entry.position ?? 1)}. When your turn comes, the order is placed for you.`,
          ),
          createButton("Leave the waitlist", leaveWaitlist),
        ),
    );
  }

  async function refreshEntry() {
    setEntry(await getJson(path));
  }

  async function leaveWaitlist() {
    await callApi(`DELETE ${path}`);
    setEntry({ state: "none" });
  }

  await refreshEntry().catch(ignoreProblem);
  startPolling(2, async () => {
    if (!isWaiting()) {
      return;
    }
    const latestEntry = await getJson(path);
    if (isWaiting() && latestEntry.state === "none") {
      /** @type {import("../lib/types.js").Order[]} */
      const orders = (await getJson("/api/orders")).items;
      const promotedOrder = orders
        .filter((order) => order.sale === sale.id)
        .sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt))[0];
      if (promotedOrder) {
        location.assign(`/orders/${promotedOrder.id}`);
      }
    }
    if (isWaiting()) {
      setEntry(latestEntry);
    }
  });
  return { element, refreshEntry, isWaiting };
}
