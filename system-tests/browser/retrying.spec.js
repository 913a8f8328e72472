import { callApi, createProblemResponse, createSale, createShopper } from "./api-fixtures.js";
import { createKeyboardUser, expect, test } from "./keyboard-user.js";

// The limit per shopper is 2, so only the idempotency key prevents a second order in these tests.

/** @type {Awaited<ReturnType<typeof createSale>>} */
let sale;
/** @type {Awaited<ReturnType<typeof createShopper>>} */
let shopper;

test.beforeEach(async ({ user }) => {
  [sale, shopper] = [await createSale(), await createShopper()];
  await user.signInByLink(sale.itemPath, shopper);
});

test("a double click creates one order, and a later click creates another", async ({
  page,
  user,
}) => {
  await page.getByRole("button", { name: "Buy now" }).dblclick();
  await user.expectText("It is yours");
  expect(await sale.readStock()).toMatchObject({ sold: 1 });

  await page.goBack();
  await user.activateControl("Buy now");
  await user.expectText("It is yours");
  expect(await sale.readStock()).toMatchObject({ sold: 2 });

  await page.goBack();
  await user.activateControl("Buy now");
  await expect(page.getByRole("alert")).toHaveText(
    /^That is over the limit for one shopper; [^.]*\.$/,
  );
});

test("Buy retries with the same key after a lost response, a proxy error and a 429", async ({
  page,
  user,
}) => {
  /** @type {string[]} */
  const keys = [];
  await page.route("**/api/sales/*/orders", async (route) => {
    switch (keys.push(route.request().headers()["idempotency-key"])) {
      case 1:
        await route.fetch();
        return route.abort("connectionreset");
      case 2:
        return route.fulfill({
          status: 502,
          contentType: "text/html",
          body: "<h1>Bad gateway</h1>",
        });
      case 3:
        return route.fulfill(
          createProblemResponse({ status: 429, code: "rate-limited", retryAfterSeconds: 1 }),
        );
      default:
        return route.continue();
    }
  });
  await user.activateControl("Buy now");
  await user.expectText("It is yours");
  expect(keys).toEqual(Array(4).fill(keys[0]));
  expect(await sale.readStock()).toMatchObject({ sold: 1 });
});

test("Buy keeps its key when the response comes from a proxy", async ({ page, user }) => {
  const html = { contentType: "text/html", body: "<h1>Sign in to the Wi-Fi</h1>" };
  const responses = [
    { status: 408 },
    { status: 403, json: { code: "blocked" } },
    { status: 200, ...html },
  ];
  /** @type {string[]} */
  const keys = [];
  await page.route("**/api/sales/*/orders", async (route) => {
    const mockResponse = responses[keys.push(route.request().headers()["idempotency-key"]) - 1];
    const response = await route.fetch();
    await route.fulfill(mockResponse ?? { response });
  });
  await user.activateControl("Buy now");
  await user.expectText("It is yours");
  expect(keys).toEqual(Array(4).fill(keys[0]));
  expect(await sale.readStock()).toMatchObject({ sold: 1 });
});

test("Buy times out after five minutes, and keeps its key when another tab orders", async ({
  page,
  user,
}) => {
  await page.route("**/api/sales/*/orders", (route) => route.fetch().then(() => route.abort()));
  await user.activateControl("Buy now");
  await user.expectText("No answer yet");
  await page.clock.setSystemTime(Date.now() + 6 * 60_000);
  await user.expectText("press again, which will not order twice");
  await page.unrouteAll({ behavior: "wait" });

  await callApi(`PUT /api/sales/${sale.id}/cart/${sale.sku}`, { quantity: 1 }, shopper.token);
  const tab = await page.context().newPage();
  await tab.goto(`${sale.path}/cart`);
  await createKeyboardUser(tab).activateControl("Buy now");
  await createKeyboardUser(tab).expectText("It is yours");
  await tab.close();

  // With a new idempotency key, this order would exceed the limit.
  await user.activateControl("Buy now");
  await user.expectText("It is yours");
  expect(await sale.readStock()).toMatchObject({ sold: 2 });
});

test("a reload after a lost response finds the order, even after the sale has ended", async ({
  page,
  user,
}) => {
  await page.route("**/api/sales/*/orders", (route) => route.fetch().then(() => route.abort()));
  await user.activateControl("Buy now");
  await user.expectText("No answer yet");
  await callApi(`POST /api/admin/sales/${sale.id}/end`);
  await page.goto("/orders");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.goto(sale.itemPath, { waitUntil: "commit" });
  await user.expectText("It is yours");
  expect(await sale.readStock()).toMatchObject({ sold: 1 });
});

test("polling shows a pause when event streams are blocked", async ({ page, user }) => {
  await page.route("**/events", (route) => route.abort());
  await page.reload();
  await user.expectText("Buy now");
  await callApi(`POST /api/admin/sales/${sale.id}/pause`);
  await expect(page.getByRole("button", { name: "Paused for a moment" })).toBeDisabled();
});
