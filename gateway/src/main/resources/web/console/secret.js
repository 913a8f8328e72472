import { createButton } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { addLabel, showDialog } from "../lib/forms.js";

/**
 * Shows a secret that the API returns only once.
 * @param {string} title
 * @param {string} label
 * @param {string} secret
 * @param {string} hint
 */
export function showSecretDialog(title, label, secret, hint) {
  const input = h("input", { class: "secret", readonly: true, value: secret });
  input.addEventListener("focus", () => input.select());
  showDialog(title, (close) =>
    h(
      "div",
      "stack",
      addLabel(label, input, `Copy it now: it is not shown again. ${hint}`),
      h("div", "actions", createButton("Done", close, "primary")),
    ),
  );
}
