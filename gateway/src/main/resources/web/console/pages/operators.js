import { createBadge, createButton } from "../../lib/components.js";
import { h, replaceContent } from "../../lib/dom.js";
import { formatDateTime } from "../../lib/format.js";
import { createField, showFormDialog } from "../../lib/forms.js";
import { callApi, callApiWithRetry, readAllPages } from "../api.js";
import { createHeader, createRowLabel, renderConsolePage } from "../layout.js";
import { showSecretDialog } from "../secret.js";
import { createTableCard } from "../table.js";

/** @typedef {{id: string, name: string, createdAt: string, revokedAt?: string}} Operator */

renderConsolePage(async (session) => {
  const mayManage = !session.name;
  const list = h("div");
  /** @type {import("../table.js").Column<Operator>[]} */
  const columns = [
    ["Name", (operator) => h("p", "name", operator.name), "text"],
    ["State", (operator) => createBadge(operator.revokedAt ? "revoked" : "active")],
    ["Added", (operator) => formatDateTime(operator.createdAt)],
    ["Revoked", (operator) => operator.revokedAt && formatDateTime(operator.revokedAt)],
    [
      "Actions",
      (operator) =>
        mayManage &&
        !operator.revokedAt &&
        createButton(createRowLabel("Revoke", operator.name), () => showRevokeDialog(operator)),
      "row-actions",
    ],
  ];

  async function renderList() {
    const operators = (await readAllPages("/operators")).sort(
      (a, b) => Number("revokedAt" in a) - Number("revokedAt" in b) || a.name.localeCompare(b.name),
    );
    replaceContent(
      list,
      createTableCard(columns, operators, [
        "No operators yet",
        "Give each person a key of their own, and the log will name them.",
      ]),
    );
  }

  function showAddDialog() {
    showFormDialog(
      "Add an operator",
      createField("Name", "name", { autocomplete: "off" }),
      "Add operator",
      async (body) => {
        const { name, key } = await callApi("POST /operators", { body });
        showSecretDialog(
          `${name} can sign in`,
          "Access key",
          key,
          "It also works as a bearer token for the admin API.",
        );
        await renderList();
      },
    );
  }

  /** @param {Operator} operator */
  function showRevokeDialog({ id, name }) {
    showFormDialog(
      `Revoke ${name}?`,
      h("p", "", "Their key and their sessions stop working at once."),
      "Revoke access",
      () => callApiWithRetry(`DELETE /operators/${id}`).then(renderList),
      true,
    );
  }

  await renderList();
  return [
    createHeader(
      "Operators",
      "Only the admin token can add or revoke an operator.",
      mayManage && createButton("Add an operator", showAddDialog, "primary"),
    ),
    list,
  ];
});
