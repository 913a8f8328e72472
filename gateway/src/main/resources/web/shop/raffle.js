import { createButton, createLink } from "../lib/components.js";
import { h, renderIfChanged } from "../lib/dom.js";
import { formatDateTime, formatNumber } from "../lib/format.js";
import { ignoreProblem } from "../lib/http.js";
import { callApi, getJson } from "./api.js";
import { addTickListener, createCountdown, getServerTime } from "./clock.js";
import { getSaleState } from "./sale.js";
import { createPanel } from "./sale-components.js";

/**
 * Creates the panel that shows the shopper's raffle entry.
 * @param {import("./sale.js").Sale} sale
 * @param {import("./api.js").Account | null} account
 */
export async function createRafflePanel(sale, account) {
  const path = `/api/sales/${sale.id}/raffle`;
  const element = h("div", { "aria-live": "polite" });
  /** @type {{state: string, entry?: number, position?: number, orderId?: string}} */
  let entry = { state: "none" };
  let nextPollAt = 0;

  const getDrawTime = () => sale.raffle?.drawAt ?? "";
  const isBeforeDraw = () =>
    getServerTime() < Date.parse(getDrawTime()) && getSaleState(sale) !== "ended";
  const isPending = () => ["entered", "waiting"].includes(entry.state);

  async function refreshEntry() {
    nextPollAt = Infinity;
    entry = (await getJson(path).catch(ignoreProblem)) ?? entry;
    nextPollAt = getServerTime() + 2000 + 3000 * Math.random();
  }

  async function withdrawEntry() {
    await callApi(`DELETE ${path}`);
    await refreshEntry();
  }

  function renderPanel() {
    const recordLink = h(
      "p",
      "hint",
      createLink("The draw's public record", `/api/sales/${sale.id}/draw`),
      " lets anyone check the result.",
    );
    if (entry.state === "won") {
      return createPanel(
        "You won",
        h("p", "", "Your entry was drawn, and is now an order."),
        createLink("See your order", `/orders/${entry.orderId}`, "button primary"),
      );
    }
    if (entry.state === "lapsed") {
      return createPanel(
        "Your win has lapsed",
        h("p", "", "Your entry was drawn, but its order expired or was cancelled."),
        createLink("See your order", `/orders/${entry.orderId}`, "button"),
      );
    }
    if (entry.state === "waiting") {
      const positionText = entry.position
        ? `You are number ${formatNumber(entry.position)} in line`
        : "You are in line";
      return createPanel(
        "Not drawn this time",
        h("p", "", `${positionText} for anything that winners give up.`),
        recordLink,
      );
    }
    if (entry.state === "entered") {
      return isBeforeDraw()
        ? createPanel(
            "You are in the draw",
            h(
              "p",
              "",
              `Yours is entry ${formatNumber(entry.entry ?? 0)}. The draw is in `,
              createCountdown(getDrawTime()),
              ".",
            ),
            createButton("Withdraw my entry", withdrawEntry),
          )
        : createPanel("Drawing now", h("p", "", "Your result will show here in a moment."));
    }
    return isBeforeDraw()
      ? createPanel(
          "Sold by raffle",
          h(
            "p",
            "",
            `Enter once, any time before the draw on ${formatDateTime(getDrawTime())}. Being first gives no advantage.`,
          ),
        )
      : createPanel("The raffle has closed", recordLink);
  }

  if (account) {
    await refreshEntry();
  }
  addTickListener(() => {
    if (!isBeforeDraw() && isPending() && getServerTime() > nextPollAt) {
      refreshEntry();
    }
    renderIfChanged(element, [entry, isBeforeDraw(), getDrawTime()], renderPanel);
  });
  return {
    element,
    refreshEntry,
    isPending,
    canEnter: () => entry.state === "none" && isBeforeDraw(),
  };
}
