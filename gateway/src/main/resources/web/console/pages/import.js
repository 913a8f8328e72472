import { createButton, createLink, createNotice, getErrorMessage } from "../../lib/components.js";
import { h, replaceContent } from "../../lib/dom.js";
import { formatCount, formatMoney, formatNumber } from "../../lib/format.js";
import { addLabel } from "../../lib/forms.js";
import { hasErrorCode } from "../../lib/http.js";
import { callApi } from "../api.js";
import { createCard, createHeader, renderConsolePage } from "../layout.js";
import { createTable } from "../table.js";

/**
 * @typedef {{sku: string, name: string, listPrice: number, currency: string, stock?: number}}
 *   SampleProduct
 */
/**
 * @typedef {{created: number, updated: number, ignoredColumns?: string[], sample?: SampleProduct[]}}
 *   ImportResult
 */

const MAX_FILE_BYTES = 64 << 20;

/** @type {import("../table.js").Column<SampleProduct>[]} */
const COLUMNS = [
  ["Name", (product) => h("p", "name", product.name), "text"],
  ["SKU", (product) => h("code", "", product.sku)],
  ["List price", (product) => formatMoney(product.listPrice, product.currency), "numeric"],
  [
    "Stock",
    (product) => (product.stock === undefined ? "as it is" : formatNumber(product.stock)),
    "numeric",
  ],
];

renderConsolePage(async () => {
  const result = h("div", { class: "stack", "aria-live": "polite" });
  const input = h("input", {
    type: "file",
    accept: ".csv,.tsv,.txt,text/csv",
    onchange: previewImport,
  });
  // Cleared so that selecting the same file again, after a correction, fires a change event.
  input.addEventListener("click", () => (input.value = ""));

  async function previewImport() {
    const body = input.files?.[0];
    if (!body || body.size > MAX_FILE_BYTES) {
      replaceContent(
        result,
        body && createNotice("error", "A file may be up to 64 MB; split it in two."),
      );
      return;
    }
    replaceContent(result, h("p", "card actions", h("span", "spinner"), `Reading ${body.name}…`));
    const content = await callApi("POST /products/import?dryRun=true", {
      body,
      timeoutSeconds: 130,
    }).then((dryRunResult) => renderPreview(body, dryRunResult), renderErrors);
    if (input.files?.[0] === body) {
      replaceContent(result, content);
    }
  }

  /**
   * @param {File} body
   * @param {ImportResult} result
   */
  function renderPreview(body, { created, updated, ignoredColumns, sample = [] }) {
    async function applyImport() {
      /** @param {ImportResult} importResult */
      const renderSuccess = (importResult) =>
        createNotice(
          "success",
          `Imported: ${formatNumber(importResult.created)} new and ${formatNumber(importResult.updated)} updated. `,
          createLink("See the products", "/admin/products"),
        );
      replaceContent(
        result,
        await callApi("POST /products/import", { body, timeoutSeconds: 130 }).then(
          renderSuccess,
          renderErrors,
        ),
      );
    }
    return createCard(
      "Preview",
      h(
        "p",
        "",
        `${formatNumber(created)} new and ${formatNumber(updated)} updated. Nothing has changed yet.`,
      ),
      ignoredColumns &&
        createNotice("warning", `These columns will be ignored: ${ignoredColumns.join(", ")}.`),
      createTable(COLUMNS, sample),
      sample.length < created + updated && h("p", "hint", `The first ${sample.length}, by SKU.`),
      h(
        "div",
        "actions",
        createButton(`Import ${formatCount(created + updated, "product")}`, applyImport, "primary"),
      ),
    );
  }

  const hint =
    "It needs the columns sku, name, list_price and currency, and may have stock, description, brand and image_url. In Excel, save as CSV UTF-8.";
  return [
    createHeader(
      "Import products",
      "A file goes in whole or not at all, and you see a preview first.",
    ),
    h("div", "card", addLabel("CSV file", input, hint)),
    result,
  ];
});

/** @param {unknown} error */
function renderErrors(error) {
  if (!hasErrorCode(error, "invalid")) {
    return createNotice("error", getErrorMessage(error));
  }
  const rows = getErrorMessage(error)
    .split("\n")
    .map((message) => h("li", "error", message));
  return createCard(
    "Mend these, and choose the file again",
    h("ul", "checks single", rows),
    h("p", "hint", "Nothing has changed. Up to 20 faults are shown at a time."),
  );
}
