import { getElement, h } from "./dom.js";
import { formatCode } from "./format.js";
import { ignoreProblem, ProblemError } from "./http.js";

/** @typedef {import("./dom.js").Child} Child */

/** @type {Record<string, string>} */
const SEVERITY_BY_STATE = {
  open: "success",
  confirmed: "success",
  delivered: "success",
  active: "success",
  scheduled: "info",
  held: "warning",
  paused: "warning",
  pending: "warning",
  failed: "error",
  "refund-due": "error",
};

/**
 * @param {string} state
 * @param {string} [label]
 */
export function createBadge(state, label = state === "open" ? "Live" : formatCode(state)) {
  return h("span", `badge ${SEVERITY_BY_STATE[state] ?? ""}`, label);
}

/**
 * @param {"success" | "info" | "warning" | "error"} severity
 * @param {...Child} content
 */
export function createNotice(severity, ...content) {
  return h("div", `notice ${severity}`, ...content);
}

/**
 * @param {HTMLElement | string} title
 * @param {string} text
 * @param {...Child} actions
 */
export function createEmptyState(title, text, ...actions) {
  const heading = typeof title === "string" ? h("p", "title", title) : title;
  return h("div", "empty-state", heading, h("p", "", text), ...actions);
}

/**
 * @param {string} label
 * @param {string} href
 * @param {string} [className]
 */
export function createLink(label, href, className) {
  return h("a", { href, class: className }, label);
}

/**
 * Creates a button that ignores clicks while `action` runs, and shows a toast if it fails.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {string} [className]
 */
export function createButton(label, action, className = "") {
  const element = h("button", { type: "button", class: `button ${className}` }, label);
  element.addEventListener("click", () =>
    runExclusively(element, action, (error) => showToast(getErrorMessage(error))),
  );
  return element;
}

/**
 * Runs `action` unless one is already running for `control`. It sets `aria-disabled`, because
 * `disabled` would remove the keyboard focus.
 * @param {HTMLElement} control
 * @param {() => unknown} action
 * @param {(error: unknown) => void} onFailure
 */
export async function runExclusively(control, action, onFailure) {
  if (control.hasAttribute("aria-disabled")) {
    return;
  }
  control.setAttribute("aria-disabled", "true");
  try {
    await action();
  } catch (error) {
    ignoreProblem(error);
    onFailure(error);
  } finally {
    control.removeAttribute("aria-disabled");
  }
}

/** @param {unknown} error */
export function getErrorMessage(error) {
  const text =
    error instanceof ProblemError ? error.message : "Something went wrong; reload the page";
  return text.endsWith(".") ? text : `${text}.`;
}

/** @param {string} text */
export function showToast(text) {
  const element = h("p", "", text);
  getElement("toasts").replaceChildren(element);
  setTimeout(() => element.remove(), 6000);
}

/**
 * Creates a product image, or a placeholder. `alt` is empty because the name is always adjacent.
 * @param {string | undefined} url
 */
export function createImage(url) {
  const image = url ? h("img", { loading: "lazy", src: url, alt: "" }) : null;
  image?.addEventListener("error", () => image.remove());
  return h("div", "image-frame", image);
}

/** @param {[string, Child][]} rows rows without a value are omitted */
export function createDetailsList(rows) {
  return h(
    "dl",
    "details-list",
    rows.map(([term, value]) => value && h("div", "", h("dt", "", term), h("dd", "", value))),
  );
}
