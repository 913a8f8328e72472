import { getElement, h, setText } from "../lib/dom.js";
import { createField, createForm } from "../lib/forms.js";
import { hasErrorCode, ProblemError, sendRequest } from "../lib/http.js";

/** @type {Promise<void> | undefined} */
let pendingSignIn;

/** @param {{name?: string}} session */
export function getOperatorName({ name }) {
  return name ?? "Admin token";
}

/** Replaces the console with the sign-in form. Resolves once the operator has signed in. */
export function signIn() {
  pendingSignIn ??= new Promise((resolve) => {
    const invalidKeyError = ProblemError.ofInvalidField("key", "is wrong, or has been revoked");

    /** @param {Record<string, string>} values */
    async function submit(values) {
      const key = values.key.trim();
      if (!/^[ -~]+$/.test(key)) {
        throw invalidKeyError;
      }
      const { data } = await sendRequest("POST /api/admin/session", {
        headers: { Authorization: `Bearer ${key}` },
      }).catch((error) => {
        throw hasErrorCode(error, "unauthorized") ? invalidKeyError : error;
      });
      document
        .querySelectorAll("#current-operator b")
        .forEach((name) => setText(/** @type {HTMLElement} */ (name), getOperatorName(data)));
      overlay.remove();
      setConsoleHidden(false);
      pendingSignIn = undefined;
      resolve();
    }

    const hint = [
      "Your own key, or the admin token. ",
      h("code", "", "seckill up"),
      " prints where that is kept.",
    ];
    const keyField = createField(
      "Access key",
      "key",
      { type: "password", autocomplete: "current-password" },
      hint,
    );
    const brand = document.querySelector(".brand")?.cloneNode(true);
    const overlay = h(
      "main",
      "sign-in",
      h(
        "div",
        "card stack",
        brand,
        h("h1", "", "Sign in to the console"),
        createForm(keyField, "Sign in", submit),
      ),
    );
    setConsoleHidden(true);
    document.body.append(overlay);
    keyField.querySelector("input")?.focus();
  });
  return pendingSignIn;
}

/** @param {boolean} hidden */
function setConsoleHidden(hidden) {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  getElement("console").hidden = hidden;
  document.querySelector(".skip-link")?.toggleAttribute("hidden", hidden);
}
