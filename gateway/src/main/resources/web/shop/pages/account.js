import { createButton, createNotice, showToast } from "../../lib/components.js";
import { h, replaceContent } from "../../lib/dom.js";
import { formatAddressLines } from "../../lib/format.js";
import { createField, createForm, showFormDialog } from "../../lib/forms.js";
import { queryParameters, renderPage } from "../../lib/page.js";
import { readAddresses, showAddressDialog } from "../addresses.js";
import { callApi, getJson, readAccount } from "../api.js";
import { createAuthForms, createNewPasswordField, mapUnauthorizedError } from "../auth-forms.js";
import { storeValue } from "../storage.js";

/** @typedef {import("../auth-forms.js").AccountOptions} AccountOptions */

// Mailed links carry their token in the URL fragment, which is never sent to a server.
const fragmentParameters = new URLSearchParams(location.hash.slice(1));
addEventListener("hashchange", () => location.hash.startsWith("#reset=") && location.reload());

renderPage(async () => {
  const [options, account] = await Promise.all([getJson("/api/account/options"), readAccount()]);
  if (fragmentParameters.has("reset")) {
    return createResetForm(options);
  }
  if (!account) {
    return createAuthForms(options, redirectAfterSignIn);
  }
  return h(
    "div",
    "narrow stack",
    h(
      "div",
      "heading",
      h("h1", "", "Your account"),
      account.email && h("p", "muted", account.email),
    ),
    account.kind === "unconfirmed" && options.mail && createUnconfirmedNotice(account.email),
    await createAddressBook(),
    h(
      "div",
      "actions",
      createButton("Sign out", () => signOut("")),
      account.email && [
        createButton("Change password", () => showPasswordDialog(options), "link-style"),
        createButton("Sign out everywhere", () => signOut("?everywhere=true"), "link-style"),
      ],
    ),
  );
});

/** Redirects to the `next` parameter if it is a same-origin path, and otherwise reloads. */
function redirectAfterSignIn() {
  const next = queryParameters.get("next") ?? "";
  if (/^(\/[\w.-]+)+$/.test(next) && new URL(next, location.href).origin === location.origin) {
    location.replace(next);
  } else {
    location.reload();
  }
}

/** @param {AccountOptions} options */
function createResetForm(options) {
  /** @param {Record<string, string>} values */
  async function submit({ password }) {
    await callApi("POST /api/account/reset", {
      token: fragmentParameters.get("reset"),
      password,
    }).catch((error) => {
      if (error.field === "token") {
        error.message = "This link has expired or been used; ask for a new one under Account.";
      }
      throw error;
    });
    location.replace("/account");
  }
  return h(
    "div",
    "auth-form card stack",
    h("h1", "", "Choose a password"),
    createForm(
      createNewPasswordField("New password", "password", options),
      "Save and sign in",
      submit,
    ),
  );
}

/** @param {string | undefined} email */
function createUnconfirmedNotice(email) {
  const sendLink = async () => {
    await callApi("POST /api/account/reset-mail", { email });
    showToast("A link is on its way to you.");
  };
  return createNotice(
    "info",
    "Some sales are only for confirmed e-mail addresses. ",
    createButton("Send me a link", sendLink, "link-style"),
  );
}

async function createAddressBook() {
  const list = h("div");

  /** @param {import("../../lib/types.js").Address} address */
  function createAddressRow(address) {
    const removeAddress = () => callApi(`DELETE /api/addresses/${address.id}`).then(renderList);
    const lines = h("p", "description", formatAddressLines(address).join("\n"));
    return h(
      "li",
      "space-between",
      lines,
      createButton(
        ["Remove", h("span", "visually-hidden", ` ${address.line1}`)],
        removeAddress,
        "link-style",
      ),
    );
  }

  async function renderList() {
    const addresses = await readAddresses();
    replaceContent(
      list,
      addresses.length
        ? h("ul", "rows", addresses.map(createAddressRow))
        : h("p", "muted", "Save one now, and be quicker when a sale opens."),
    );
  }

  await renderList();
  return h(
    "div",
    "card stack",
    h(
      "div",
      "space-between",
      h("h2", "", "Addresses"),
      createButton("Add an address", () => showAddressDialog(renderList)),
    ),
    list,
  );
}

/** @param {AccountOptions} options */
function showPasswordDialog(options) {
  const fields = [
    createField("Current password", "password", {
      type: "password",
      autocomplete: "current-password",
    }),
    createNewPasswordField("New password", "newPassword", options),
  ];
  showFormDialog("Change your password", fields, "Change password", async (values) => {
    await mapUnauthorizedError(
      callApi("POST /api/account/password", values),
      "That is not your current password; check it and try again.",
    );
    showToast("Your password is changed, and other devices are signed out.");
  });
}

/** @param {string} queryString */
async function signOut(queryString) {
  storeValue("token", undefined);
  if (await readAccount()) {
    await callApi(`DELETE /api/account/session${queryString}`);
  }
  location.assign("/");
}
