// One shopper in 100 is a bot, which joins first and sends each request 100 times. In a sale with a
// waiting room, bots must still win only their proportional share.
import { check } from "k6";
import exec from "k6/execution";
import http from "k6/http";
import { Counter } from "k6/metrics";
import { setTimeout } from "k6/timers";
import {
  buildRequest,
  callAdminApi,
  createAuthHeader,
  createSale,
  mintTokens,
  readIntSetting,
  settleSale,
} from "./api.js";

/** @typedef {{sale: import("./api.js").Sale, bots: string[], humans: string[]}} SetupData */
/** @typedef {{state: string, pollSeconds?: number, pass?: string}} WaitingRoomStatus */

const BOT_REQUEST_COPIES = 100;
const OPENS_IN_MILLIS = 1000;
const BOTS = Math.ceil(readIntSetting("SHOPPERS", 1000) / 100);
const SHOPPERS = 100 * BOTS;
const UNITS = readIntSetting("UNITS", SHOPPERS / 2);
const VUS = readIntSetting("VUS", 10);

// A fair sale draws winners without replacement, so the bots' wins are hypergeometric.
const EXPECTED_BOT_WINS = UNITS / 100;
const STANDARD_DEVIATION = Math.sqrt(
  (EXPECTED_BOT_WINS * 0.99 * (SHOPPERS - UNITS)) / (SHOPPERS - 1),
);

const requestCounters = {
  bots: new Counter("sent_by_scripts"),
  humans: new Counter("sent_by_people"),
};
const botWins = new Counter("won_by_scripts");
const orderCounter = new Counter("ordered");

/** @type {import("k6/options").Options} */
export const options = {
  scenarios: {
    bots: {
      executor: "shared-iterations",
      vus: BOTS,
      iterations: BOTS,
      exec: "runBot",
      maxDuration: "30m",
    },
    humans: {
      executor: "shared-iterations",
      vus: VUS,
      iterations: VUS,
      exec: "runHumans",
      maxDuration: "30m",
    },
  },
  setupTimeout: "10m",
  teardownTimeout: "3m",
  thresholds: {
    checks: ["rate==1"],
    ordered: [`count==${UNITS}`],
    won_by_scripts: [
      `count>=${(EXPECTED_BOT_WINS - 3 * STANDARD_DEVIATION).toFixed(2)}`,
      `count<=${(EXPECTED_BOT_WINS + 3 * STANDARD_DEVIATION).toFixed(2)}`,
    ],
  },
};

/** @returns {SetupData} */
export function setup() {
  const sale = createSale("fairness", UNITS, {
    payment: "test",
    admission: "queue",
    // Longer than the default, because an overloaded load generator delays the human shoppers.
    queue: { headStartSeconds: readIntSetting("HEAD_START_SECONDS", 20) },
    startsAt: new Date(Date.now() + 1_800_000).toISOString(),
  });
  const botTokens = mintTokens(`${sale.id}-bot`, BOTS);
  const humanTokens = mintTokens(`${sale.id}-human`, SHOPPERS - BOTS);
  const route = `/api/admin/sales/${sale.id}`;
  const arrivals = [
    ...botTokens.flatMap((token) => Array(BOT_REQUEST_COPIES).fill(token)),
    ...humanTokens,
  ];
  const joins = http.batch(
    arrivals.map((token) =>
      buildRequest("join", `POST /api/sales/${sale.id}/queue`, createAuthHeader(token)),
    ),
  );
  check(joins, {
    "everyone has joined": (responses) => responses.every((response) => response.status === 200),
  });
  requestCounters.bots.add(BOT_REQUEST_COPIES * botTokens.length);
  requestCounters.humans.add(humanTokens.length);
  callAdminApi(`PUT ${route}`, {
    ...callAdminApi(`GET ${route}`),
    startsAt: new Date(Date.now() + OPENS_IN_MILLIS).toISOString(),
  });
  return { sale, bots: botTokens, humans: humanTokens };
}

/** @param {SetupData} data */
export async function runBot({ sale, bots: botTokens }) {
  botWins.add(
    await queueAndOrder(sale, botTokens[exec.scenario.iterationInTest], BOT_REQUEST_COPIES),
  );
}

/** @param {SetupData} data */
export async function runHumans({ sale, humans: humanTokens }) {
  const ownTokens = humanTokens.filter((_, i) => i % VUS === exec.scenario.iterationInTest);
  await Promise.all(ownTokens.map((token) => queueAndOrder(sale, token, 1)));
}

/** @param {SetupData} data */
export function teardown({ sale }) {
  check(settleSale(sale), {
    "the audit balances": (audit) => audit.balanced,
    "the engine sold exactly the units": (audit) => audit.items[0].sold === UNITS,
  });
}

/**
 * Waits for admission and orders. A human polls every `pollSeconds`. A bot first orders without a
 * pass, then polls `copyCount` times a second and uses the first pass that it receives.
 * @param {import("./api.js").Sale} sale
 * @param {string} token
 * @param {number} copyCount
 * @returns {Promise<number>} the units won
 */
async function queueAndOrder(sale, token, copyCount) {
  const copies = Array.from({ length: copyCount }, (_, i) => i);
  /**
   * @param {string} method
   * @param {string} resource
   * @param {Record<string, string>} [headers]
   * @param {string} [body]
   */
  const sendRequest = (method, resource, headers, body) => {
    const { url, params } = buildRequest(resource, `${method} /api/sales/${sale.id}/${resource}`, {
      ...createAuthHeader(token),
      ...headers,
    });
    (copyCount === 1 ? requestCounters.humans : requestCounters.bots).add(1);
    return http.asyncRequest(method, url, body, params);
  };
  /** @param {string} pass */
  const placeOrders = async (pass) => {
    const body = JSON.stringify({ lines: [{ sku: sale.sku, quantity: 1 }] });
    const responses = await Promise.all(
      copies.map((i) =>
        sendRequest(
          "POST",
          "orders",
          { "Admission-Pass": pass, "Idempotency-Key": `try-${i}` },
          body,
        ),
      ),
    );
    const accepted = responses.filter((response) => response.status === 201);
    orderCounter.add(accepted.length);
    for (const response of accepted) {
      await payOrder(token, String(response.json("id")));
    }
    return accepted.length;
  };

  if (copyCount > 1) {
    await sleepMillis(OPENS_IN_MILLIS);
    check(await placeOrders("none"), {
      "no order is accepted without a pass": (orderCount) => orderCount === 0,
    });
  }
  /** @type {WaitingRoomStatus} */
  let status = { state: "waiting" };
  while (status.state === "waiting") {
    const delayMillis = 1000 * (copyCount > 1 ? 1 : (status.pollSeconds ?? 1));
    const pendingResponses = copies.map((i) =>
      sleepMillis((delayMillis * (i + 1)) / copyCount).then(() => sendRequest("GET", "queue")),
    );
    for (const pendingResponse of pendingResponses) {
      const response = await pendingResponse;
      if (response.status === 200) {
        status = /** @type {WaitingRoomStatus} */ (response.json());
      } else if (![0, 429, 503].includes(response.status)) {
        exec.test.abort(`The waiting room returned ${response.status}: ${response.body}`);
      }
      if (status.state !== "waiting") {
        break;
      }
    }
  }
  return status.pass === undefined ? 0 : placeOrders(status.pass);
}

/**
 * Pays an order. Retries, because a bot may have exhausted its rate limit.
 * @param {string} token
 * @param {string} orderId
 */
async function payOrder(token, orderId) {
  const { url, params } = buildRequest(
    "pay",
    `POST /api/orders/${orderId}/pay`,
    createAuthHeader(token),
  );
  let response = await http.asyncRequest("POST", url, undefined, params);
  while ([0, 429, 503].includes(response.status)) {
    await sleepMillis(1000);
    response = await http.asyncRequest("POST", url, undefined, params);
  }
  check(response, {
    "a payment confirms its order": (result) => result.json("state") === "confirmed",
  });
}

/** @param {number} delayMillis */
function sleepMillis(delayMillis) {
  return new Promise((resolve) => setTimeout(resolve, delayMillis));
}
