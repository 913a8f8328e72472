import {
  createButton,
  createDetailsList,
  createImage,
  createLink,
  createNotice,
} from "../../lib/components.js";
import { h, replaceContent, setText } from "../../lib/dom.js";
import { formatCount, formatDateTime, formatNumber } from "../../lib/format.js";
import { addLabel } from "../../lib/forms.js";
import { ignoreProblem } from "../../lib/http.js";
import { createNotFoundView, pathSegments, renderPage, setTitle } from "../../lib/page.js";
import { getJson, getSignInUrl } from "../api.js";
import { createQuantityControl, getQuantity, setCartQuantity } from "../cart.js";
import { createCheckout } from "../checkout.js";
import { createToggleButton, getFollowPath } from "../favourites.js";
import { findItem, getSaleState } from "../sale.js";
import { createPrice, createSaleStatus, createStockStatus } from "../sale-components.js";
import { initSalePage } from "../sale-page.js";

/** @typedef {import("../sale.js").Sale} Sale */
/** @typedef {import("../sale.js").Item} Item */

const AUDIENCE_LABELS = {
  anyone: "",
  confirmed: "Shoppers with a confirmed e-mail address",
  own: "Members of the shop",
};

renderPage(async () => {
  const { sale, me: account } = await initSalePage(pathSegments[3]);
  const item = findItem(sale, pathSegments[3]);
  if (!item) {
    return createNotFoundView();
  }
  setTitle(item.name);
  const quantityControl = createQuantityControl(item, 1);
  const isOnSale = getSaleState(sale) !== "ended";
  const favouriteButtons = h("div", "actions");
  createFavouriteButtons(sale, item, account !== null).then(
    (buttons) => replaceContent(favouriteButtons, buttons),
    ignoreProblem,
  );
  const details = h(
    "div",
    "stack",
    h(
      "div",
      "heading",
      createSaleStatus(sale),
      item.brand && h("p", "product-brand", item.brand),
      h("h1", "", item.name),
    ),
    h("div", "space-between", createPrice(sale, item), createStockStatus(sale, item)),
    isOnSale &&
      item.limitPerShopper > 1 &&
      h("div", "quantity", addLabel("Quantity", quantityControl)),
    await createCheckout(
      sale,
      account,
      () => [{ sku: item.sku, quantity: getQuantity(quantityControl) }],
      false,
    ),
    isOnSale &&
      createAddToCartButton(sale, item, account !== null, () => getQuantity(quantityControl)),
    item.description && h("p", "description", item.description),
    favouriteButtons,
    createSaleDetails(sale, item),
  );
  return h(
    "div",
    "stack",
    createLink(sale.name, `/sales/${sale.id}`, "back-link"),
    h("div", "product", createImage(item.imageUrl), details),
  );
});

/**
 * @param {Sale} sale
 * @param {Item} item
 * @param {boolean} signedIn
 * @param {() => number} getSelectedQuantity
 */
function createAddToCartButton(sale, item, signedIn, getSelectedQuantity) {
  const outcome = h("div", { role: "status" });
  async function addToCart() {
    if (!signedIn) {
      location.assign(getSignInUrl());
      return;
    }
    await setCartQuantity(sale.id, item.sku, getSelectedQuantity());
    replaceContent(
      outcome,
      createNotice(
        "success",
        "It is in your cart. ",
        createLink("Go to the cart", `/sales/${sale.id}/cart`),
      ),
    );
  }
  return h("div", "stack", h("div", "buy", createButton("Add to cart", addToCart)), outcome);
}

/**
 * @param {Sale} sale
 * @param {Item} item
 * @param {boolean} signedIn
 */
async function createFavouriteButtons(sale, { sku, brand }, signedIn) {
  const emptyPage = { items: [] };
  const [likes, follows, interest] = await Promise.all([
    signedIn ? getJson("/api/likes") : emptyPage,
    signedIn && brand ? getJson("/api/follows") : emptyPage,
    getJson(`/api/sales/${sale.id}/interest`),
  ]);
  let likeCount =
    interest.items.find((/** @type {{sku: string}} */ entry) => entry.sku === sku)?.likes ?? 0;
  const likeCountElement = h("span", "muted", likeCount > 0 && formatNumber(likeCount));
  /** @param {boolean} liked */
  const onChange = (liked) => {
    likeCount += liked ? 1 : -1;
    setText(likeCountElement, likeCount > 0 ? formatNumber(likeCount) : "");
  };
  return [
    createToggleButton({
      path: `/api/likes/${sku}?sale=${sale.id}`,
      pressed: likes.items.includes(sku),
      signedIn,
      label: ["Like ", likeCountElement],
      className: "like",
      onChange,
    }),
    brand &&
      createToggleButton({
        path: getFollowPath(brand),
        pressed: follows.items.includes(brand),
        signedIn,
        label: `Follow ${brand}`,
        className: "follow",
      }),
  ];
}

/**
 * @param {Sale} sale
 * @param {Item} item
 */
function createSaleDetails(sale, item) {
  const holdDuration =
    sale.holdSeconds < 120
      ? formatCount(sale.holdSeconds, "second")
      : formatCount(Math.floor(sale.holdSeconds / 60), "minute");
  return createDetailsList([
    ["Limit", `${formatNumber(item.limitPerShopper)} per shopper`],
    ["Open to", AUDIENCE_LABELS[sale.audience]],
    ["Time to pay", sale.payment !== "none" && holdDuration],
    ["Opens", getSaleState(sale) === "scheduled" && formatDateTime(sale.startsAt)],
    ["Ends", formatDateTime(sale.endsAt)],
  ]);
}
