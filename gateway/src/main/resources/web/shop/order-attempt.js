import {
  createRandomId,
  hasErrorCode,
  isRetryable,
  ProblemError,
  RETRY_TIMEOUT_MILLIS,
  retryRequest,
} from "../lib/http.js";
import { callApi } from "./api.js";
import { loadValue, loadValuesByPrefix, storeValue } from "./storage.js";

// An attempt is one click on Buy. It is stored before it is sent, and keeps its idempotency key
// until the shopper has seen the outcome, so a double click, a reload or a lost response cannot
// create a second order. The fields of `OrderAttempt` are a stored format.

/** @typedef {{shopper: string, route: string, body: object, pass?: string}} OrderRequest */
/** @typedef {OrderRequest & {sale: string, key: string, until: number, order?: string}} OrderAttempt */

/** The server returns these before it looks up the key, so an earlier try may have succeeded. */
const CODES_BEFORE_IDEMPOTENCY_CHECK = ["unauthorized", "forbidden", "conflict"];

/**
 * Returns the latest unexpired attempt that a reload interrupted, if any.
 * @param {string} saleId
 * @param {string} shopperId
 * @returns {OrderRequest | undefined}
 */
export function findPendingAttempt(saleId, shopperId) {
  return loadAttempts()
    .filter(
      (attempt) =>
        attempt.sale === saleId && attempt.shopper === shopperId && Date.now() < attempt.until,
    )
    .sort((a, b) => b.until - a.until)[0];
}

/**
 * Sends `request` until it has an outcome or times out. A successful attempt stays in storage until
 * its order's page opens.
 * @param {string} saleId
 * @param {OrderRequest} request
 * @param {() => void} onRetry
 */
export async function submitOrder(saleId, request, onRetry) {
  const storageKey = getStorageKey(request);
  const idempotencyKey = loadValue(storageKey)?.key ?? createRandomId();
  /** @type {OrderAttempt} */
  const attempt = {
    until: Date.now() + RETRY_TIMEOUT_MILLIS,
    ...request,
    sale: saleId,
    key: idempotencyKey,
  };
  try {
    const outcome = await retryRequest(() => sendAttempt(attempt), {
      deadlineMillis: attempt.until,
      onRetry,
    });
    storeValue(storageKey, outcome.id ? { ...attempt, order: outcome.id } : undefined);
    return outcome;
  } catch (error) {
    const isOutcomeUnknown =
      isRetryable(error) ||
      CODES_BEFORE_IDEMPOTENCY_CHECK.some((code) => hasErrorCode(error, code));
    // Resume automatically only after a new sign-in. Otherwise keep the key for the next click.
    const deadlineMillis = hasErrorCode(error, "unauthorized") ? attempt.until : 0;
    storeValue(storageKey, isOutcomeUnknown ? { ...attempt, until: deadlineMillis } : undefined);
    throw error;
  }
}

/**
 * Deletes the stored attempts that created `order`, once the shopper has seen it.
 * @param {import("../lib/types.js").Order} order
 */
export function forgetAttemptsOf(order) {
  loadAttempts()
    .filter((attempt) => attempt.order === order.id)
    .forEach((attempt) => storeValue(getStorageKey(attempt), undefined));
}

/** @param {OrderAttempt} attempt */
async function sendAttempt(attempt) {
  // Stored on each try, because another tab may have deleted it after a rejection.
  storeValue(getStorageKey(attempt), attempt);
  if (loadValue("shopper") !== attempt.shopper) {
    const title = "Another tab has changed who is signed in; reload this page.";
    throw new ProblemError({ status: 401, code: "unauthorized", title });
  }
  const outcome = await callApi(attempt.route, attempt.body, {
    "Idempotency-Key": attempt.key,
    ...(attempt.pass && { "Admission-Pass": attempt.pass }),
  });
  // Orders, waitlist entries and raffle entries all have a `state`.
  if (typeof outcome?.state !== "string") {
    throw ProblemError.ofUnexpectedResponse(200);
  }
  return outcome;
}

/** @returns {OrderAttempt[]} */
function loadAttempts() {
  return loadValuesByPrefix("attempt:");
}

/**
 * The storage key covers the whole request, so tabs share an idempotency key only if their requests
 * are identical.
 * @param {OrderRequest} request
 */
function getStorageKey({ shopper: shopperId, route, body }) {
  return `attempt:${JSON.stringify([shopperId, route, body])}`;
}
