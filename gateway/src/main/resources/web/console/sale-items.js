import { createButton, createLink } from "../lib/components.js";
import { h, replaceContent } from "../lib/dom.js";
import { formatMoney, formatNumber } from "../lib/format.js";
import { addLabel, createField } from "../lib/forms.js";
import { ProblemError, toQueryString } from "../lib/http.js";
import { getJson } from "./api.js";
import { formatPriceInput, parsePrice } from "./inputs.js";
import { createRowLabel } from "./layout.js";
import { createLiveSearch } from "./search.js";
import { createTwoLineCell } from "./table.js";

/** @typedef {import("./types.js").Product} Product */

/**
 * Creates the section of the sale form that edits its items.
 * @param {import("./types.js").Sale | undefined} sale
 * @param {HTMLSelectElement} currencySelect the sale's currency, which its first product sets
 */
export async function createSaleItemsEditor(sale, currencySelect) {
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();
  const list = h("ul", "sale-items");

  /**
   * @param {{sku: string, name: string, price: number, stock: number, limitPerShopper: number}}
   *   item
   * @param {string} currency
   */
  function addRow(item, currency) {
    const removeRow = () => {
      rows.delete(item.sku);
      searchInput.focus();
      row.remove();
      renumberInputs();
      return results.refreshResults();
    };
    const priceField = createField("Price", "price", { inputmode: "decimal" });
    // Default to the item's price only if the currencies match. A typed value is not overwritten.
    const setDefaultPrice = () =>
      priceField
        .querySelector("input")
        ?.setAttribute(
          "value",
          currencySelect.value === currency ? formatPriceInput(item.price, currency) : "",
        );
    setDefaultPrice();
    currencySelect.addEventListener("change", setDefaultPrice);
    const row = h(
      "li",
      "",
      h(
        "fieldset",
        { "aria-label": item.name },
        h("div", "", createTwoLineCell(item.name, item.sku)),
        priceField,
        createField("Units", "stock", { type: "number", min: 1, value: item.stock }),
        createField("Limit each", "limitPerShopper", {
          type: "number",
          min: 1,
          value: item.limitPerShopper,
        }),
        createButton(createRowLabel("Remove", item.name), removeRow, "link-style"),
      ),
    );
    rows.set(item.sku, row);
    list.append(row);
    return row;
  }

  /** Gives each input the API's field name, such as `items[0].price`. */
  function renumberInputs() {
    [...rows.values()].forEach((row, i) =>
      row
        .querySelectorAll("input")
        .forEach((input) => (input.name = `items[${i}].${input.name.split(".").pop()}`)),
    );
  }

  /** @param {Product} product */
  function addProduct(product) {
    if (rows.has(product.sku)) {
      return undefined;
    }
    if (rows.size === 0) {
      currencySelect.value = product.currency;
    }
    addRow({ ...product, price: product.listPrice, limitPerShopper: 1 }, product.currency)
      .querySelector("input")
      ?.focus();
    renumberInputs();
    replaceContent(results.element);
    return results.refreshResults();
  }

  /** @param {string} searchText */
  async function searchProducts(searchText) {
    /** @type {Product[]} */
    const products = (
      await getJson(
        `/products${toQueryString({ q: searchText, limit: Math.min(1000, rows.size + 5) })}`,
      )
    ).items;
    const candidates = products.filter((product) => !rows.has(product.sku)).slice(0, 5);
    if (candidates.length === 0) {
      return h(
        "p",
        "muted",
        searchText
          ? "No other product matches."
          : ["No products to add. ", createLink("Create or import some", "/admin/products"), "."],
      );
    }
    const createResultRow = (/** @type {Product} */ product) =>
      h(
        "li",
        "space-between",
        h(
          "div",
          "",
          createTwoLineCell(
            product.name,
            `${product.sku} · ${formatMoney(product.listPrice, product.currency)} · ${formatNumber(product.stock)} in stock`,
          ),
        ),
        createButton(createRowLabel("Add", product.name), () => addProduct(product)),
      );
    return h("ul", "search-results", candidates.map(createResultRow));
  }

  sale?.items.forEach((item) => addRow(item, sale.currency));
  renumberInputs();
  const searchInput = h("input", {
    type: "search",
    name: "items",
    placeholder: "Name, SKU or brand",
  });
  const results = await createLiveSearch(searchInput, searchProducts);
  return {
    elements: [list, addLabel("Find a product", searchInput), results.element],
    /** @param {Record<string, string>} values */
    parseItems(values) {
      if (rows.size === 0) {
        throw ProblemError.ofInvalidField("items", "and add it to the sale");
      }
      return [...rows.keys()].map((sku, i) => ({
        sku,
        price: parsePrice(values, `items[${i}].price`),
        stock: Number(values[`items[${i}].stock`]),
        limitPerShopper: Number(values[`items[${i}].limitPerShopper`]),
      }));
    },
  };
}
