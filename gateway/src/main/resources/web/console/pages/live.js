import {
  createBadge,
  createDetailsList,
  createLink,
  createNotice,
  getErrorMessage,
} from "../../lib/components.js";
import { h, renderIfChanged, setText } from "../../lib/dom.js";
import {
  formatCode,
  formatDateTime,
  formatDuration,
  formatMoney,
  formatNumber,
} from "../../lib/format.js";
import { ignoreProblem, startPolling } from "../../lib/http.js";
import { pathSegments, setTitle } from "../../lib/page.js";
import { callApi, getJson } from "../api.js";
import { TIME_ZONE } from "../inputs.js";
import { createCard, renderConsolePage } from "../layout.js";
import { createReadinessCard } from "../readiness.js";
import { createSaleActions } from "../sale-actions.js";
import { createStockBar, STOCK_STATES, sumStock } from "../stock.js";
import { createTable, createTwoLineCell } from "../table.js";
import { createTrafficView, WINDOW_SECONDS } from "../traffic.js";

/** @typedef {import("../types.js").Sale} Sale */

const MAX_ROWS = 200;
const PAYMENT_LABELS = { none: "None", webhook: "Your checkout", test: "Rehearsal" };

renderConsolePage(async () => {
  /** @type {Sale} */
  const sale = await getJson(`/sales/${pathSegments[2]}`);
  setTitle(sale.name);
  const [title, timingElement, primaryActions, secondaryActions] = [
    h("div", "actions"),
    h("p", "muted numeric"),
    h("div", "actions"),
    h("div", "actions"),
  ];
  const [alertElement, stock, items, details] = [
    h("div", { role: "alert" }),
    h("section", "card stack"),
    h("div", "card table-card"),
    h("div"),
  ];
  const trafficView = createTrafficView();
  let changeCount = 0;
  let loadedVersion = "";

  function renderSale() {
    const createActions = () =>
      createSaleActions(sale, (changed) => {
        changeCount++;
        Object.assign(sale, changed);
        renderSale();
      });
    const state = [sale.state, sale.cancelled];
    renderIfChanged(title, [sale.name, state], () => [
      h("h1", "", sale.name),
      createBadge(sale.cancelled ? "cancelled" : sale.state),
    ]);
    renderIfChanged(primaryActions, state, () => createActions().primary);
    renderIfChanged(secondaryActions, state, () => createActions().secondary);
    renderIfChanged(details, { ...sale, items: null }, () => renderDetails(sale));
    renderIfChanged(stock, sale.items, () => renderStock(sale));
    renderIfChanged(items, sale.items, () => renderItems(sale));
  }

  async function refreshSale() {
    const previousChangeCount = changeCount;
    /** @type {import("../types.js").LiveStatus} */
    const live = await callApi(`GET /sales/${sale.id}/live?seconds=${WINDOW_SECONDS}`, {
      timeoutSeconds: 10,
    });
    trafficView.updateView(live);
    const version = `${live.revision} ${live.state}`;
    const reloadedSale =
      loadedVersion === version
        ? undefined
        : await callApi(`GET /sales/${sale.id}`, { timeoutSeconds: 3 }).catch(ignoreProblem);
    // Discard a response that was requested before the operator's latest change.
    if (changeCount === previousChangeCount) {
      loadedVersion = reloadedSale ? version : loadedVersion;
      Object.assign(sale, { state: live.state }, reloadedSale);
      const units = new Map(live.items.map((item) => [item.sku, item]));
      sale.items.forEach((item) => Object.assign(item, units.get(item.sku)));
      setText(timingElement, formatTiming(sale, Date.parse(live.now)));
      renderSale();
    }
  }

  const refreshOrShowError = () =>
    refreshSale().then(
      () => renderIfChanged(alertElement, null, () => null),
      (error) =>
        ignoreProblem(error) ??
        renderIfChanged(alertElement, getErrorMessage(error), () =>
          createNotice("error", `These figures are not up to date. ${getErrorMessage(error)}`),
        ),
    );
  renderSale();
  await refreshOrShowError();
  startPolling(1, async () => document.hidden || refreshOrShowError());
  const salePath = `/admin/sales/${sale.id}`;
  const links = [
    createLink("Orders", `/admin/orders?sale=${sale.id}`),
    createLink("Audit and history", `${salePath}/audit`),
    h("a", { href: `/api${salePath}/orders.csv?for=excel`, download: true }, "Export orders"),
    createLink("See it in the shop", `/sales/${sale.id}`),
  ];
  return [
    h("div", "space-between page-head", h("div", "", title, timingElement), primaryActions),
    h("nav", { class: "tabs", "aria-label": "This sale" }, links),
    alertElement,
    createReadinessCard(sale),
    stock,
    ...trafficView.elements,
    items,
    createCard("Terms", details, secondaryActions),
  ];
});

/**
 * @param {Sale} sale
 * @param {number} now
 */
function formatTiming(sale, now) {
  if (sale.state === "scheduled") {
    return `Opens in ${formatDuration(Date.parse(sale.startsAt) - now)}`;
  }
  if (sale.state === "ended") {
    return "It settles by itself once its holds have run out.";
  }
  return sale.state === "settled"
    ? "Its figures are final, and unsold units are back with their products."
    : `Ends in ${formatDuration(Date.parse(sale.endsAt) - now)}`;
}

/** @param {Sale} sale */
function renderStock(sale) {
  const units = sumStock(sale.items);
  const revenue = sale.items.reduce((sum, item) => sum + item.sold * item.price, 0);
  const createMetric = (/** @type {string} */ name, /** @type {string} */ value, className = "") =>
    h("div", "", h("dt", className, name), h("dd", "numeric", value));
  return [
    h("h2", "visually-hidden", "Stock"),
    h(
      "dl",
      "stock-summary",
      STOCK_STATES.map((state) =>
        createMetric(formatCode(state), formatNumber(units[state]), `legend-item ${state}`),
      ),
      createMetric("Revenue", formatMoney(revenue, sale.currency)),
    ),
    createStockBar(units),
  ];
}

/** @param {Sale} sale */
function renderItems(sale) {
  /** @type {import("../table.js").Column<import("../types.js").Item>[]} */
  const columns = [
    [
      "Product",
      (item) =>
        createTwoLineCell(
          item.name,
          `${item.sku} · ${formatMoney(item.price, sale.currency)} · limit ${formatNumber(item.limitPerShopper)}`,
        ),
      "text",
    ],
    ["Stock", createStockBar],
    ["Sold", (item) => formatNumber(item.sold), "numeric"],
    ["Held", (item) => formatNumber(item.held), "numeric"],
    ["Available", (item) => formatNumber(item.available), "numeric"],
    [sale.raffle ? "Entries" : "Waitlist", (item) => formatNumber(item.waiting), "numeric"],
  ];
  const isTruncated = sale.items.length > MAX_ROWS;
  const visibleItems = isTruncated
    ? [...sale.items].sort((a, b) => a.available - b.available).slice(0, MAX_ROWS)
    : sale.items;
  return [
    createTable(columns, visibleItems),
    isTruncated &&
      h(
        "p",
        "list-footer muted",
        `The ${MAX_ROWS} with the fewest units left. The audit lists all.`,
      ),
  ];
}

/** @param {Sale} sale */
function renderDetails(sale) {
  return createDetailsList([
    ["Runs", `${formatDateTime(sale.startsAt)} to ${formatDateTime(sale.endsAt)} (${TIME_ZONE})`],
    [
      "Admission",
      sale.queue
        ? `Waiting room, ${formatNumber(sale.queue.perSecond)} a second`
        : formatCode(sale.admission),
    ],
    ["Draw", sale.raffle && formatDateTime(sale.raffle.drawAt)],
    ["Open to", formatCode(sale.audience)],
    ["Payment", PAYMENT_LABELS[sale.payment]],
    [
      "Hold",
      sale.payment !== "none" &&
        `${formatNumber(sale.holdSeconds)} s, and ${formatNumber(sale.graceSeconds)} s of grace`,
    ],
    ["Ships", sale.ships ? "Yes" : "No"],
  ]);
}
