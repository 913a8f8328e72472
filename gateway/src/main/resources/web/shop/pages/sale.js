import { createLink } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { formatDateTime } from "../../lib/format.js";
import { ignoreProblem } from "../../lib/http.js";
import { renderPage } from "../../lib/page.js";
import { createPagedList } from "../../lib/paged-list.js";
import { readCart } from "../cart.js";
import { createRafflePanel } from "../raffle.js";
import { createItemTile, createSaleStatus } from "../sale-components.js";
import { initSalePage } from "../sale-page.js";
import { createWaitingRoomPanel } from "../waiting-room.js";

const PAGE_SIZE = 48;

renderPage(async () => {
  const { sale, me: account } = await initSalePage();
  const [admissionPanel, cart] = await Promise.all([
    sale.admission === "open"
      ? null
      : (sale.admission === "queue" ? createWaitingRoomPanel : createRafflePanel)(sale, account),
    account && readCart(sale.id).catch(ignoreProblem),
  ]);
  const tiles = await createPagedList(
    async (cursor) => {
      const startIndex = Number(cursor);
      const items = sale.items
        .slice(startIndex, startIndex + PAGE_SIZE)
        .map((item) => createItemTile(sale, item));
      return {
        items,
        next: startIndex + PAGE_SIZE < sale.items.length ? String(startIndex + PAGE_SIZE) : null,
      };
    },
    (items) => h("ul", "tiles", items),
  );
  const units = (cart ?? []).reduce((sum, line) => sum + line.quantity, 0);
  return [
    h(
      "div",
      "heading",
      h(
        "div",
        "space-between",
        createSaleStatus(sale),
        createLink(units ? `Cart (${units})` : "Cart", `/sales/${sale.id}/cart`, "button"),
      ),
      h("h1", "", sale.name),
      h("p", "muted", `${formatDateTime(sale.startsAt)} – ${formatDateTime(sale.endsAt)}`),
    ),
    admissionPanel?.element,
    h("section", "", h("h2", "visually-hidden", "Products"), tiles),
  ];
});
