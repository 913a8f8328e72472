// Pages are built from elements and text nodes. No string is ever parsed as HTML.

/** @typedef {Node | string | false | null | undefined} LeafNode */
/** @typedef {LeafNode | LeafNode[]} Child */
/**
 * @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>}
 *   Attributes
 */

/**
 * Creates an element (hyperscript notation). A string in `attributes` is the class list.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes | string} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = "", ...children) {
  const element = document.createElement(tag);
  const attributeMap =
    typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  for (const [name, value] of Object.entries(attributeMap)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...flattenChildren(children));
  return element;
}

/**
 * Replaces the children of `element`. If one of them had the focus, `element` takes it.
 * @param {HTMLElement} element
 * @param {...Child} children
 */
export function replaceContent(element, ...children) {
  const hadFocus = element.contains(document.activeElement);
  element.replaceChildren(...flattenChildren(children));
  if (hadFocus) {
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }
}

/** @type {WeakMap<HTMLElement, string>} */
const renderedStates = new WeakMap();

/**
 * Rebuilds the children of `element` only if `state` has changed, so that a periodic update does
 * not replace a button while it is being clicked.
 * @param {HTMLElement} element
 * @param {unknown} state
 * @param {() => Child} build
 */
export function renderIfChanged(element, state, build) {
  const stateKey = JSON.stringify([state]);
  if (renderedStates.get(element) !== stateKey) {
    renderedStates.set(element, stateKey);
    replaceContent(element, build());
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/**
 * Returns an element that the page's template always contains.
 * @param {string} id
 */
export function getElement(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Child[]} children */
function flattenChildren(children) {
  return /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));
}
