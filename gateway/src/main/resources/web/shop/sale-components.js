import { createBadge, createEmptyState, createImage, createLink } from "../lib/components.js";
import { h, renderIfChanged } from "../lib/dom.js";
import { formatMoney, formatNumber } from "../lib/format.js";
import { getSignInUrl } from "./api.js";
import { addTickListener, createCountdown } from "./clock.js";
import { getSaleState, isSoldOut } from "./sale.js";

/** @typedef {import("./sale.js").Sale} Sale */
/** @typedef {import("./sale.js").Item} Item */

const LOW_STOCK_THRESHOLD = 10;

/**
 * Creates a sale's state badge, with a countdown to its start or end.
 * @param {Sale} sale
 */
export function createSaleStatus(sale) {
  const element = h("p", "status");
  addTickListener(() => {
    const state = getSaleState(sale);
    const showSoldOut = state === "open" && isSoldOut(sale);
    renderIfChanged(element, [state, showSoldOut, sale.startsAt, sale.endsAt], () => {
      if (state === "ended" || showSoldOut) {
        return createBadge(showSoldOut ? "sold-out" : sale.cancelled ? "cancelled" : "ended");
      }
      return state === "scheduled"
        ? [
            createBadge(state, "Coming up"),
            h("span", "", "Opens in ", createCountdown(sale.startsAt)),
          ]
        : [createBadge(state), h("span", "", "Ends in ", createCountdown(sale.endsAt))];
    });
  });
  return element;
}

/**
 * @param {Sale} sale
 * @param {Item} item
 */
export function createPrice(sale, { price: salePrice, listPrice = 0 }) {
  const listPriceElement =
    listPrice > salePrice &&
    h("s", "", h("span", "visually-hidden", "was "), formatMoney(listPrice, sale.currency));
  return h("p", "price", h("b", "", formatMoney(salePrice, sale.currency)), listPriceElement);
}

/**
 * @param {Sale} sale
 * @param {Item} item
 */
export function createStockStatus(sale, item) {
  const element = h("p", "stock");
  addTickListener(() => {
    const state = getSaleState(sale);
    renderIfChanged(element, [state, item.available, item.held > 0], () => {
      if (state === "ended") {
        return h("span", "", "No longer on sale");
      }
      if (item.available === 0) {
        return item.held > 0
          ? h("span", "warning", "All reserved, for now")
          : h("span", "", "Sold out");
      }
      const units = formatNumber(item.available);
      if (state === "scheduled") {
        return h("span", "info", `${units} to be sold`);
      }
      return item.available <= LOW_STOCK_THRESHOLD
        ? h("span", "warning", `Only ${units} left`)
        : h("span", "success", `${units} left`);
    });
  });
  return element;
}

/**
 * @param {Sale} sale
 * @param {Item} item
 */
export function createItemTile(sale, item) {
  const discountPercent = item.listPrice
    ? Math.floor((100 * (item.listPrice - item.price)) / item.listPrice)
    : 0;
  return h(
    "li",
    "tile",
    createImage(item.imageUrl),
    discountPercent > 0 && h("span", "discount", `−${discountPercent}%`),
    item.brand && h("p", "product-brand", item.brand),
    h("h3", "", createLink(item.name, getItemUrl(sale.id, item.sku))),
    createPrice(sale, item),
    createStockStatus(sale, item),
  );
}

/**
 * @param {string} saleId
 * @param {string} sku
 */
export function getItemUrl(saleId, sku) {
  return `/sales/${saleId}/items/${sku}`;
}

/**
 * Creates a row of a cart or an order.
 * @param {Item | undefined} item
 * @param {import("../lib/dom.js").Child} title
 * @param {import("../lib/dom.js").Child} details
 * @param {import("../lib/dom.js").Child} [actions]
 */
export function createItemRow(item, title, details, actions) {
  return h(
    "li",
    "row",
    createImage(item?.imageUrl),
    h("div", "", h("p", "name", title), details),
    actions,
  );
}

/**
 * @param {string} title
 * @param {string} reason
 */
export function createSignInPrompt(title, reason) {
  return createEmptyState(
    h("h1", "", title),
    reason,
    createLink("Sign in", getSignInUrl(), "button primary"),
  );
}

/**
 * @param {string} title
 * @param {...import("../lib/dom.js").Child} content
 */
export function createPanel(title, ...content) {
  return h("div", "panel", h("h2", "", title), ...content);
}
