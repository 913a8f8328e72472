import { createButton, createLink, showToast } from "../../lib/components.js";
import { h, replaceContent } from "../../lib/dom.js";
import { formatCount, formatDateTime, formatNumber } from "../../lib/format.js";
import { callApi, createPageLoader } from "../api.js";
import { createHeader, createRowLabel, renderConsolePage } from "../layout.js";
import { createPagedTable, createTwoLineCell } from "../table.js";

/**
 * @typedef {{sale: string, events: number, since: string, reason: string, orders: string[]}} ParkedSale
 */

renderConsolePage(async () => {
  const list = h("div");
  /** @type {import("../table.js").Column<ParkedSale>[]} */
  const columns = [
    [
      "Sale",
      (parked) =>
        createTwoLineCell(
          createLink(parked.sale, `/admin/sales/${parked.sale}`),
          `since ${formatDateTime(parked.since)}`,
        ),
    ],
    [
      "Why",
      (parked) => [h("p", "", parked.reason), h("p", "hint truncated", parked.orders.join(", "))],
      "text",
    ],
    ["Events", (parked) => formatNumber(parked.events), "numeric"],
    [
      "Actions",
      (parked) =>
        createButton(createRowLabel("Try again", parked.sale), () => replayEvents(parked.sale)),
      "row-actions",
    ],
  ];

  async function renderList() {
    replaceContent(
      list,
      await createPagedTable(columns, createPageLoader("/parked"), [
        "Nothing is parked",
        "Postgres has been able to apply every event that reached it.",
      ]),
    );
  }

  /** @param {string} saleId */
  async function replayEvents(saleId) {
    const { applied, parked } = await callApi(`POST /parked/${saleId}/replay`, {
      timeoutSeconds: 130,
    });
    showToast(
      `${formatCount(applied, "event")} applied${parked ? `; ${formatNumber(parked.events)} still parked` : ""}.`,
    );
    await renderList();
  }

  await renderList();
  return [
    createHeader(
      "Parked events",
      "An event that Postgres cannot apply waits here, with its sale's later events behind it.",
    ),
    list,
  ];
});
