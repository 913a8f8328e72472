import { createEmptyState } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { createPagedList } from "../lib/paged-list.js";

/**
 * A column's title, cell renderer and CSS class. "numeric" and "row-actions" align right.
 * @template T
 * @typedef {[string, (row: T) => import("../lib/dom.js").Child, ("numeric" | "row-actions" | "text")?]} Column
 */

/**
 * Creates a table. On a small screen, each row becomes a block whose cells show their titles.
 * @template T
 * @param {Column<T>[]} columns
 * @param {T[]} rows
 */
export function createTable(columns, rows) {
  const titles = columns.map(([title, , className]) =>
    h(
      "th",
      { scope: "col", class: className },
      className === "row-actions" ? h("span", "visually-hidden", title) : title,
    ),
  );
  const createCells = (/** @type {T} */ row) =>
    columns.map(([title, renderCell, className]) =>
      h("td", { class: className, "data-title": title }, h("div", "", renderCell(row))),
    );
  return h(
    "table",
    "",
    h("thead", "", h("tr", "", titles)),
    h(
      "tbody",
      "",
      rows.map((row) => h("tr", "", createCells(row))),
    ),
  );
}

/**
 * Creates a card with a table of `rows`, or with `emptyState` if there are none.
 * @template T
 * @param {Column<T>[]} columns
 * @param {T[]} rows
 * @param {Parameters<typeof createEmptyState>} emptyState
 */
export function createTableCard(columns, rows, emptyState) {
  return h(
    "div",
    "card table-card",
    rows.length ? createTable(columns, rows) : createEmptyState(...emptyState),
  );
}

/**
 * @template T
 * @param {Column<T>[]} columns
 * @param {(cursor: string | null) => Promise<import("../lib/types.js").Page<T>>} loadPage
 * @param {Parameters<typeof createEmptyState>} emptyState
 */
export function createPagedTable(columns, loadPage, emptyState) {
  return createPagedList(loadPage, (rows) => createTableCard(columns, rows, emptyState));
}

/**
 * @param {import("../lib/dom.js").Child} primary
 * @param {import("../lib/dom.js").Child} secondary
 */
export function createTwoLineCell(primary, secondary) {
  return [h("p", "name", primary), secondary && h("p", "hint", secondary)].flat();
}
