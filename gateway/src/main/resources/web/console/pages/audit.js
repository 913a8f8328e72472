import { createButton, createLink, createNotice, getErrorMessage } from "../../lib/components.js";
import { h, replaceContent } from "../../lib/dom.js";
import { formatCode, formatCount, formatDateTime, formatNumber } from "../../lib/format.js";
import { pathSegments } from "../../lib/page.js";
import { callApi, createPageLoader, getJson } from "../api.js";
import { createHeader, renderConsolePage } from "../layout.js";
import { createPagedTable, createTable } from "../table.js";

/**
 * @typedef {{sku: string, total: number, available: number, held: number, sold: number}} StockCounts
 */
/**
 * @typedef {{balanced: boolean, backlog: number, items: StockCounts[], postgres: StockCounts[],
 *   differences: string[], rebuilds: {summary: string}[]}} Audit
 */
/** @typedef {{at: string, action: string, endsAt?: string, sku?: string, units?: number}} HistoryEntry */

renderConsolePage(async () => {
  const sale = await getJson(`/sales/${pathSegments[2]}`);
  const result = h("div", { class: "stack", "aria-live": "polite" });

  async function runAudit() {
    replaceContent(
      result,
      h(
        "p",
        "card actions",
        h("span", "spinner"),
        "Comparing the engine with Postgres, order by order…",
      ),
    );
    replaceContent(
      result,
      await callApi(`GET /sales/${sale.id}/audit`, { timeoutSeconds: 130 }).then(
        renderAudit,
        (error) => createNotice("error", `The audit could not run. ${getErrorMessage(error)}`),
      ),
    );
  }

  runAudit();
  /** @type {import("../table.js").Column<HistoryEntry>[]} */
  const columns = [
    ["Step", (entry) => h("p", "name", formatCode(entry.action))],
    ["Detail", formatDetail],
    ["Time", (entry) => formatDateTime(entry.at, "medium"), "numeric"],
  ];
  return [
    createHeader(
      "Audit and history",
      createLink(sale.name, `/admin/sales/${sale.id}`),
      createButton("Run again", runAudit),
    ),
    result,
    h("h2", "", "History"),
    await createPagedTable(columns, createPageLoader(`/sales/${sale.id}/history`), [
      "Nothing yet",
      "Each step of the sale will show here.",
    ]),
  ];
});

/** @param {Audit} audit */
function renderAudit(audit) {
  const postgresCounts = new Map(audit.postgres.map((item) => [item.sku, item]));
  /** @type {import("../table.js").Column<StockCounts>[]} */
  const columns = [
    ["SKU", (item) => h("p", "name", item.sku)],
    ["Total", (item) => formatNumber(item.total), "numeric"],
    ["Available", (item) => formatNumber(item.available), "numeric"],
    ["Held", (item) => formatNumber(item.held), "numeric"],
    ["Sold", (item) => formatNumber(item.sold), "numeric"],
    [
      "Held in Postgres",
      (item) => formatNumber(postgresCounts.get(item.sku)?.held ?? 0),
      "numeric",
    ],
    [
      "Sold in Postgres",
      (item) => formatNumber(postgresCounts.get(item.sku)?.sold ?? 0),
      "numeric",
    ],
  ];
  const backlogNote =
    audit.backlog > 0 && ` Postgres has yet to apply ${formatCount(audit.backlog, "later event")}.`;
  return [
    audit.balanced
      ? createNotice(
          "success",
          h("b", "", "Balanced. "),
          "The engine and Postgres agree on every order.",
          backlogNote,
        )
      : createNotice(
          "error",
          h("b", "", "Not balanced."),
          h(
            "ul",
            "",
            audit.differences.map((difference) => h("li", "", difference)),
          ),
        ),
    ...audit.rebuilds.map((rebuild) => createNotice("warning", rebuild.summary)),
    h("div", "card table-card", createTable(columns, audit.items)),
  ];
}

/** @param {HistoryEntry} entry */
function formatDetail({ action, endsAt, sku, units }) {
  if (units) {
    return `${formatNumber(Math.abs(units))} of ${sku} ${units > 0 ? "added" : "withdrawn"}`;
  }
  return action === "end-moved" && endsAt && `To ${formatDateTime(endsAt)}`;
}
