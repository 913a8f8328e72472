import { createButton, createImage, createLink } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { formatMoney, formatNumber } from "../../lib/format.js";
import { createPageLoader } from "../api.js";
import { createHeader, createRowLabel, renderConsolePage } from "../layout.js";
import { editProduct } from "../product-form.js";
import { createLiveSearch } from "../search.js";
import { createPagedTable, createTwoLineCell } from "../table.js";

renderConsolePage(async () => {
  let defaultCurrency = "EUR";
  /** @param {string | null} sku */
  const openEditor = (sku) => editProduct(sku, defaultCurrency, () => results.refreshResults());
  /** @type {import("../table.js").Column<import("../types.js").Product>[]} */
  const columns = [
    [
      "Product",
      (product) =>
        h(
          "div",
          "with-image",
          createImage(product.imageUrl),
          h("div", "", createTwoLineCell(product.name, product.brand)),
        ),
      "text",
    ],
    ["SKU", (product) => h("code", "", product.sku)],
    ["List price", (product) => formatMoney(product.listPrice, product.currency), "numeric"],
    ["Stock", (product) => formatNumber(product.stock), "numeric"],
    [
      "Actions",
      (product) =>
        createButton(createRowLabel("Edit", product.name), () => openEditor(product.sku)),
      "row-actions",
    ],
  ];

  /**
   * @param {string} searchText
   * @returns {Promise<HTMLElement>}
   */
  function searchProducts(searchText) {
    /** @param {string | null} cursor */
    async function loadPage(cursor) {
      const page = await createPageLoader("/products", { q: searchText })(cursor);
      defaultCurrency = page.items[0]?.currency ?? defaultCurrency;
      return page;
    }
    return createPagedTable(
      columns,
      loadPage,
      searchText
        ? ["No product matches", "Try part of its name, SKU or brand."]
        : ["No products yet", "Create one, or import them from a spreadsheet."],
    );
  }

  const searchInput = h("input", {
    type: "search",
    class: "search",
    "aria-label": "Search products",
    placeholder: "Search by name, SKU or brand",
  });
  const results = await createLiveSearch(searchInput, searchProducts);
  return [
    createHeader(
      "Products",
      "Stock leaves out the units that are in a sale.",
      createLink("Import", "/admin/import", "button"),
      createButton("New product", () => openEditor(null), "primary"),
    ),
    searchInput,
    results.element,
  ];
});
