import { randomUUID } from "node:crypto";

// Creates test data through the API, so that each test has its own sales and shoppers.

export const ADMIN_TOKEN = process.env.SECKILL_ADMIN_TOKEN ?? "";

/** Text that runs a script or breaks the page wherever it is not escaped. */
export const HTML_INJECTION_TEXT = `<img src=x onerror="alert(1)"> "Tom's" </title> &amp; {brand.name}`;

/**
 * Returns the argument of `route.fulfill` for an RFC 9457 error response.
 * @param {{status: number, code: string} & Record<string, unknown>} json
 */
export function createProblemResponse(json) {
  return { status: json.status, contentType: "application/problem+json", json };
}

/** @param {string} prefix */
export function createUniqueId(prefix) {
  return `${prefix}-${randomUUID().slice(0, 8)}`;
}

/** @param {number} seconds */
export function getTimeFromNow(seconds) {
  return new Date(Date.now() + seconds * 1000).toISOString();
}

/**
 * Sends a request and returns its JSON body. Throws on a status other than 2xx.
 * @param {string} route
 * @param {unknown} [body]
 * @param {string} [token]
 * @returns {Promise<any>}
 */
export async function callApi(route, body, token = ADMIN_TOKEN) {
  const [method, path] = route.split(" ");
  const response = await fetch(process.env.SECKILL_URL + path, {
    method,
    headers: {
      Authorization: `Bearer ${token}`,
      "Content-Type": "application/json",
      "Idempotency-Key": randomUUID(),
    },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) {
    throw new Error(`${route} returned ${response.status} ${text}`);
  }
  return text && JSON.parse(text);
}

/** @param {object} [overrides] */
export async function createProduct(overrides) {
  const sku = createUniqueId("SKU");
  await callApi(`PUT /api/admin/products/${sku}`, {
    name: "Trail shoe",
    listPrice: 14900,
    currency: "EUR",
    stock: 100,
    ...overrides,
  });
  return sku;
}

/**
 * Creates a sale of one new product. By default it is open for an hour and takes no payment.
 * @param {object} [saleOverrides]
 * @param {object} [itemOverrides]
 * @param {object} [productOverrides]
 */
export async function createSale(saleOverrides, itemOverrides, productOverrides) {
  const sku = await createProduct(productOverrides);
  const definition = {
    id: createUniqueId("sale"),
    name: "Noon drop",
    currency: "EUR",
    payment: "none",
    startsAt: getTimeFromNow(-1),
    endsAt: getTimeFromNow(3600),
    items: [{ sku, price: 9900, stock: 10, limitPerShopper: 2, ...itemOverrides }],
    ...saleOverrides,
  };
  await callApi("POST /api/admin/sales", definition);
  return {
    id: definition.id,
    sku,
    path: `/sales/${definition.id}`,
    itemPath: `/sales/${definition.id}/items/${sku}`,
    /** @param {object} changes */
    update: (changes) =>
      callApi(`PUT /api/admin/sales/${definition.id}`, { ...definition, ...changes }),
    readStock: async () => (await callApi(`GET /api/admin/sales/${definition.id}`)).items[0],
  };
}

export async function createShopper() {
  const id = createUniqueId("shopper");
  const [token] = (await callApi("POST /api/admin/shopper-tokens", { shoppers: [id] })).tokens;
  return {
    id,
    token,
    /** @param {{id: string, sku: string}} sale */
    placeOrder: (sale) =>
      callApi(
        `POST /api/sales/${sale.id}/orders`,
        { lines: [{ sku: sale.sku, quantity: 1 }] },
        token,
      ),
  };
}
