import { createButton, createLink } from "../../lib/components.js";
import { h, replaceContent } from "../../lib/dom.js";
import { formatDateTime } from "../../lib/format.js";
import { createField, showFormDialog } from "../../lib/forms.js";
import { callApi, readAllPages } from "../api.js";
import { createHeader, createRowLabel, renderConsolePage } from "../layout.js";
import { showSecretDialog } from "../secret.js";
import { createTableCard, createTwoLineCell } from "../table.js";

/** @typedef {{id: string, url: string, events?: string[], createdAt: string}} Endpoint */

renderConsolePage(async () => {
  const list = h("div");
  /** @type {import("../table.js").Column<Endpoint>[]} */
  const columns = [
    [
      "Endpoint",
      (endpoint) =>
        createTwoLineCell(
          createLink(endpoint.url, `/admin/webhooks/${endpoint.id}`),
          `added ${formatDateTime(endpoint.createdAt)}`,
        ),
      "text",
    ],
    [
      "Events",
      (endpoint) =>
        h(
          "p",
          { class: "truncated", title: endpoint.events?.join(", ") },
          endpoint.events?.join(", ") || "All",
        ),
    ],
    [
      "Actions",
      (endpoint) =>
        createButton(createRowLabel("Remove", endpoint.url), () => showRemoveDialog(endpoint)),
      "row-actions",
    ],
  ];

  async function renderList() {
    replaceContent(
      list,
      createTableCard(columns, await readAllPages("/webhooks"), [
        "No endpoints",
        "Add one to tell your warehouse of each confirmed order.",
      ]),
    );
  }

  function showAddDialog() {
    const fields = [
      createField("Address", "url", { type: "url", placeholder: "https://" }),
      createField(
        "Events",
        "events",
        { value: "order.confirmed", required: false },
        "With commas between them. Leave it empty for all.",
      ),
    ];
    showFormDialog("Add an endpoint", fields, "Add endpoint", async ({ url, events }) => {
      const { secret } = await callApi("POST /webhooks", {
        body: { url, events: events.match(/[^\s,]+/g) ?? undefined },
      });
      showSecretDialog(
        "The endpoint is added",
        "Signing secret",
        secret,
        "Your receiver checks each request with it.",
      );
      await renderList();
    });
  }

  /** @param {Endpoint} endpoint */
  function showRemoveDialog(endpoint) {
    const warning = h(
      "p",
      "",
      `${endpoint.url} gets no more events. Its queue and its log go too.`,
    );
    showFormDialog(
      "Remove this endpoint?",
      warning,
      "Remove endpoint",
      () => callApi(`DELETE /webhooks/${endpoint.id}`).then(renderList),
      true,
    );
  }

  await renderList();
  return [
    createHeader(
      "Webhooks",
      "Open an endpoint to see its deliveries.",
      createButton("Add an endpoint", showAddDialog, "primary"),
    ),
    list,
  ];
});
