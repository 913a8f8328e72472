import { createButton, createNotice, getErrorMessage, runExclusively } from "./components.js";
import { h, replaceContent } from "./dom.js";
import { createRandomId, ProblemError } from "./http.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./dom.js").Attributes} Attributes */
/** @typedef {(values: Record<string, string>) => unknown} SubmitHandler */

/**
 * Wraps `control` with a label and an optional hint.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [hint]
 */
export function addLabel(label, control, hint) {
  control.id = createRandomId();
  control.dataset.label = label;
  const hintElement = hint && h("p", { class: "hint", id: `${control.id}-hint` }, hint);
  if (hintElement) {
    control.setAttribute("aria-describedby", hintElement.id);
  }
  return h("div", "field", h("label", { for: control.id }, label), control, hintElement);
}

/**
 * Creates a labelled input. If `name` equals the API's field name, a validation error from the API
 * marks this input.
 * @param {string} label
 * @param {string} name
 * @param {Attributes} [attributes]
 * @param {Child} [hint]
 */
export function createField(label, name, attributes = {}, hint = undefined) {
  return addLabel(label, h("input", { name, required: true, ...attributes }), hint);
}

/**
 * @param {string} name
 * @param {string[][]} choices each a value and its label
 * @param {string | null} [selectedValue]
 */
export function createSelect(name, choices, selectedValue) {
  return h(
    "select",
    { name },
    choices.map(([value, label]) =>
      h("option", { value, selected: value === selectedValue }, label),
    ),
  );
}

/**
 * @param {"radio" | "checkbox"} type
 * @param {string} name
 * @param {string} value
 * @param {boolean} checked
 * @param {string} label
 * @param {string} [hint]
 */
export function createChoice(type, name, value, checked, label, hint) {
  const text = h("span", "", h("b", "", label), hint && h("small", "", hint));
  return h("label", "choice", h("input", { type, name, value, checked }), text);
}

/**
 * @param {Child} fields
 * @param {string} label the text of the submit button
 * @param {SubmitHandler} submit
 * @param {{extraActions?: Child, danger?: boolean}} [options]
 */
export function createForm(fields, label, submit, { extraActions, danger } = {}) {
  const alert = h("div", { role: "alert" });
  const submitButton = h("button", `button ${danger ? "danger" : "primary"}`, label);
  const element = h(
    "form",
    "stack",
    fields,
    alert,
    h("div", "actions", submitButton, extraActions),
  );
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    replaceContent(alert);
    element
      .querySelectorAll("[aria-invalid]")
      .forEach((control) => control.removeAttribute("aria-invalid"));
    runExclusively(
      submitButton,
      () => submit(getFormValues(element)),
      (error) => replaceContent(alert, createNotice("error", markInvalidField(element, error))),
    );
  });
  return element;
}

/** @param {HTMLFormElement} element */
export function getFormValues(element) {
  return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));
}

/**
 * Shows a modal dialog. The promise resolves when it closes.
 * @param {string} title
 * @param {(close: () => void) => Child} build
 */
export function showDialog(title, build) {
  const heading = h("h2", { id: createRandomId() }, title);
  const element = h("dialog", { "aria-labelledby": heading.id });
  element.addEventListener("close", () => element.remove());
  replaceContent(
    element,
    heading,
    build(() => element.close()),
  );
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => element.addEventListener("close", resolve));
}

/**
 * Shows a form in a dialog, which closes once `submit` has succeeded.
 * @param {string} title
 * @param {Child} fields
 * @param {string} label
 * @param {SubmitHandler} submit
 * @param {boolean} [danger]
 */
export function showFormDialog(title, fields, label, submit, danger = false) {
  showDialog(title, (close) => {
    const cancelButton = createButton("Go back", close);
    cancelButton.autofocus = danger;
    /** @param {Record<string, string>} values */
    const submitAndClose = async (values) => {
      await submit(values);
      close();
    };
    return createForm(fields, label, submitAndClose, { extraActions: cancelButton, danger });
  });
}

/**
 * Marks and focuses the control that `error` names, and returns the error message with the field
 * name replaced by the control's label.
 * @param {HTMLFormElement} element
 * @param {unknown} error
 */
function markInvalidField(element, error) {
  const name = (error instanceof ProblemError && error.field) || "";
  const control = element.elements.namedItem(name);
  if (!(control instanceof HTMLElement)) {
    return getErrorMessage(error);
  }
  control.setAttribute("aria-invalid", "true");
  control.focus();
  return getErrorMessage(error).replace(name, () => control.dataset.label ?? name);
}
