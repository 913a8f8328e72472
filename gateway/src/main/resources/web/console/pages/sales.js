import { createBadge, createLink, createNotice, getErrorMessage } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { formatCode, formatDateTime, formatMoney, formatNumber } from "../../lib/format.js";
import { isRetryable, sendRequest } from "../../lib/http.js";
import { readSales } from "../api.js";
import { TIME_ZONE } from "../inputs.js";
import { createHeader, renderConsolePage } from "../layout.js";
import { createStockBar, sumStock } from "../stock.js";
import { createTableCard, createTwoLineCell } from "../table.js";

/** @typedef {import("../types.js").Sale} Sale */

const STATE_ORDER = ["open", "paused", "scheduled", "ended", "settled"];

renderConsolePage(async () => {
  const sales = await readSales().catch((error) =>
    isRetryable(error) ? getErrorMessage(error) : Promise.reject(error),
  );
  if (typeof sales === "string") {
    return renderLiveSalesOnly(sales);
  }
  sales.sort((a, b) => STATE_ORDER.indexOf(a.state) - STATE_ORDER.indexOf(b.state));
  /** @type {import("../table.js").Column<Sale>[]} */
  const columns = [
    [
      "Sale",
      (sale) =>
        createTwoLineCell(
          createLink(sale.name, `/admin/sales/${sale.id}`),
          `${sale.id} · ${formatCode(sale.admission)}`,
        ),
      "text",
    ],
    ["State", (sale) => createBadge(sale.cancelled ? "cancelled" : sale.state)],
    [
      "Runs",
      (sale) => [
        h("p", "", formatDateTime(sale.startsAt)),
        h("p", "hint", `to ${formatDateTime(sale.endsAt)}`),
      ],
    ],
    ["Sold", renderSoldUnits],
    [
      "Revenue",
      (sale) =>
        formatMoney(
          sale.items.reduce((sum, item) => sum + item.sold * item.price, 0),
          sale.currency,
        ),
      "numeric",
    ],
  ];
  return [
    createHeader(
      "Sales",
      `Times are in ${TIME_ZONE}.`,
      createLink("New sale", "/admin/new-sale", "button primary"),
    ),
    createTableCard(columns, sales, [
      "No sales yet",
      "Add your products, then put some of them in a sale.",
      createLink("Go to products", "/admin/products", "button"),
    ]),
  ];
});

/** @param {Sale} sale */
function renderSoldUnits(sale) {
  const units = sumStock(sale.items);
  return [
    h(
      "p",
      "numeric",
      `${formatNumber(units.sold)} of ${formatNumber(units.sold + units.held + units.available)}`,
    ),
    createStockBar(units),
  ];
}

/**
 * Lists the sales in Redis. They keep selling while Postgres is down, so they must stay reachable.
 * @param {string} errorMessage
 */
async function renderLiveSalesOnly(errorMessage) {
  /** @type {import("../table.js").Column<Sale>[]} */
  const columns = [
    [
      "Sale",
      (sale) => createTwoLineCell(createLink(sale.name, `/admin/sales/${sale.id}`), sale.id),
      "text",
    ],
    ["State", (sale) => createBadge(sale.state)],
  ];
  const { items } = (await sendRequest("GET /api/sales?limit=1000")).data;
  return [
    createHeader("Sales", null),
    createNotice(
      "warning",
      `${errorMessage} These are the sales in the engine, which you can still watch and steer.`,
    ),
    createTableCard(columns, items, [
      "No sale is running",
      "Settled sales show when Postgres is back.",
    ]),
  ];
}
