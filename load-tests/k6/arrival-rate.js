// Shared by the open-loop scenarios: shoppers arrive at a set rate, whatever the response time.
import { check, sleep } from "k6";
import exec from "k6/execution";
import { Counter } from "k6/metrics";
import * as api from "./api.js";

/** @typedef {import("./api.js").Sale} Sale */

const TOKEN_BATCH_SIZE = 100;

/** Orders paid, minus those that Postgres has at the end. */
const unaccountedOrders = new Counter("orders_unaccounted");

/**
 * @param {string} name
 * @param {{target: number, duration: string}[]} stages shoppers a second, starting from `startRate`
 * @param {number} startRate
 * @returns {import("k6/options").Options}
 */
export function createArrivalOptions(name, stages, startRate) {
  const preAllocatedVUs = api.readIntSetting("VUS", 200);
  return {
    scenarios: { [name]: { executor: "ramping-arrival-rate", startRate, stages, preAllocatedVUs } },
    setupTimeout: "3m",
    teardownTimeout: "10m",
    summaryTrendStats: ["med", "p(99)", "max"],
    thresholds: {
      checks: ["rate==1"],
      orders_unaccounted: ["count==0"],
      // k6 drops an iteration when every virtual user is waiting for a response.
      dropped_iterations: [`count<${api.readIntSetting("DROPPED", 1)}`],
      "http_req_failed{name:order}": ["rate<0.01"],
      "http_req_duration{name:order}": [`p(99)<${api.readIntSetting("P99_MILLIS", 1000)}`],
    },
  };
}

/**
 * Creates a `test` sale and waits until it opens.
 * @param {string} name
 * @param {number} units
 */
export function openSale(name, units) {
  const sale = api.createSale(name, units, { payment: "test" });
  api.awaitStart(sale);
  return sale;
}

/** @type {string[]} */
let tokens = [];

/**
 * Orders one unit as a new shopper, and pays if the order is accepted.
 * @param {Sale} sale
 * @param {number} [thinkSeconds] between the order and its payment
 */
export function buyUnit(sale, thinkSeconds = 0) {
  if (tokens.length === 0) {
    tokens = api.mintTokens(`${sale.id}-${exec.scenario.iterationInTest}`, TOKEN_BATCH_SIZE);
  }
  const token = String(tokens.pop());
  const response = api.placeOrder(sale, token);
  if (response.status !== 201) {
    check(response, { "a rejection is due to stock": api.isOutOfStock });
    return;
  }
  sleep(thinkSeconds);
  const paymentResponse = api.sendWithRetry(
    "pay",
    `POST /api/orders/${String(response.json("id"))}/pay`,
    api.createAuthHeader(token),
  );
  unaccountedOrders.add(1);
  check(paymentResponse, {
    "a payment confirms its order": (result) => result.json("state") === "confirmed",
  });
}

/**
 * Settles the sale, checks its audit against Postgres, and returns the number of units sold.
 * @param {Sale} sale
 * @returns {number}
 */
export function settleAndVerify(sale) {
  const audit = api.settleSale(sale);
  const { sold } = audit.items[0];
  const recordedCount = api.countOrdersInPostgres(sale, "confirmed");
  unaccountedOrders.add(-recordedCount);
  check(audit, {
    "the audit balances": (result) => result.balanced,
    "Postgres holds each order that was sold": () => sold > 0 && recordedCount === sold,
  });
  console.log(
    `${sale.id} sold ${sold} of ${sale.units} units, and Postgres holds ${recordedCount} orders`,
  );
  return sold;
}
