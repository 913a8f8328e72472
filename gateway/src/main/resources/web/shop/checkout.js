import { createLink, createNotice, getErrorMessage } from "../lib/components.js";
import { h, renderIfChanged, replaceContent } from "../lib/dom.js";
import { ignoreProblem, isRetryable } from "../lib/http.js";
import { createAddressPicker } from "./addresses.js";
import { getSignInUrl } from "./api.js";
import { addTickListener } from "./clock.js";
import { findPendingAttempt, submitOrder } from "./order-attempt.js";
import { createRafflePanel } from "./raffle.js";
import { findItem, getSaleState } from "./sale.js";
import { createWaitingRoomPanel } from "./waiting-room.js";
import { createWaitlistPanel } from "./waitlist.js";

/** @typedef {import("./sale.js").Line} Line */

/**
 * The states of the main button. Those with a `route` are enabled.
 * @type {Record<string, {label: string, route?: string}>}
 */
const BUTTON_STATES = {
  buy: { label: "Buy now", route: "orders" },
  enter: { label: "Enter the raffle", route: "raffle" },
  wait: { label: "Join the waitlist", route: "waitlist" },
  scheduled: { label: "Not open yet" },
  paused: { label: "Paused for a moment" },
  ended: { label: "This sale has ended" },
};

const UNKNOWN_OUTCOME_MESSAGE =
  "There was no answer; look under Orders, or press again, which will not order twice.";

/**
 * Creates the controls that order the lines from `getLines`, for any admission mode.
 * @param {import("./sale.js").Sale} sale
 * @param {import("./api.js").Account | null} account
 * @param {() => Line[]} getLines
 * @param {boolean} isCart whether the lines are the shopper's cart, which an order empties
 */
export async function createCheckout(sale, account, getLines, isCart) {
  const [waitingRoom, raffle, waitlist, addressPicker] = await Promise.all([
    sale.admission === "queue" ? createWaitingRoomPanel(sale, account) : null,
    sale.admission === "raffle" ? createRafflePanel(sale, account) : null,
    account && createWaitlistPanel(sale),
    account && sale.ships && getSaleState(sale) !== "ended" ? createAddressPicker() : null,
  ]);
  const buttonContainer = h("div", "buy");
  const message = h("div", { role: "alert" });
  let busy = false;

  /** After the draw, a raffle's remaining units are sold as in an open sale. */
  const isDrawPending = () => raffle && sale.raffle?.stage !== "drawn";

  function getButtonState() {
    const state = getSaleState(sale);
    if (state === "ended") {
      return state;
    }
    const inStock = getLines().every(({ sku }) => findItem(sale, sku)?.available);
    if (
      getLines().length === 0 ||
      (waitingRoom && !waitingRoom.getPass()) ||
      (isDrawPending() && !raffle?.canEnter())
    ) {
      return "none";
    }
    if (!account) {
      return "sign-in";
    }
    if (state !== "open") {
      return state;
    }
    if (isDrawPending()) {
      return "enter";
    }
    if (inStock) {
      return "buy";
    }
    // Joining the waitlist would replace a raffle entry and lose its rank.
    return waitlist?.isWaiting() || raffle?.isPending() ? "none" : "wait";
  }

  /** @param {string} route */
  function handleClick(route) {
    if (busy || !account) {
      return;
    }
    if (addressPicker && !addressPicker.getSelectedId()) {
      addressPicker.addAddress();
      return;
    }
    const asCart = isCart && route === "orders";
    submitRequest({
      shopper: account.shopper,
      route: `POST /api/sales/${sale.id}/${asCart ? "cart/order" : route}`,
      body: { lines: getLines(), addressId: addressPicker?.getSelectedId() },
      pass: waitingRoom?.getPass(),
    });
  }

  /** @param {import("./order-attempt.js").OrderRequest} request */
  async function submitRequest(request) {
    busy = true;
    buttonContainer.firstElementChild?.setAttribute("aria-disabled", "true");
    replaceContent(message);
    try {
      const outcome = await submitOrder(sale.id, request, () => {
        if (!message.firstChild) {
          replaceContent(
            message,
            createNotice(
              "info",
              "No answer yet, so we keep trying; stay here, and you will not be ordering twice.",
            ),
          );
        }
      });
      if (outcome.id) {
        location.assign(`/orders/${outcome.id}`);
        return;
      }
      await Promise.all([raffle?.refreshEntry(), waitlist?.refreshEntry()]).catch(ignoreProblem);
      replaceContent(message);
    } catch (error) {
      ignoreProblem(error);
      replaceContent(
        message,
        createNotice(
          "error",
          isRetryable(error) ? UNKNOWN_OUTCOME_MESSAGE : getErrorMessage(error),
        ),
      );
    }
    busy = false;
    buttonContainer.firstElementChild?.removeAttribute("aria-disabled");
  }

  /** @param {string} buttonState */
  function createActionButton(buttonState) {
    if (buttonState === "sign-in") {
      return createLink(
        isDrawPending() ? "Sign in to enter" : "Sign in to buy",
        getSignInUrl(),
        "button primary",
      );
    }
    const { label, route } = BUTTON_STATES[buttonState] ?? {};
    return (
      label &&
      h(
        "button",
        {
          type: "button",
          class: "button primary",
          disabled: !route,
          onclick: () => route && handleClick(route),
        },
        label,
      )
    );
  }

  // Keep the button during an attempt: this order itself may take the last unit.
  addTickListener(
    () =>
      busy ||
      renderIfChanged(buttonContainer, getButtonState(), () =>
        createActionButton(getButtonState()),
      ),
  );
  // A raffle entry is also a waitlist entry, and the raffle panel already shows it.
  addTickListener(() => waitlist?.element.toggleAttribute("hidden", Boolean(raffle?.isPending())));
  const pendingAttempt = account && findPendingAttempt(sale.id, account.shopper);
  if (pendingAttempt) {
    submitRequest(pendingAttempt);
  }
  return h(
    "div",
    "stack",
    waitingRoom?.element,
    raffle?.element,
    waitlist?.element,
    addressPicker?.element,
    buttonContainer,
    message,
  );
}
