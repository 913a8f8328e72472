// Shoppers pay, abandon, cancel or pay late. Every unit and every payment must be accounted for.
import { check, sleep } from "k6";
import { hmac } from "k6/crypto";
import { b64decode } from "k6/encoding";
import exec from "k6/execution";
import { Counter } from "k6/metrics";
import * as api from "./api.js";

/** @typedef {import("./api.js").Sale} Sale */

const VUS = api.readIntSetting("VUS", 100);
const SHOPPERS_PER_VU = Math.ceil(api.readIntSetting("SHOPPERS", 2000) / VUS);
const UNITS = api.readIntSetting("UNITS", 800);
const HOLD_SECONDS = api.readIntSetting("HOLD_SECONDS", 2);

const behaviourCounter = new Counter("behaved");
/** Payments reported, minus those that Postgres has at the end. */
const unaccountedPayments = new Counter("payments_unaccounted");

/** @type {Record<string, (token: string, orderId: string) => boolean>} */
const behaviours = {
  pays: (token, orderId) =>
    reportPayment(orderId) && ["confirmed", "refund-due"].includes(readOrderState(token, orderId)),
  abandons: () => true,
  cancels: (token, orderId) =>
    api.sendWithRetry("cancel", `POST /api/orders/${orderId}/cancel`, api.createAuthHeader(token))
      .status === 200,
  paysLate: (token, orderId) => {
    sleep(HOLD_SECONDS);
    api.waitUntil("a hold to expire", () => readOrderState(token, orderId) === "expired");
    return behaviours.pays(token, orderId);
  },
};
const BEHAVIOUR_NAMES = Object.keys(behaviours);

/** @type {import("k6/options").Options} */
export const options = {
  scenarios: {
    lifecycle: { executor: "per-vu-iterations", vus: VUS, iterations: SHOPPERS_PER_VU },
  },
  teardownTimeout: "5m",
  thresholds: {
    checks: ["rate==1"],
    iterations: [`count==${VUS * SHOPPERS_PER_VU}`],
    payments_unaccounted: ["count==0"],
    ...Object.fromEntries(BEHAVIOUR_NAMES.map((name) => [`behaved{as:${name}}`, ["count>0"]])),
  },
};

export function setup() {
  const overrides = { payment: "test", holdSeconds: HOLD_SECONDS, graceSeconds: 0 };
  return api.createSale("lifecycle", UNITS, overrides);
}

/** @param {Sale} sale */
export default function (sale) {
  const token = api.getNextToken(sale, SHOPPERS_PER_VU);
  const response = api.placeOrder(sale, token);
  if (response.status !== 201) {
    check(response, { "a rejection is due to stock": api.isOutOfStock });
    return;
  }
  const name =
    BEHAVIOUR_NAMES[(exec.vu.idInTest + exec.vu.iterationInScenario) % BEHAVIOUR_NAMES.length];
  behaviourCounter.add(1, { as: name });
  check(String(response.json("id")), {
    [`a shopper ${name}`]: (orderId) => behaviours[name](token, orderId),
  });
}

/** @param {Sale} sale */
export function teardown(sale) {
  api.waitUntil("the last hold to expire", () => api.readAudit(sale).items[0].held === 0);
  // Buy the remaining units, to show that each unit counted as available can be ordered.
  for (const token of api.mintTokens(`${sale.id}-last`, api.readAudit(sale).items[0].available)) {
    check(api.placeOrder(sale, token), {
      "each released unit can be bought": (result) =>
        result.status === 201 && reportPayment(String(result.json("id"))),
    });
  }
  const audit = api.settleSale(sale);
  const confirmed = api.countOrdersInPostgres(sale, "confirmed");
  unaccountedPayments.add(-confirmed - api.countOrdersInPostgres(sale, "refund-due"));
  check(audit, {
    "the audit balances": (result) => result.balanced,
    "every unit is sold, once": (result) => result.items[0].sold === UNITS && confirmed === UNITS,
  });
}

/**
 * @param {string} token
 * @param {string} orderId
 */
function readOrderState(token, orderId) {
  return String(
    api
      .sendWithRetry("read", `GET /api/orders/${orderId}`, api.createAuthHeader(token))
      .json("state"),
  );
}

/**
 * Reports a payment, as the payment provider would.
 * @param {string} orderId
 */
function reportPayment(orderId) {
  const paymentId = `pay-${orderId}`;
  const data = { orderId, paymentId, amount: api.PRICE, currency: api.CURRENCY };
  const body = JSON.stringify({ type: "payment.succeeded", data });
  const now = String(Math.floor(Date.now() / 1000));
  const key = b64decode(__ENV.SECKILL_PAYMENT_SECRET.replace("whsec_", ""));
  const headers = {
    "webhook-id": paymentId,
    "webhook-timestamp": now,
    "webhook-signature": `v1,${hmac("sha256", key, `${paymentId}.${now}.${body}`, "base64")}`,
  };
  unaccountedPayments.add(1);
  const { status } = api.sendWithRetry("payment", "POST /api/payments/webhook", headers, body);
  return status >= 200 && status <= 299;
}
