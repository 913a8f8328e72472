import { h } from "../lib/dom.js";
import { createSelect } from "../lib/forms.js";
import { callApi, getJson } from "./api.js";

/** @typedef {import("./sale.js").Line} Line */

/** Above this limit, the quantity control is a number input. */
const MAX_SELECT_OPTIONS = 20;

/**
 * @param {string} saleId
 * @returns {Promise<Line[]>}
 */
export async function readCart(saleId) {
  return (await getJson(`/api/sales/${saleId}/cart`)).lines;
}

/**
 * A `quantity` of 0 removes the line.
 * @param {string} saleId
 * @param {string} sku
 * @param {number} quantity
 * @returns {Promise<Line[]>}
 */
export async function setCartQuantity(saleId, sku, quantity) {
  const path = `/api/sales/${saleId}/cart/${sku}`;
  return (await (quantity ? callApi(`PUT ${path}`, { quantity }) : callApi(`DELETE ${path}`)))
    .lines;
}

/**
 * @param {import("./sale.js").Item} item
 * @param {number} quantity
 */
export function createQuantityControl({ limitPerShopper: max }, quantity) {
  if (max > MAX_SELECT_OPTIONS) {
    return h("input", { type: "number", min: 1, max, value: quantity });
  }
  const choices = Array.from({ length: max }, (_, i) => [String(i + 1), String(i + 1)]);
  return createSelect("quantity", choices, String(quantity));
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
export function getQuantity(control) {
  return Math.max(1, Math.floor(Number(control.value)));
}
