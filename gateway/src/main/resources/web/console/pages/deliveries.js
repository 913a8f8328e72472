import { createBadge, createButton, getErrorMessage, showToast } from "../../lib/components.js";
import { h, replaceContent } from "../../lib/dom.js";
import { formatCode, formatDateTime, formatNumber } from "../../lib/format.js";
import { addLabel, createSelect } from "../../lib/forms.js";
import { pathSegments } from "../../lib/page.js";
import { callApi, createPageLoader, getJson } from "../api.js";
import { createHeader, createRowLabel, renderConsolePage } from "../layout.js";
import { createPagedTable, createTwoLineCell } from "../table.js";

/**
 * @typedef {{id: string, type: string, subject: string, at: string, state: string, nextAttemptAt?:
 *   string, attempts: {millis: number, status?: number, error?: string}[]}} Delivery
 */

renderConsolePage(async () => {
  const endpoint = await getJson(`/webhooks/${pathSegments[2]}`);
  const deliveriesPath = `/webhooks/${endpoint.id}/deliveries`;
  const list = h("div");
  const stateSelect = createSelect("state", [
    ["", "Any state"],
    ...["pending", "delivered", "failed"].map((value) => [value, formatCode(value)]),
  ]);
  stateSelect.addEventListener("change", () =>
    renderList().catch((error) => showToast(getErrorMessage(error))),
  );
  /** @type {import("../table.js").Column<Delivery>[]} */
  const columns = [
    ["Event", (delivery) => createTwoLineCell(delivery.type, delivery.subject), "text"],
    ["Time", (delivery) => formatDateTime(delivery.at, "medium")],
    ["State", (delivery) => createBadge(delivery.state)],
    ["Last try", renderLastAttempt, "text"],
    [
      "Actions",
      (delivery) =>
        createButton(createRowLabel("Send again", `${delivery.type} ${delivery.subject}`), () =>
          redeliver(`${deliveriesPath}/${delivery.id}`),
        ),
      "row-actions",
    ],
  ];

  async function renderList() {
    replaceContent(
      list,
      await createPagedTable(
        columns,
        createPageLoader(deliveriesPath, { state: stateSelect.value }),
        ["No deliveries", "An endpoint gets the events that come after it was added."],
      ),
    );
  }

  /** @param {string} path */
  async function redeliver(path) {
    showToast(
      `Queued to be sent: ${formatNumber((await callApi(`POST ${path}/redeliver`)).queued)}.`,
    );
    await renderList();
  }

  await renderList();
  return [
    createHeader(
      "Deliveries",
      endpoint.url,
      createButton("Refresh", renderList),
      createButton("Retry all undelivered", () => redeliver(deliveriesPath)),
    ),
    h("div", "search", addLabel("State", stateSelect)),
    list,
  ];
});

/** @param {Delivery} delivery */
function renderLastAttempt({ attempts, nextAttemptAt }) {
  const lastAttempt = attempts.at(-1);
  const outcome = lastAttempt
    ? lastAttempt.status
      ? `${lastAttempt.status} in ${formatNumber(lastAttempt.millis)} ms`
      : lastAttempt.error
    : "None yet";
  return [
    h("p", "", outcome),
    nextAttemptAt && h("p", "hint", `next at ${formatDateTime(nextAttemptAt, "medium")}`),
  ];
}
