import AxeBuilder from "@axe-core/playwright";
import { expect, test as base } from "@playwright/test";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {import("@playwright/test").Locator} Locator */

const MAX_TAB_PRESSES = 400;

/**
 * Returns a driver that operates `page` with the keyboard only.
 * @param {Page} page
 */
export function createKeyboardUser(page) {
  /** The open modal dialog, or else the body. */
  const activeRoot = page.locator("dialog[open], body:not(:has(dialog[open]))");

  /** @param {Locator} target */
  async function tabTo(target) {
    await expect(target).toBeEnabled();
    for (
      let tabCount = 0;
      !(await target.evaluate((element) => element === document.activeElement));
      tabCount++
    ) {
      if (tabCount === MAX_TAB_PRESSES) {
        throw new Error(`${target} cannot be reached with Tab`);
      }
      await page.keyboard.press("Tab");
    }
  }

  /**
   * Focuses the button or link called `name` with Tab, and presses Enter.
   * @param {string | RegExp} name
   */
  async function activateControl(name) {
    const roleOptions = { name, exact: true };
    const target = activeRoot
      .getByRole("button", roleOptions)
      .or(activeRoot.getByRole("link", roleOptions));
    await tabTo(target);
    const navigates = await target.evaluate((element) => element.matches("a:not([download])"));
    await Promise.all([
      navigates && page.waitForEvent("domcontentloaded"),
      page.keyboard.press("Enter"),
    ]);
  }

  return {
    tabTo,
    activateControl,

    /**
     * Opens `path` with `token` in its fragment, and confirms the sign-in.
     * @param {string} path
     * @param {{token: string}} shopper
     */
    async signInByLink(path, { token }) {
      await page.goto(`${path}#token=${token}`);
      await activateControl("Continue");
      await expect(page.locator("main[aria-busy]")).toHaveCount(0);
    },

    /**
     * Replaces the value of each field. In a select element, typing selects an option.
     * @param {Record<string, string>} fields by label
     */
    async fillFields(fields) {
      for (const [label, text] of Object.entries(fields)) {
        await tabTo(activeRoot.getByLabel(label, { exact: true }));
        await page.keyboard.press("ControlOrMeta+a");
        await page.keyboard.type(text);
      }
    },

    /** @param {string | RegExp} text */
    expectText: (text) =>
      expect(page.getByText(text).filter({ visible: true }).first()).toBeVisible(),

    /** Asserts that the page has loaded, passes axe-core and has no horizontal overflow. */
    async expectAccessiblePage() {
      await expect(page.locator("main[aria-busy]:visible")).toHaveCount(0);
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      expect(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)])).toEqual([]);
      expect(
        await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
      ).toBeLessThanOrEqual(0);
    },
  };
}

/** Fails a test on a script error, a security policy violation or a cross-origin request. */
export const test = base.extend(
  /** @type {import("@playwright/test").Fixtures<{user: ReturnType<typeof createKeyboardUser>}, {}, import("@playwright/test").PlaywrightTestArgs & import("@playwright/test").PlaywrightTestOptions>} */ ({
    user: async ({ page, baseURL }, use) => {
      /** @type {string[]} */
      const errors = [];
      page.on("pageerror", (error) => errors.push(String(error.stack)));
      page.on(
        "console",
        (message) =>
          /Content Security Policy|Trusted/i.test(message.text()) && errors.push(message.text()),
      );
      page.on(
        "request",
        (request) =>
          request.url().startsWith("http") &&
          !request.url().startsWith(`${baseURL}/`) &&
          errors.push(request.url()),
      );
      await use(createKeyboardUser(page));
      expect(errors).toEqual([]);
    },
  }),
);

export { expect };
