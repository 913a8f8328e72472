import { hasErrorCode, ProblemError, retryRequest, sendRequest } from "../lib/http.js";
import { linkSignInComplete } from "./link-sign-in.js";
import { loadValue, storeValue } from "./storage.js";

/** @typedef {{shopper: string, kind: string, email?: string}} Account */

/**
 * The message that the shopper sees for each error code.
 * @type {Record<string, string>}
 */
const ERROR_MESSAGES = {
  "sold-out": "This has just sold out; join the waitlist in case one comes back.",
  "all-held":
    "Other shoppers are paying for the last ones; join the waitlist to get one that comes back.",
  "not-enough": "Fewer are left than you asked for, so choose a smaller quantity.",
  "limit-reached":
    "That is over the limit for one shopper; choose fewer, or see what you already have under Orders.",
  "not-started": "The sale has not opened yet; try again when the countdown ends.",
  paused: "The sale is paused; stay here, and try again when it resumes.",
  ended: "This sale has ended; see the front page for what is next.",
  "entries-closed": "The raffle takes no more entries; see the front page for what is next.",
  "not-admitted": "It is not your turn, so take a place in the waiting room first.",
  "not-cancellable": "This order can no longer be cancelled here; ask the shop to cancel it.",
  unauthorized: "You have been signed out; sign in again under Account.",
  "rate-limited": "That was too many tries at once; wait a moment and try again.",
  unavailable: "The shop is very busy; try again in a moment.",
  internal: "Something went wrong on our side; try again in a moment.",
};

/**
 * @param {string} route
 * @param {unknown} [body]
 * @param {Record<string, string>} [headers]
 */
export async function callApi(route, body, headers = {}) {
  await linkSignInComplete;
  const token = loadValue("token");
  try {
    return (
      await sendRequest(route, {
        body,
        headers: token ? { Authorization: `Bearer ${token}`, ...headers } : headers,
      })
    ).data;
  } catch (error) {
    if (error instanceof ProblemError) {
      error.message = ERROR_MESSAGES[error.code] ?? error.message;
    }
    throw error;
  }
}

/**
 * Sends a GET request, with retries for a brief overload.
 * @param {string} path
 */
export function getJson(path) {
  return retryRequest(() => callApi(`GET ${path}`), { maxAttempts: 3 });
}

/**
 * Returns the signed-in account, or null. Stores the shopper id, so that other tabs detect a change
 * of account.
 * @returns {Promise<Account | null>}
 */
export async function readAccount() {
  try {
    const account = await getJson("/api/account");
    storeValue("shopper", account.shopper);
    return account;
  } catch (error) {
    if (!hasErrorCode(error, "unauthorized")) {
      throw error;
    }
    if (!loadValue("token")) {
      storeValue("shopper", undefined);
      return null;
    }
    storeValue("token", undefined);
    return readAccount();
  }
}

export function getSignInUrl() {
  return `/account?next=${encodeURIComponent(location.pathname)}`;
}
