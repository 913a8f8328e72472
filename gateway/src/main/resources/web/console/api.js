import { hasErrorCode, retryRequest, sendRequest, toQueryString } from "../lib/http.js";
import { signIn } from "./sign-in.js";

/** @typedef {import("../lib/http.js").RequestOptions} RequestOptions */

/**
 * Sends a request. On a 401 it shows the sign-in form and then repeats the request, so that no form
 * input is lost.
 * @param {string} route a method and a path below /api/admin
 * @param {RequestOptions} [options]
 */
export async function sendAdminRequest(route, options) {
  for (;;) {
    try {
      return await sendRequest(route.replace(" ", " /api/admin"), options);
    } catch (error) {
      if (!hasErrorCode(error, "unauthorized")) {
        throw error;
      }
      await signIn();
    }
  }
}

/**
 * @param {string} route
 * @param {RequestOptions} [options]
 */
export async function callApi(route, options) {
  return (await sendAdminRequest(route, options)).data;
}

/**
 * Sends an idempotent request, with retries for an overload.
 * @param {string} route
 * @param {RequestOptions} [options]
 */
export function callApiWithRetry(route, options) {
  return retryRequest(() => callApi(route, options), { maxAttempts: 6 });
}

/** @param {string} path */
export function getJson(path) {
  return retryRequest(() => callApi(`GET ${path}`), { maxAttempts: 2 });
}

/**
 * Returns a `loadPage` function for `createPagedList`.
 * @param {string} path
 * @param {Record<string, string | number | null>} [filter]
 */
export function createPageLoader(path, filter = {}) {
  return (/** @type {string | null} */ cursor) =>
    getJson(path + toQueryString({ limit: 50, ...filter, cursor }));
}

/**
 * Returns the items of all pages. Use it only for short lists.
 * @param {string} path
 * @returns {Promise<any[]>}
 */
export async function readAllPages(path) {
  const loadPage = createPageLoader(path, { limit: 1000 });
  const items = [];
  let cursor = null;
  do {
    const page = await loadPage(cursor);
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

/**
 * Returns all sales, by descending start time.
 * @returns {Promise<import("./types.js").Sale[]>}
 */
export async function readSales() {
  return (await readAllPages("/sales")).sort(
    (a, b) => Date.parse(b.startsAt) - Date.parse(a.startsAt),
  );
}
