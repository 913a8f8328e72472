import { createButton } from "../lib/components.js";
import { toQueryString } from "../lib/http.js";
import { callApi, getSignInUrl } from "./api.js";

/** @param {string} brand */
export function getFollowPath(brand) {
  return `/api/follows${toQueryString({ brand })}`;
}

/**
 * Creates a like or follow button, which sends PUT to `path` to set it and DELETE to clear it.
 * @param {{path: string, pressed: boolean, signedIn: boolean, label: import("../lib/dom.js").Child,
 *   className: string, onChange?: (pressed: boolean) => void}} options
 */
export function createToggleButton({ path, pressed, signedIn, label, className, onChange }) {
  const element = createButton(label, toggleState, `toggle ${className}`);
  element.setAttribute("aria-pressed", String(pressed));

  async function toggleState() {
    if (!signedIn) {
      location.assign(getSignInUrl());
      return;
    }
    await callApi(`${pressed ? "DELETE" : "PUT"} ${path}`);
    pressed = !pressed;
    element.setAttribute("aria-pressed", String(pressed));
    onChange?.(pressed);
  }

  return element;
}
