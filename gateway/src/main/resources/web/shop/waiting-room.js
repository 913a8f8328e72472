import { createButton, createLink } from "../lib/components.js";
import { h, renderIfChanged, setText } from "../lib/dom.js";
import { formatCount, formatNumber } from "../lib/format.js";
import { hasErrorCode, ignoreProblem, retryRequest } from "../lib/http.js";
import { callApi, getSignInUrl } from "./api.js";
import { addTickListener, createCountdown, getServerTime } from "./clock.js";
import { getSaleState, isSoldOut } from "./sale.js";
import { createPanel } from "./sale-components.js";

/**
 * @typedef {{state: string, place?: number, position?: number, waitSeconds?: number, pollSeconds?:
 *   number, pass?: string, expiresAt?: string, reason?: string}} WaitingRoomStatus
 */

/**
 * Creates the panel that shows the shopper's status in the waiting room.
 * @param {import("./sale.js").Sale} sale
 * @param {import("./api.js").Account | null} account
 */
export async function createWaitingRoomPanel(sale, account) {
  const path = `/api/sales/${sale.id}/queue`;
  const title = document.title;
  const element = h("div", { "aria-live": "polite" });
  // Not announced: these change so often that a screen reader would read nothing else.
  const position = h("p", { class: "large-text numeric", "aria-live": "off" });
  const estimate = h("p", { "aria-live": "off" });
  /** @type {WaitingRoomStatus} */
  let status = { state: "outside" };
  let polledAt = 0;

  async function refreshStatus() {
    polledAt = Infinity;
    try {
      status = await callApi(`GET ${path}`);
    } catch (error) {
      status = hasErrorCode(error, "not-found") ? { state: "outside" } : status;
      ignoreProblem(error);
    }
    polledAt = getServerTime();
  }

  async function joinWaitingRoom() {
    status = await retryRequest(() => callApi(`POST ${path}`));
    polledAt = getServerTime();
  }

  function getPosition() {
    return Math.min(status.position ?? Infinity, (status.place ?? Infinity) - (sale.admitted ?? 0));
  }

  function getStage() {
    if (status.state === "admitted") {
      return getServerTime() < Date.parse(status.expiresAt ?? "") ? "admitted" : "expired";
    }
    if (isSoldOut(sale)) {
      return "sold-out";
    }
    return status.state === "waiting" && !status.place ? "early" : (status.reason ?? status.state);
  }

  function renderPanel() {
    switch (getStage()) {
      case "early":
        return createPanel(
          "You are in the waiting room",
          h(
            "p",
            "",
            "Everyone who is here at the start gets a random place. Reloading does not change yours.",
          ),
        );
      case "waiting":
        return createPanel(
          "Your place in line",
          position,
          estimate,
          h("p", "hint", "You keep your place if you reload."),
        );
      case "admitted":
        return createPanel(
          "It is your turn",
          h("p", "", "You have ", createCountdown(status.expiresAt ?? ""), " to order."),
        );
      case "expired":
        return createPanel(
          "Your turn has run out",
          h("p", "", "Join again for a place at the back of the line."),
          createButton("Join again", joinWaitingRoom, "primary"),
        );
      case "sold-out":
        return createPanel(
          "Sold out",
          h("p", "", "Everything has gone, so the waiting room has closed."),
        );
      default:
        return createPanel(
          "This sale has a waiting room",
          h(
            "p",
            "",
            "Shoppers are let in by turns. Those who join before the start get a random place.",
          ),
          account
            ? createButton("Join the waiting room", joinWaitingRoom, "primary")
            : createLink("Sign in to join", getSignInUrl(), "button primary"),
        );
    }
  }

  if (account) {
    await refreshStatus();
  }
  addTickListener(() => {
    element.hidden = getSaleState(sale) === "ended";
    const waiting =
      status.state === "waiting" || (status.reason === "sold-out" && !isSoldOut(sale));
    // The event stream updates the position once `place` is known, so poll less often.
    const intervalFactor = status.place && sale.admitted !== undefined ? 3 : 1;
    const intervalSeconds = getPosition() <= 0 ? 0.5 : intervalFactor * (status.pollSeconds ?? 1);
    if (waiting && !element.hidden && getServerTime() - polledAt > intervalSeconds * 1000) {
      refreshStatus();
    }
    setText(position, formatNumber(Math.max(1, getPosition())));
    setText(
      estimate,
      status.waitSeconds === undefined
        ? "The line is standing still for now."
        : formatWaitTime(status.waitSeconds),
    );
    renderIfChanged(element, getStage(), () => {
      document.title = getStage() === "admitted" ? `Your turn! ${title}` : title;
      return renderPanel();
    });
  });
  return { element, getPass: () => (getStage() === "admitted" ? status.pass : undefined) };
}

/** @param {number} seconds */
function formatWaitTime(seconds) {
  return seconds < 60
    ? "Less than a minute to go."
    : `About ${formatCount(Math.round(seconds / 60), "minute")} to go.`;
}
