import { createEmptyState, createImage, createLink } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { formatCount, formatDateTime, formatNumber } from "../../lib/format.js";
import { ignoreProblem } from "../../lib/http.js";
import { renderPage } from "../../lib/page.js";
import { getJson } from "../api.js";
import { syncClock } from "../clock.js";
import { findItem, getSaleState, isSoldOut, readSales, watchSale } from "../sale.js";
import { createItemRow, createItemTile, createSaleStatus, getItemUrl } from "../sale-components.js";

/** @typedef {import("../sale.js").Sale} Sale */

const ADMISSION_LABELS = {
  open: "First come, first served",
  queue: "With a waiting room",
  raffle: "Sold by raffle",
};

renderPage(async () => {
  const [allSales, ranking] = await Promise.all([
    readSales(),
    getJson("/api/best-sellers?period=week").catch(ignoreProblem),
    syncClock(),
  ]);
  const sales = allSales
    .filter((sale) => getSaleState(sale) !== "ended")
    .sort(
      (a, b) => getSortRank(a) - getSortRank(b) || Date.parse(a.startsAt) - Date.parse(b.startsAt),
    );
  if (sales.length === 0) {
    return createEmptyState(
      h("h1", "", "No sale right now"),
      "The next one will show here as soon as it is announced.",
    );
  }
  const [featuredSale, ...otherSales] = sales;
  watchSale(featuredSale);
  return [
    createHero(featuredSale),
    h(
      "section",
      "",
      h("h2", "", "In this sale"),
      h(
        "ul",
        "tiles",
        featuredSale.items.slice(0, 8).map((item) => createItemTile(featuredSale, item)),
      ),
    ),
    otherSales.length > 0 &&
      h(
        "section",
        "",
        h("h2", "", "More sales"),
        h("ul", "sale-cards", otherSales.map(createSaleCard)),
      ),
    ranking?.items.length > 0 && createBestSellers(ranking.items, sales),
  ];
});

/**
 * Sorts open sales first, then scheduled ones, then those that are sold out.
 * @param {Sale} sale
 */
function getSortRank(sale) {
  return isSoldOut(sale) ? 2 : Number(getSaleState(sale) === "scheduled");
}

/** @param {Sale} sale */
function formatSummary(sale) {
  const start = getSaleState(sale) === "scheduled" ? ` · ${formatDateTime(sale.startsAt)}` : "";
  return `${formatCount(sale.items.length, "product")} · ${ADMISSION_LABELS[sale.admission]}${start}`;
}

/** @param {Sale} sale */
function createHero(sale) {
  const saleLink = createLink(
    getSaleState(sale) === "scheduled" ? "See what is coming" : "Shop the sale",
    `/sales/${sale.id}`,
    "button primary",
  );
  const itemsWithImage = sale.items.filter((item) => item.imageUrl).slice(0, 3);
  return h(
    "section",
    "hero",
    h(
      "div",
      "",
      createSaleStatus(sale),
      h("h1", "", sale.name),
      h("p", "", formatSummary(sale)),
      saleLink,
    ),
    itemsWithImage.length > 0 &&
      h(
        "div",
        "hero-images",
        itemsWithImage.map((item) => createImage(item.imageUrl)),
      ),
  );
}

/** @param {Sale} sale */
function createSaleCard(sale) {
  const text = h(
    "div",
    "",
    createSaleStatus(sale),
    h("h3", "", createLink(sale.name, `/sales/${sale.id}`)),
    h("p", "hint", formatSummary(sale)),
  );
  return h("li", "sale-card", createImage(sale.items[0].imageUrl), text);
}

/**
 * @param {{sku: string, name: string, sale: string, units: number}[]} items
 * @param {Sale[]} sales
 */
function createBestSellers(items, sales) {
  const rows = items.slice(0, 6).map((bestSeller) => {
    const sale = sales.find(({ id }) => id === bestSeller.sale);
    return createItemRow(
      sale && findItem(sale, bestSeller.sku),
      createLink(bestSeller.name, getItemUrl(bestSeller.sale, bestSeller.sku)),
      h("p", "hint", `${formatNumber(bestSeller.units)} sold`),
    );
  });
  return h("section", "", h("h2", "", "Best sellers this week"), h("ol", "ranking", rows));
}
