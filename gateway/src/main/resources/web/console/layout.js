import { createButton, createLink } from "../lib/components.js";
import { getElement, h, replaceContent } from "../lib/dom.js";
import { renderPage } from "../lib/page.js";
import { callApi, getJson } from "./api.js";
import { getOperatorName } from "./sign-in.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/**
 * Requires an operator session, shows its name in the sidebar, and renders the result of `build`.
 * @param {(session: {name?: string}) => Promise<Child>} build
 */
export function renderConsolePage(build) {
  renderPage(async () => {
    document
      .querySelector("nav [aria-current]")
      ?.scrollIntoView({ block: "nearest", inline: "center" });
    const session = await getJson("/session");
    replaceContent(
      getElement("current-operator"),
      h("b", "", getOperatorName(session)),
      createLink("Shop", "/"),
      createButton("Sign out", signOut, "link-style"),
    );
    return build(session);
  });
}

async function signOut() {
  await callApi("DELETE /session");
  location.assign("/admin");
}

/**
 * @param {Child} title
 * @param {Child} subtitle
 * @param {...Child} actions
 */
export function createHeader(title, subtitle, ...actions) {
  return h(
    "div",
    "space-between page-head",
    h("div", "", h("h1", "", title), subtitle && h("p", "muted", subtitle)),
    h("div", "actions", ...actions),
  );
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function createCard(title, ...content) {
  return h("section", "card stack", h("h2", "", title), ...content);
}

/**
 * Creates a button label with a visually hidden `subject`, which names the row for screen readers.
 * @param {string} label
 * @param {string} subject
 */
export function createRowLabel(label, subject) {
  return [label, h("span", "visually-hidden", ` ${subject}`)];
}
