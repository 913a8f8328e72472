import {
  createButton,
  createEmptyState,
  createLink,
  getErrorMessage,
  showToast,
} from "../../lib/components.js";
import { h, replaceContent, setText } from "../../lib/dom.js";
import { formatMoney } from "../../lib/format.js";
import { renderPage, setTitle } from "../../lib/page.js";
import { createQuantityControl, getQuantity, readCart, setCartQuantity } from "../cart.js";
import { createCheckout } from "../checkout.js";
import { findItem } from "../sale.js";
import {
  createItemRow,
  createPrice,
  createSaleStatus,
  createSignInPrompt,
  createStockStatus,
  getItemUrl,
} from "../sale-components.js";
import { initSalePage } from "../sale-page.js";

renderPage(async () => {
  const { sale, me: account } = await initSalePage();
  setTitle("Cart");
  if (!account) {
    return createSignInPrompt(
      "Your cart",
      "Sign in to fill a cart before the start, and order it with one press.",
    );
  }
  let lines = await readCart(sale.id);
  let changeCount = 0;
  const list = h("div");
  const total = h("b", "numeric");
  const summary = h(
    "div",
    "card stack",
    h("p", "space-between total", "Total", total),
    await createCheckout(sale, account, () => lines, true),
    h("p", "hint", "A cart reserves nothing. An order gets all of it or none."),
  );

  /**
   * @param {string} sku
   * @param {number} quantity
   */
  async function changeQuantity(sku, quantity) {
    const previousLines = lines;
    const changeNumber = ++changeCount;
    // Buy orders `lines`, so update them immediately: they must always match the controls.
    lines = lines.map((line) => (line.sku === sku && quantity ? { sku, quantity } : line));
    updateTotal();
    try {
      const stored = await setCartQuantity(sale.id, sku, quantity);
      if (changeNumber === changeCount && JSON.stringify(stored) !== JSON.stringify(lines)) {
        lines = stored;
        renderList();
      }
    } catch (error) {
      lines = previousLines;
      renderList();
      throw error;
    }
  }

  function updateTotal() {
    const amounts = lines.map(({ sku, quantity }) => quantity * (findItem(sale, sku)?.price ?? 0));
    setText(
      total,
      formatMoney(
        amounts.reduce((a, b) => a + b, 0),
        sale.currency,
      ),
    );
  }

  /** @param {import("../sale.js").Line} line */
  function createLineRow({ sku, quantity }) {
    const item = findItem(sale, sku);
    const removeButton = createButton(
      ["Remove", h("span", "visually-hidden", ` ${item?.name ?? sku}`)],
      () => changeQuantity(sku, 0),
      "link-style",
    );
    if (!item) {
      return createItemRow(item, sku, h("p", "hint", "No longer in this sale"), removeButton);
    }
    const control = createQuantityControl(item, quantity);
    control.setAttribute("aria-label", `Quantity of ${item.name}`);
    control.addEventListener("change", () =>
      changeQuantity(sku, getQuantity(control)).catch((error) => showToast(getErrorMessage(error))),
    );
    return createItemRow(
      item,
      createLink(item.name, getItemUrl(sale.id, sku)),
      [createPrice(sale, item), createStockStatus(sale, item)],
      h("div", "line-controls", control, removeButton),
    );
  }

  function renderList() {
    const emptyState = createEmptyState(
      "Your cart is empty",
      "Add what you want now, and order it with one press.",
      createLink("Browse the sale", `/sales/${sale.id}`, "button"),
    );
    replaceContent(list, lines.length ? h("ul", "rows", lines.map(createLineRow)) : emptyState);
    summary.hidden = lines.length === 0;
    updateTotal();
  }

  renderList();
  return [
    h(
      "div",
      "heading",
      createLink(sale.name, `/sales/${sale.id}`, "back-link"),
      h("h1", "", "Your cart"),
      createSaleStatus(sale),
    ),
    h("div", "two-columns", list, summary),
  ];
});
