import { createButton, getErrorMessage, showToast } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { showDialog } from "../lib/forms.js";
import { hasErrorCode, ignoreProblem, retryRequest, sendRequest } from "../lib/http.js";
import { loadValue, storeValue } from "./storage.js";

// A shop with its own accounts links here with #token=… in the URL. An attacker could send a link
// with their own token and receive the visitor's address and orders, so the visitor must confirm.

/** Resolves once the token in the URL fragment, if any, has been accepted or discarded. */
export const linkSignInComplete = signInFromLink().catch((error) => {
  ignoreProblem(error);
  showToast(getErrorMessage(error));
});

addEventListener("hashchange", () => getFragmentToken() && location.reload());

function getFragmentToken() {
  return new URLSearchParams(location.hash.slice(1)).get("token");
}

async function signInFromLink() {
  const token = getFragmentToken();
  if (!token) {
    return;
  }
  history.replaceState(null, "", location.pathname + location.search);
  const [linkAccount, currentAccount] = await Promise.all([
    /^[\w.-]+$/.test(token) ? findTokenOwner(token) : null,
    findTokenOwner(loadValue("token")),
  ]);
  if (!linkAccount) {
    showToast("This link no longer signs you in; follow a new one from the shop.");
  } else if (
    linkAccount.shopper === currentAccount?.shopper ||
    (await confirmSignIn(linkAccount, currentAccount))
  ) {
    storeValue("token", token);
  }
}

/**
 * @param {string | null} token if null, the session cookie is used
 * @returns {Promise<import("./api.js").Account | null>}
 */
async function findTokenOwner(token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  try {
    return (await retryRequest(() => sendRequest("GET /api/account", { headers }))).data;
  } catch (error) {
    if (!hasErrorCode(error, "unauthorized")) {
      throw error;
    }
    return null;
  }
}

/**
 * @param {import("./api.js").Account} linkAccount
 * @param {import("./api.js").Account | null} currentAccount
 */
async function confirmSignIn(linkAccount, currentAccount) {
  let confirmed = false;
  await showDialog("Sign in with this link?", (close) => {
    const declineButton = createButton(
      currentAccount ? `Stay ${currentAccount.email ?? currentAccount.shopper}` : "Do not sign in",
      close,
    );
    declineButton.autofocus = true;
    const acceptSignIn = () => {
      confirmed = true;
      close();
    };
    return h(
      "div",
      "stack",
      h("p", "", "It signs you in as ", h("b", "", linkAccount.shopper), "."),
      h(
        "p",
        "",
        "Continue only if you came from your own account at the shop. If someone sent you the link, they would get your address and what you order.",
      ),
      h("div", "actions", createButton("Continue", acceptSignIn, "primary"), declineButton),
    );
  });
  return confirmed;
}
