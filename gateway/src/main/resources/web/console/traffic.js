import { h, replaceContent } from "../lib/dom.js";
import { formatCode, formatNumber } from "../lib/format.js";
import { createChart } from "./chart.js";
import { createCard } from "./layout.js";

/** @typedef {import("./types.js").LiveStatus} LiveStatus */
/** @typedef {import("./types.js").TrafficSample} TrafficSample */

export const WINDOW_SECONDS = 120;

/** Gateways report once a second, so the most recent samples are incomplete. */
const REPORTING_DELAY_SECONDS = 3;

/** Creates the metric tiles and charts of the live view. */
export function createTrafficView() {
  const tiles = h("dl", "tiles");
  const reasons = h("p", "hint");
  const responseChart = createChart("Orders and refusals a second", [
    ["Orders", "#16824d"],
    ["Refusals", "#c2571a"],
  ]);
  const latencyChart = createChart("Time to answer an order", [
    ["Median", "#2f62c9"],
    ["99th percentile", "#8a4fd0"],
  ]);
  const charts = h(
    "div",
    "columns",
    createCard("Answers a second", responseChart.element, reasons),
    createCard("Time to answer, in ms", latencyChart.element),
  );

  /** @param {LiveStatus} live */
  function updateView(live) {
    const lastSecond = Math.floor(Date.parse(live.now) / 1000) - REPORTING_DELAY_SECONDS;
    const times = Array.from(
      { length: WINDOW_SECONDS - REPORTING_DELAY_SECONDS },
      (_, i) => lastSecond - i,
    ).reverse();
    const samplesByTime = new Map(
      live.seconds.map((sample) => [Date.parse(sample.at) / 1000, sample]),
    );
    const samples = times.map((time) => samplesByTime.get(time));
    const orders = samples.map((sample) => sample?.orders ?? 0);
    const rejections = samples.map((sample) =>
      Object.values(sample?.refusals ?? {}).reduce((a, b) => a + b, 0),
    );
    responseChart.setData(times, orders, rejections);
    latencyChart.setData(
      times,
      samples.map((sample) => sample?.p50Millis ?? null),
      samples.map((sample) => sample?.p99Millis ?? null),
    );
    const p99 = samples.at(-1)?.p99Millis;
    replaceContent(
      tiles,
      createMetricTile(
        "Orders / s",
        formatNumber(orders.at(-1) ?? 0),
        `peak ${formatNumber(Math.max(...orders))}`,
      ),
      createMetricTile(
        "Refusals / s",
        formatNumber(rejections.at(-1) ?? 0),
        `peak ${formatNumber(Math.max(...rejections))}`,
      ),
      createMetricTile(
        "Latency",
        p99 ? `${formatNumber(Number(p99.toPrecision(2)))} ms` : "–",
        "99th percentile",
      ),
      live.queue
        ? createMetricTile(
            "Waiting room",
            formatNumber(Math.max(0, live.queue.joined - live.queue.admitted)),
            `${formatNumber(live.queue.admitted)} let in`,
          )
        : createMetricTile("Waiting room", "–", "not in use"),
      createMetricTile(
        "Backlog",
        formatNumber(live.backlog),
        live.recording ? "events to record" : "Postgres is silent",
        !live.recording,
      ),
      createMetricTile("Visitors", formatNumber(live.visitors), "in all"),
    );
    replaceContent(reasons, formatRejectionCounts(live.seconds));
  }

  return { elements: [tiles, charts], updateView };
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} note
 */
function createMetricTile(name, value, note, isError = false) {
  return h(
    "div",
    isError ? "error" : "",
    h("dt", "", name),
    h("dd", "numeric", value),
    h("dd", "hint", note),
  );
}

/** @param {TrafficSample[]} samples */
function formatRejectionCounts(samples) {
  const counts = new Map();
  for (const [code, count] of samples.flatMap((sample) => Object.entries(sample.refusals))) {
    counts.set(code, (counts.get(code) ?? 0) + count);
  }
  const list = [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([code, count]) => `${formatCode(code)} ${formatNumber(count)}`);
  return list.length
    ? `Refused in these two minutes: ${list.join(" · ")}`
    : "No refusals in these two minutes.";
}
