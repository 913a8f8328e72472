import { ignoreProblem, sleepSeconds, startPolling, toQueryString } from "../lib/http.js";
import { getJson } from "./api.js";
import { getServerTime } from "./clock.js";

/**
 * @typedef {object} Item
 * @property {string} sku
 * @property {string} name
 * @property {number} price
 * @property {number} available
 * @property {number} held
 * @property {number} limitPerShopper
 * @property {number} [listPrice]
 * @property {string} [description]
 * @property {string} [brand]
 * @property {string} [imageUrl]
 */

/** @typedef {import("../lib/types.js").SaleDefinition & {items: Item[], admitted?: number}} Sale */
/** @typedef {{sku: string, quantity: number}} Line */

/**
 * @param {string} saleId
 * @returns {Promise<Sale>}
 */
export function readSale(saleId) {
  return getJson(`/api/sales/${saleId}`);
}

/**
 * Returns all sales that are not settled.
 * @returns {Promise<Sale[]>}
 */
export async function readSales() {
  const sales = [];
  let cursor = null;
  do {
    const page = await getJson(`/api/sales${toQueryString({ cursor })}`);
    sales.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return sales;
}

/**
 * Returns the state at the server's current time, so that Buy is enabled exactly at the start.
 * @param {Sale} sale
 */
export function getSaleState(sale) {
  if (sale.state === "settled" || getServerTime() >= Date.parse(sale.endsAt)) {
    return "ended";
  }
  return sale.state === "scheduled" && getServerTime() >= Date.parse(sale.startsAt)
    ? "open"
    : sale.state;
}

/** @param {Sale} sale */
export function isSoldOut(sale) {
  return sale.items.every((item) => item.available + item.held === 0);
}

/**
 * @param {Sale} sale
 * @param {string} sku
 */
export function findItem(sale, sku) {
  return sale.items.find((item) => item.sku === sku);
}

/**
 * Updates `sale` in place from its event stream, or by polling while the stream is not open.
 * @param {Sale} sale
 */
export function watchSale(sale) {
  /** @type {EventSource | undefined} */
  let stream;
  /** @type {number | undefined} */
  let revision;

  function reconnectStream() {
    // Hidden tabs close their stream: over HTTP/1.1, all tabs share six connections per host.
    stream?.close();
    sale.admitted = undefined;
    if (!document.hidden && sale.state !== "settled") {
      stream = new EventSource(`/api/sales/${sale.id}/events`);
      stream.addEventListener("sale", (event) => applyEvent(JSON.parse(event.data)));
    }
  }

  /** @param {any} update */
  function applyEvent(update) {
    sale.state = update.state;
    sale.admitted = update.queue?.admitted;
    sale.items.forEach((item) => Object.assign(item, update.items[item.sku]));
    if (sale.raffle && update.raffle) {
      sale.raffle.stage = update.raffle;
    }
    if (revision !== undefined && revision !== update.revision) {
      // Wait out the CDN's one-second cache, with jitter to spread the requests.
      sleepSeconds(1 + Math.random())
        .then(() => reloadSale(false))
        .catch(ignoreProblem);
    }
    revision = update.revision;
  }

  /** @param {boolean} withStock */
  async function reloadSale(withStock) {
    const { items, state, ...definition } = await readSale(sale.id);
    if (getLayoutKey({ ...definition, items, state }) !== getLayoutKey(sale)) {
      location.reload();
      return;
    }
    Object.assign(sale, definition);
    if (withStock) {
      sale.state = state;
      sale.items.forEach((item, i) => Object.assign(item, items[i]));
    }
  }

  reconnectStream();
  document.addEventListener("visibilitychange", reconnectStream);
  startPolling(5, async () => {
    if (!document.hidden && stream?.readyState !== EventSource.OPEN && sale.state !== "settled") {
      reconnectStream();
      await reloadSale(true);
    }
  });
}

/**
 * Serialises the editable fields that determine a page's layout. A change requires a reload.
 * @param {Sale} sale
 */
function getLayoutKey(sale) {
  const items = sale.items.map((item) => [item.sku, item.price, item.limitPerShopper]);
  return JSON.stringify([
    sale.name,
    sale.currency,
    sale.ships,
    sale.payment,
    sale.admission,
    items,
  ]);
}
