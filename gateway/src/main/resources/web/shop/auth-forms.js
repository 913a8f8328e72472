import { createButton, createEmptyState, createNotice } from "../lib/components.js";
import { h, replaceContent } from "../lib/dom.js";
import { createField, createForm } from "../lib/forms.js";
import { hasErrorCode, ProblemError } from "../lib/http.js";
import { callApi } from "./api.js";

/** @typedef {{enabled: boolean, mail: boolean, minPasswordLength: number}} AccountOptions */

/**
 * @param {string} label
 * @param {string} name
 * @param {AccountOptions} options
 */
export function createNewPasswordField(label, name, { minPasswordLength: minlength }) {
  return createField(
    label,
    name,
    { type: "password", autocomplete: "new-password", minlength },
    `At least ${minlength} characters.`,
  );
}

/**
 * Awaits `request`, and replaces the message of a 401 with `title`.
 * @param {Promise<unknown>} request
 * @param {string} title
 */
export async function mapUnauthorizedError(request, title) {
  try {
    await request;
  } catch (error) {
    throw hasErrorCode(error, "unauthorized")
      ? new ProblemError({ status: 401, code: "unauthorized", title })
      : error;
  }
}

/**
 * Creates the sign-in, sign-up and password reset forms.
 * @param {AccountOptions} options
 * @param {() => void} onSignedIn
 */
export function createAuthForms(options, onSignedIn) {
  if (!options.enabled) {
    return createEmptyState(
      h("h1", "", "Sign in at the shop"),
      "This sale uses the shop's own accounts. Sign in there, and follow its link to the sale.",
    );
  }
  const element = h("div", "auth-form card stack");
  const createEmailField = () =>
    createField("E-mail", "email", { type: "email", autocomplete: "username" });

  /**
   * @param {Record<string, string>} values
   * @param {string} errorMessage
   */
  async function openSession(values, errorMessage) {
    await mapUnauthorizedError(callApi("POST /api/account/session", values), errorMessage);
    onSignedIn();
  }

  function showSignInForm() {
    const fields = [
      createEmailField(),
      createField("Password", "password", { type: "password", autocomplete: "current-password" }),
    ];
    replaceContent(
      element,
      h("h1", "", "Sign in"),
      createForm(fields, "Sign in", (values) =>
        openSession(values, "That e-mail and password do not match; check both and try again."),
      ),
      h(
        "div",
        "space-between",
        createButton("Create an account", showSignUpForm, "link-style"),
        options.mail && createButton("Forgot your password?", showResetForm, "link-style"),
      ),
    );
  }

  function showSignUpForm() {
    /** @param {Record<string, string>} values */
    async function submit(values) {
      await callApi("POST /api/account", values);
      await openSession(
        values,
        "That did not sign you in; if you already have an account, sign in with its password.",
      );
    }
    const signUpForm = options.mail
      ? createMailLinkForm("/api/account")
      : createForm(
          [createEmailField(), createNewPasswordField("Password", "password", options)],
          "Create account",
          submit,
        );
    replaceContent(
      element,
      h("h1", "", "Create an account"),
      signUpForm,
      createButton("I already have an account", showSignInForm, "link-style"),
    );
  }

  function showResetForm() {
    replaceContent(
      element,
      h("h1", "", "Reset your password"),
      createMailLinkForm("/api/account/reset-mail"),
      createButton("Back to signing in", showSignInForm, "link-style"),
    );
  }

  /** @param {string} path */
  function createMailLinkForm(path) {
    const statusElement = h("div", { role: "status" });
    return createForm([createEmailField(), statusElement], "Send me a link", async (values) => {
      await callApi(`POST ${path}`, values);
      replaceContent(
        statusElement,
        createNotice("success", "Check your mail, and follow the link to choose a password."),
      );
    });
  }

  showSignInForm();
  return element;
}
