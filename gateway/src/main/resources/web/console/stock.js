import { h } from "../lib/dom.js";

/** @typedef {{sold: number, held: number, available: number}} StockCounts */

export const STOCK_STATES = /** @type {const} */ (["sold", "held", "available"]);

/**
 * @param {StockCounts[]} items
 * @returns {StockCounts}
 */
export function sumStock(items) {
  const [sold, held, available] = STOCK_STATES.map((state) =>
    items.reduce((sum, item) => sum + item[state], 0),
  );
  return { sold, held, available };
}

/**
 * Creates a stacked bar. It has no text alternative, because the counts are always adjacent.
 * @param {StockCounts} units
 */
export function createStockBar(units) {
  const total = units.sold + units.held + units.available;
  const segments = STOCK_STATES.filter((state) => units[state] > 0).map((state) => {
    const element = h("i", state);
    element.style.width = `${(100 * units[state]) / total}%`;
    return element;
  });
  return h("div", "stock-bar", segments);
}
