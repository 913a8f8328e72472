import { createButton, createLink, showToast } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { formatCount } from "../lib/format.js";
import { addLabel, createChoice, createField, createSelect, showFormDialog } from "../lib/forms.js";
import { createRandomId } from "../lib/http.js";
import { callApiWithRetry } from "./api.js";
import { createTimeField, parseTime } from "./inputs.js";

/**
 * Creates the buttons for the actions that the state of `sale` allows.
 * @param {import("./types.js").Sale} sale
 * @param {(sale: import("./types.js").Sale) => void} onChanged
 */
export function createSaleActions(sale, onChanged) {
  /**
   * @param {string} method
   * @param {string} path
   * @param {string} successMessage
   * @param {import("../lib/http.js").RequestOptions} [options]
   */
  async function sendAction(method, path, successMessage, options) {
    onChanged(await callApiWithRetry(`${method} /sales/${sale.id}${path}`, options));
    showToast(successMessage);
  }

  function showStockDialog() {
    // Each distinct request of this dialog has one idempotency key, so a retry cannot add twice.
    const keyPrefix = createRandomId();
    const fields = [
      addLabel(
        "Product",
        createSelect(
          "sku",
          sale.items.map((item) => [item.sku, `${item.name} (${item.sku})`]),
        ),
      ),
      h(
        "div",
        "field-grid",
        createChoice("radio", "direction", "add", true, "Add", "From the product's stock"),
        createChoice("radio", "direction", "withdraw", false, "Withdraw", "Unsold units go back"),
      ),
      createField("Units", "units", { type: "number", min: 1 }),
    ];
    showFormDialog("Add or withdraw stock", fields, "Move stock", ({ sku, direction, units }) =>
      sendAction(
        "POST",
        `/items/${sku}/stock`,
        `${formatCount(Number(units), "unit")} ${direction === "add" ? "added" : "withdrawn"}.`,
        {
          body: { [direction]: Number(units) },
          headers: { "Idempotency-Key": [keyPrefix, sku, units].join(".") },
        },
      ),
    );
  }

  function showEndTimeDialog() {
    showFormDialog(
      "Move the end",
      createTimeField("Ends", "endsAt", sale.endsAt),
      "Save",
      (values) =>
        sendAction("PATCH", "", "The end has moved.", {
          body: { endsAt: parseTime(values, "endsAt", sale.endsAt) },
        }),
    );
  }

  function showRateDialog() {
    const rateField = createField("Shoppers let in each second", "perSecond", {
      type: "number",
      min: 1,
      value: sale.queue?.perSecond,
    });
    showFormDialog("Waiting room", rateField, "Save", ({ perSecond }) =>
      sendAction("PATCH", "/queue", "The rate is set.", { body: { perSecond: Number(perSecond) } }),
    );
  }

  function showEndDialog() {
    const warning = h(
      "p",
      "",
      "Nobody can order after this, and the sale cannot be reopened. Holds run their course, and unsold units go back to their products.",
    );
    showFormDialog(
      "End this sale now?",
      warning,
      "End the sale",
      () => sendAction("POST", "/end", "The sale has ended."),
      true,
    );
  }

  function showCancelDialog() {
    const warning = h(
      "p",
      "",
      "This ends the sale and cancels every order in it. Paid orders become refunds due. It cannot be undone.",
    );
    const confirmationField = createField(`Type ${sale.id} to confirm`, "id", {
      pattern: sale.id.replaceAll(".", "\\."),
      autocomplete: "off",
    });
    showFormDialog(
      "Cancel the sale and all its orders?",
      [warning, confirmationField],
      "Cancel everything",
      () => sendAction("POST", "/cancel", "The sale is cancelled."),
      true,
    );
  }

  const running = sale.state !== "ended" && sale.state !== "settled";
  return {
    primary: running && [
      sale.state === "scheduled" && createLink("Edit", `/admin/sales/${sale.id}/edit`, "button"),
      sale.state === "open" &&
        createButton("Pause", () => sendAction("POST", "/pause", "The sale is paused.")),
      sale.state === "paused" &&
        createButton(
          "Resume",
          () => sendAction("POST", "/resume", "The sale is open again."),
          "primary",
        ),
      createButton("Add stock", showStockDialog),
      createButton("End sale", showEndDialog),
    ],
    secondary: [
      running && createButton("Move the end", showEndTimeDialog),
      running && sale.queue && createButton("Set the rate", showRateDialog),
      sale.state !== "settled" &&
        !sale.cancelled &&
        createButton("Cancel the sale", showCancelDialog),
    ],
  };
}
