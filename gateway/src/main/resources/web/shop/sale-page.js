import { createRandomId, ignoreProblem } from "../lib/http.js";
import { pathSegments, setTitle } from "../lib/page.js";
import { callApi, readAccount } from "./api.js";
import { syncClock } from "./clock.js";
import { readSale, watchSale } from "./sale.js";
import { loadValue, storeValue } from "./storage.js";

/**
 * Loads the sale and the account, watches the sale, and records a view.
 * @param {string} [sku] the item that the page shows
 */
export async function initSalePage(sku) {
  const [sale, account] = await Promise.all([
    readSale(pathSegments[1]),
    readAccount(),
    syncClock(),
  ]);
  setTitle(sale.name);
  watchSale(sale);
  const visitorId = loadValue("visitor") ?? createRandomId();
  storeValue("visitor", visitorId);
  callApi(`POST /api/sales/${sale.id}/views`, { visitor: visitorId, sku }).catch(ignoreProblem);
  return { sale, me: account };
}
