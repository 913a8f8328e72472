import { createBadge, createNotice, getErrorMessage } from "../lib/components.js";
import { h, renderIfChanged } from "../lib/dom.js";
import { startPolling } from "../lib/http.js";
import { callApi } from "./api.js";

/** @type {Record<string, string>} */
const CHECK_LABELS = {
  engine: "The engine answers",
  "pre-warmed": "The sale is pre-warmed",
  "inventory-service": "The inventory and its Postgres answer",
  "order-service": "The order record and its Postgres answer",
  backlog: "The backlog is empty",
};

/**
 * Creates the card of readiness checks, which are polled while `sale` is scheduled.
 * @param {import("./types.js").Sale} sale
 */
export function createReadinessCard(sale) {
  const element = h("section", { class: "card stack", hidden: true, "aria-live": "polite" });

  async function refreshChecks() {
    if (sale.state === "scheduled") {
      const result = await callApi(`GET /sales/${sale.id}/readiness`).catch(getErrorMessage);
      renderIfChanged(element, result, () =>
        typeof result === "string"
          ? createNotice("error", `The readiness check failed. ${result}`)
          : renderChecks(result),
      );
    }
    element.hidden = sale.state !== "scheduled";
  }

  refreshChecks();
  startPolling(2, refreshChecks);
  return element;
}

/** @param {{ready: boolean, checks: {check: string, problem?: string}[]}} result */
function renderChecks({ ready, checks }) {
  const rows = checks.map(({ check, problem }) =>
    h(
      "li",
      problem ? "error" : "success",
      h(
        "span",
        "",
        h("span", "visually-hidden", problem ? "Failed: " : "Passed: "),
        CHECK_LABELS[check] ?? check,
        problem && h("p", "hint", problem),
      ),
    ),
  );
  return [
    h(
      "div",
      "space-between",
      h("h2", "", "Before the start"),
      ready ? createBadge("active", "Ready to open") : createBadge("failed", "Not ready"),
    ),
    h("ul", "checks", rows),
  ];
}
