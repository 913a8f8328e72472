import { h } from "../../lib/dom.js";
import { formatDateTime } from "../../lib/format.js";
import { addLabel, createSelect } from "../../lib/forms.js";
import { readSales } from "../api.js";
import { createCard, createHeader, createRowLabel, renderConsolePage } from "../layout.js";
import { createTableCard, createTwoLineCell } from "../table.js";

/** @typedef {import("../types.js").Sale} Sale */

renderConsolePage(async () => {
  const sales = await readSales();
  /** @type {import("../table.js").Column<Sale>[]} */
  const columns = [
    ["Orders of", (sale) => createTwoLineCell(sale.name, formatDateTime(sale.startsAt)), "text"],
    [
      "Actions",
      (sale) =>
        h(
          "div",
          "actions",
          createDownloadLink(sale, "For Excel", "?for=excel"),
          createDownloadLink(sale, "Plain CSV"),
        ),
      "row-actions",
    ],
  ];
  return [
    createHeader(
      "Exports",
      "The file for Excel keeps the leading zeros of postcodes and phone numbers. Each download is logged.",
    ),
    sales.length > 0 && createAudienceForm(sales),
    createTableCard(columns, sales, [
      "Nothing to export",
      "Each sale's orders can be downloaded here.",
    ]),
  ];
});

/**
 * @param {Sale} sale
 * @param {string} label
 */
function createDownloadLink(sale, label, query = "") {
  const href = `/api/admin/sales/${sale.id}/orders.csv${query}`;
  return h("a", { class: "button", href, download: true }, createRowLabel(label, sale.name));
}

/** @param {Sale[]} sales */
function createAudienceForm(sales) {
  const sets = sales.flatMap((sale) => [
    [`bought-in:${sale.id}`, `bought in ${sale.name}`],
    [`liked-in:${sale.id}`, `liked something in ${sale.name}`],
  ]);
  const form = h(
    "form",
    { class: "filters equal-columns", action: "/api/admin/audience.csv" },
    addLabel("Shoppers who", createSelect("all", sets)),
    addLabel("And who", createSelect("all", [["", "(anything)"], ...sets])),
    addLabel("But not those who", createSelect("none", [["", "(nobody)"], ...sets])),
    h("button", "button", "Download audience"),
  );
  form.addEventListener("formdata", ({ formData }) => {
    const nonEmptyEntries = [...formData].filter(([, value]) => value);
    ["all", "none"].forEach((name) => formData.delete(name));
    nonEmptyEntries.forEach(([name, value]) => formData.append(name, value));
  });
  return createCard("An audience", form);
}
