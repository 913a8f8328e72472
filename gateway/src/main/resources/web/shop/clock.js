import { h, setText } from "../lib/dom.js";
import { formatDuration } from "../lib/format.js";
import { ignoreProblem } from "../lib/http.js";
import { callApi } from "./api.js";

// Tracks the server's clock, because the browser's may be off by minutes.

let offsetMillis = 0;
let failureCount = 0;
let retryTimer = 0;

/** @type {Set<() => void>} */
const tickListeners = new Set();

export function getServerTime() {
  return Date.now() + offsetMillis;
}

/** Resolves after the first request, so no page blocks on it. Retries in the background. */
export async function syncClock() {
  clearTimeout(retryTimer);
  const requestedAt = Date.now();
  const time = await callApi("GET /api/time").catch(ignoreProblem);
  if (time) {
    // Cap the latency correction at 100 ms: a larger estimate could show a sale as open early.
    offsetMillis =
      Date.parse(time.now) + Math.min((Date.now() - requestedAt) / 2, 100) - Date.now();
    failureCount = 0;
  } else {
    clearTimeout(retryTimer);
    retryTimer = setTimeout(
      syncClock,
      Math.min(250 * 2 ** failureCount++, 10_000) * (1 + Math.random()),
    );
  }
}

/**
 * Calls `listener` immediately, and then every 200 ms.
 * @param {() => void} listener
 */
export function addTickListener(listener) {
  tickListeners.add(listener);
  listener();
}

/** @param {string} deadline */
export function createCountdown(deadline) {
  return h(
    "time",
    { role: "timer", datetime: deadline },
    formatDuration(Date.parse(deadline) - getServerTime()),
  );
}

setInterval(() => {
  tickListeners.forEach((listener) => listener());
  for (const timer of document.querySelectorAll("time")) {
    setText(timer, formatDuration(Date.parse(timer.dateTime) - getServerTime()));
  }
}, 200);

// A device may correct its clock after it resumes from sleep.
document.addEventListener("visibilitychange", () => document.hidden || syncClock());
