import { createButton, createEmptyState, getErrorMessage } from "./components.js";
import { getElement, h, replaceContent } from "./dom.js";
import { hasErrorCode, ignoreProblem } from "./http.js";

/** The segments of the URL's path. */
export const pathSegments = location.pathname.split("/").slice(1);

export const queryParameters = new URLSearchParams(location.search);

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · ${document.body.dataset.brand}`;
}

/**
 * Replaces the page's skeleton with the result of `build`, or with an error view if it fails.
 * @param {() => Promise<import("./dom.js").Child>} build
 */
export async function renderPage(build) {
  markCurrentLink();
  // A page restored from the back/forward cache would show stale stock and buttons.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  const main = getElement("main");
  try {
    replaceContent(main, await build());
  } catch (error) {
    ignoreProblem(error);
    replaceContent(
      main,
      hasErrorCode(error, "not-found") ? createNotFoundView() : createErrorView(error),
    );
  }
  main.removeAttribute("aria-busy");
}

export function createNotFoundView() {
  const homeLink = h(
    "a",
    { class: "button", href: pathSegments[0] === "admin" ? "/admin" : "/" },
    "See all sales",
  );
  return createEmptyState(
    h("h1", "", "Nothing here"),
    "The link may be old, or mistyped.",
    homeLink,
  );
}

/** @param {unknown} error */
function createErrorView(error) {
  const retryButton = createButton("Try again", () => location.reload());
  return createEmptyState(
    h("h1", "", "This page could not load"),
    getErrorMessage(error),
    retryButton,
  );
}

function markCurrentLink() {
  const currentPath = `${location.pathname}/`;
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (
    document.querySelectorAll("header nav a")
  )) {
    const sections = link.pathname === "/admin" ? [] : [link.pathname];
    sections.push(...(link.dataset.sections?.split(" ") ?? []));
    if (
      link.pathname === location.pathname ||
      sections.some((section) => currentPath.startsWith(`${section}/`))
    ) {
      link.setAttribute("aria-current", "page");
    }
  }
}
