import { createBadge } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { formatDateTime } from "../../lib/format.js";
import { createPageLoader, readAllPages } from "../api.js";
import { createHeader, renderConsolePage } from "../layout.js";
import { getOperatorName } from "../sign-in.js";
import { createPagedTable } from "../table.js";

/**
 * @typedef {{at: string, operator?: string, method: string, path: string, status?: number}} AuditLogEntry
 */

/** A description of each route. `*` matches one path segment, which $1 or $2 inserts. */
const ROUTE_DESCRIPTIONS = Object.entries({
  "POST session": "Sign in",
  "DELETE session": "Sign out",
  "POST operators": "Add an operator",
  "POST operators/*": "Add the operator $1",
  "DELETE operators/*": "Revoke the operator $1",
  "POST pictures": "Upload a picture",
  "PUT products/*": "Save the product $1",
  "POST products/import": "Import products",
  "POST products/import.dryRun=true": "Preview an import",
  "POST sales": "Create a sale",
  "POST sales/*": "Create the sale $1",
  "PUT sales/*": "Edit the sale $1",
  "PATCH sales/*": "Move the end of $1",
  "PATCH sales/*/queue": "Set the waiting room's rate in $1",
  "POST sales/*/pause": "Pause $1",
  "POST sales/*/resume": "Resume $1",
  "POST sales/*/end": "End $1",
  "POST sales/*/cancel": "Cancel $1 and its orders",
  "POST sales/*/items/*/stock": "Move stock of $2 in $1",
  "GET sales/*/orders.csv": "Export the orders of $1",
  "GET audience.csv": "Export an audience",
  "POST orders/*/cancel": "Cancel the order $1",
  "POST parked/*/replay": "Retry the parked events of $1",
  "POST webhooks": "Add a webhook endpoint",
  "DELETE webhooks/*": "Remove the webhook endpoint $1",
  "GET account": "Look up an account",
  "GET shoppers/*": "Export a shopper's data",
  "DELETE shoppers/*": "Erase a shopper",
}).map(([route, description]) => ({
  route: new RegExp(`^${route.replaceAll("*", "([^/]+)")}$`),
  description,
}));

renderConsolePage(async () => {
  const operatorNames = new Map(
    (await readAllPages("/operators")).map(({ id, name }) => [id, name]),
  );

  /** @param {AuditLogEntry} entry */
  function describeEntry({ method, path }) {
    const request = `${method} ${path}`;
    const match = ROUTE_DESCRIPTIONS.find(({ route }) => route.test(request));
    const groups = match?.route.exec(request) ?? [];
    return (
      match?.description.replace(/\$(\d)/g, (_, i) => operatorNames.get(groups[i]) ?? groups[i]) ??
      request
    );
  }

  /** @type {import("../table.js").Column<AuditLogEntry>[]} */
  const columns = [
    ["What", (entry) => h("p", "name", describeEntry(entry)), "text"],
    ["Who", (entry) => getOperatorName({ name: entry.operator })],
    ["Outcome", createOutcomeBadge],
    ["Time", (entry) => formatDateTime(entry.at, "medium"), "numeric"],
  ];
  return [
    createHeader("Activity", "Each change and each export, from the console or the API."),
    await createPagedTable(columns, createPageLoader("/actions"), [
      "Nothing yet",
      "What operators do will show here.",
    ]),
  ];
});

/** @param {AuditLogEntry} entry */
function createOutcomeBadge({ status }) {
  if (!status || status >= 500) {
    return createBadge("pending", "Unknown");
  }
  return status < 400
    ? createBadge("active", "Done")
    : createBadge("failed", `Refused (${status})`);
}
