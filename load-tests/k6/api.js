// The API client that the scenarios share.
import { sleep } from "k6";
import exec from "k6/execution";
import http from "k6/http";

/** @typedef {import("k6/http").RefinedResponse<"text">} TextResponse */
/** @typedef {{id: string, sku: string, units: number, startsAt: number}} Sale */

export const PRICE = 9900;
export const CURRENCY = "EUR";

const BASE_URL = __ENV.SECKILL_URL ?? "http://127.0.0.1:8080";
const MAX_ATTEMPTS = 30;
const WAIT_TIMEOUT_SECONDS = 90;

// A rejection such as "sold-out" (409) is an expected response, not a failed request.
http.setResponseCallback(http.expectedStatuses({ min: 200, max: 299 }, 304, 409));

/**
 * Returns the positive integer in the environment variable `name`.
 * @param {string} name
 * @param {number} defaultValue
 */
export function readIntSetting(name, defaultValue) {
  const value = Number(__ENV[name] ?? defaultValue);
  if (!Number.isInteger(value) || value < 1) {
    throw new Error(`${name} must be a positive integer, but is ${__ENV[name]}`);
  }
  return value;
}

/**
 * @param {string} name the `name` tag of the request's metrics
 * @param {string} route such as "GET /api/sales"
 * @param {Record<string, string>} headers
 */
export function buildRequest(name, route, headers) {
  const [method, path] = route.split(" ");
  const params = { headers: { "Content-Type": "application/json", ...headers }, tags: { name } };
  return { method, url: BASE_URL + path, params };
}

/**
 * Sends a request, and retries after a network error, a 429 or a 503.
 * @param {string} name
 * @param {string} route
 * @param {Record<string, string>} headers
 * @param {string} [body]
 * @returns {TextResponse}
 */
export function sendWithRetry(name, route, headers, body) {
  const { method, url, params } = buildRequest(name, route, headers);
  for (let attemptCount = 1; ; attemptCount++) {
    const response = /** @type {TextResponse} */ (http.request(method, url, body, params));
    if (![0, 429, 503].includes(response.status) || attemptCount === MAX_ATTEMPTS) {
      return response;
    }
    sleep(Number(response.headers["Retry-After"] ?? 1));
  }
}

/** @param {string} token */
export function createAuthHeader(token) {
  return { Authorization: `Bearer ${token}` };
}

/**
 * Calls the admin API, and aborts the test on a status other than 2xx.
 * @param {string} route
 * @param {object} [body]
 * @returns {any}
 */
export function callAdminApi(route, body) {
  const headers = createAuthHeader(__ENV.SECKILL_ADMIN_TOKEN);
  const response = sendWithRetry("admin", route, headers, body && JSON.stringify(body));
  if (response.status < 200 || response.status > 299) {
    exec.test.abort(`${route} returned ${response.status}: ${response.body ?? response.error}`);
  }
  return response.json();
}

/**
 * Creates a product, and a sale of all its units that opens after LEAD_SECONDS.
 * @param {string} name
 * @param {number} units
 * @param {object} overrides
 * @returns {Sale}
 */
export function createSale(name, units, overrides) {
  const id = `${name}-${Date.now()}`;
  const startsAt = Date.now() + 1000 * readIntSetting("LEAD_SECONDS", 5);
  callAdminApi(`PUT /api/admin/products/${id}`, {
    name,
    listPrice: PRICE,
    currency: CURRENCY,
    stock: units,
  });
  callAdminApi("POST /api/admin/sales", {
    id,
    name,
    currency: CURRENCY,
    startsAt: new Date(startsAt).toISOString(),
    endsAt: new Date(startsAt + 86_400_000).toISOString(),
    items: [{ sku: id, price: PRICE, stock: units, limitPerShopper: 1 }],
    ...overrides,
  });
  return { id, sku: id, units, startsAt };
}

/**
 * Mints tokens for `count` shoppers. `prefix` must be unique to the caller.
 * @param {string} prefix
 * @param {number} count
 * @returns {string[]}
 */
export function mintTokens(prefix, count) {
  const shoppers = Array.from({ length: count }, (_, i) => `${prefix}-${i}`);
  return count === 0 ? [] : callAdminApi("POST /api/admin/shopper-tokens", { shoppers }).tokens;
}

/** @type {string[]} */
let tokens = [];

/**
 * Returns this iteration's shopper token. On its first iteration, a virtual user mints all its
 * tokens and waits for the sale to open.
 * @param {Sale} sale
 * @param {number} shoppersPerVu
 */
export function getNextToken(sale, shoppersPerVu) {
  if (exec.vu.iterationInScenario === 0) {
    tokens = mintTokens(`${sale.id}-${exec.vu.idInTest}`, shoppersPerVu);
    awaitStart(sale);
  }
  return tokens[exec.vu.iterationInScenario];
}

/** @param {Sale} sale */
export function awaitStart(sale) {
  sleep(Math.max(0, sale.startsAt - Date.now()) / 1000);
  waitUntil(
    "the sale to open",
    () => sendWithRetry("page", `GET /api/sales/${sale.id}`, {}).json("state") === "open",
  );
}

/** @param {TextResponse} response */
export function isOutOfStock(response) {
  return ["sold-out", "all-held"].includes(String(response.json("code")));
}

/**
 * Orders one unit.
 * @param {Sale} sale
 * @param {string} token
 */
export function placeOrder(sale, token) {
  const body = JSON.stringify({ lines: [{ sku: sale.sku, quantity: 1 }] });
  const headers = { ...createAuthHeader(token), "Idempotency-Key": "first" };
  return sendWithRetry("order", `POST /api/sales/${sale.id}/orders`, headers, body);
}

/**
 * @param {string} description
 * @param {() => boolean} condition
 */
export function waitUntil(description, condition) {
  const deadline = Date.now() + 1000 * WAIT_TIMEOUT_SECONDS;
  while (!condition()) {
    if (Date.now() > deadline) {
      exec.test.abort(`Timed out after ${WAIT_TIMEOUT_SECONDS} s waiting for ${description}`);
    }
    sleep(0.1);
  }
}

/** @param {Sale} sale */
export function readAudit(sale) {
  return callAdminApi(`GET /api/admin/sales/${sale.id}/audit`);
}

/**
 * Ends the sale, and returns its audit once it has settled.
 * @param {Sale} sale
 */
export function settleSale(sale) {
  callAdminApi(`POST /api/admin/sales/${sale.id}/end`);
  waitUntil("the sale to settle", () => readAudit(sale).state === "settled");
  return readAudit(sale);
}

/**
 * Returns the number of the sale's orders in Postgres that are in `state`.
 * @param {Sale} sale
 * @param {string} state
 */
export function countOrdersInPostgres(sale, state) {
  const route = `GET /api/admin/sales/${sale.id}/orders.csv`;
  const rows = String(
    sendWithRetry("admin", route, createAuthHeader(__ENV.SECKILL_ADMIN_TOKEN)).body,
  ).split("\n");
  return rows.filter((row) => row.replaceAll('"', "").split(",").includes(state)).length;
}
