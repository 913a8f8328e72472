import {
  ADMIN_TOKEN,
  createSale,
  createShopper,
  getTimeFromNow,
  HTML_INJECTION_TEXT,
} from "./api-fixtures.js";
import { expect, test } from "./keyboard-user.js";

test("the demo sale loads its images, and is under 100 kB without them", async ({ page, user }) => {
  /** @type {Promise<Buffer>[]} */
  const bodies = [];
  page.on("response", (response) => {
    if (
      response.status() === 200 &&
      !["image", "eventsource"].includes(response.request().resourceType())
    ) {
      bodies.push(response.body());
    }
  });
  await page.goto("/sales/demo");
  await expect(page).toHaveTitle(/^Launch week drop/);
  await user.expectAccessiblePage();
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + body.length, 0);
  console.log(`The sale page has ${bytes} bytes before compression, in ${bodies.length} responses`);
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThan(100_000);
  await expect
    .poll(() =>
      page.evaluate(
        () =>
          [...document.querySelectorAll("main img")].filter(
            (image) => /** @type {HTMLImageElement} */ (image).naturalWidth,
          ).length,
      ),
    )
    .toBe(4);
});

test("names with HTML and quotes are escaped in the shop and the console", async ({
  page,
  user,
}) => {
  const sale = await createSale(
    { name: HTML_INJECTION_TEXT },
    {},
    { name: HTML_INJECTION_TEXT, brand: HTML_INJECTION_TEXT, description: HTML_INJECTION_TEXT },
  );
  const shopper = await createShopper();
  const order = await shopper.placeOrder(sale);
  await page.request.post("/api/admin/session", {
    headers: { Authorization: `Bearer ${ADMIN_TOKEN}` },
  });
  await user.signInByLink("/orders", shopper);
  const paths = [
    sale.path,
    sale.itemPath,
    `/orders/${order.id}`,
    "/orders",
    "/",
    "/admin",
    `/admin/sales/${sale.id}`,
  ];
  for (const path of paths) {
    await page.goto(path);
    await user.expectText(HTML_INJECTION_TEXT);
    await expect(page.locator('img[src="x"]')).toHaveCount(0);
  }
  await page.goto(sale.path);
  await expect(page.locator('meta[property="og:title"]')).toHaveAttribute(
    "content",
    HTML_INJECTION_TEXT,
  );
});

test("the security policy stops markup and inline scripts", async ({ page }) => {
  for (const path of ["/", "/admin"]) {
    const policy = (await page.goto(path))?.headers()["content-security-policy"];
    expect(policy).toContain("default-src 'none'; script-src 'self';");
    expect(policy).not.toContain("unsafe");
    await expect(page.evaluate(() => (document.body.innerHTML = "<b>bold</b>"))).rejects.toThrow(
      /TrustedHTML/,
    );
  }
});

test("the countdown uses the server's clock, even if the first requests for it fail", async ({
  page,
  user,
}) => {
  const sale = await createSale({ startsAt: getTimeFromNow(1800) });
  await page.clock.setSystemTime(Date.now() + 24 * 3_600_000);
  await page.route("**/api/time", (route) => route.abort(), { times: 3 });
  await page.goto(sale.path);
  await user.expectText(/Opens in (30:00|2\d:\d\d)/);
});

test.describe("in German, in Tokyo", () => {
  test.use({ locale: "de-DE", timezoneId: "Asia/Tokyo" });

  // Browsers give IQD no decimals, whereas ISO 4217 gives it three.
  for (const [currency, expectedPrice] of [
    ["EUR", /^1\.299,50\s€$/],
    ["JPY", /^129\.950\s¥$/],
    ["IQD", /^129,950\sIQD$/],
  ]) {
    test(`${currency} and times are formatted in the shopper's locale`, async ({ page, user }) => {
      const sale = await createSale(
        { currency, endsAt: "2099-11-11T12:00:00+01:00" },
        { price: 129950 },
      );
      await page.goto(sale.itemPath);
      await user.expectText(expectedPrice);
      await user.expectText("11.11.2099, 20:00");
    });
  }
});

test("a missing page and a failed request show error views", async ({ page, user }) => {
  for (const path of ["/nowhere", "/sales/none"]) {
    expect((await page.goto(path))?.status()).toBe(404);
    await user.expectText("Nothing here");
  }
  await page.route("**/api/sales", (route) => route.abort());
  await page.goto("/");
  await user.expectText("There was no answer; check your connection and try again.");
  await user.expectAccessiblePage();
  await page.unrouteAll();
  await user.activateControl("Try again");
  await user.expectText("In this sale");
});

test("with mail enabled, sign-up sends a link, and an invalid link shows an error", async ({
  page,
  user,
}) => {
  await page.route("**/api/account/options", (route) =>
    route.fulfill({ json: { enabled: true, mail: true, minPasswordLength: 8 } }),
  );
  await page.route("**/api/account", (route) =>
    route.request().postData() === '{"email":"zoe@shop.example"}'
      ? route.fulfill({ status: 202 })
      : route.continue(),
  );
  await page.goto("/account");
  await user.activateControl("Create an account");
  await user.fillFields({ "E-mail": "zoe@shop.example" });
  await user.activateControl("Send me a link");
  await user.expectText("Check your mail");
  await page.goto("/account#reset=stale", { waitUntil: "commit" });
  await user.fillFields({ "New password": "a long way round" });
  await user.activateControl("Save and sign in");
  await user.expectText("This link has expired or been used");
});

test("sign-in does not redirect to another origin", async ({ page, user }) => {
  await page.goto("/account?next=//elsewhere.example/");
  await user.activateControl("Create an account");
  await user.fillFields({
    "E-mail": `${crypto.randomUUID()}@shop.example`,
    Password: "a long way round",
  });
  await user.activateControl("Create account");
  await user.expectText("Your account");
});

test("a token link requires confirmation before it changes the account", async ({ page, user }) => {
  const [ownShopper, otherShopper] = [await createShopper(), await createShopper()];
  await ownShopper.placeOrder(await createSale());
  await user.signInByLink("/account", ownShopper);

  await page.goto(`/orders#token=${otherShopper.token}`);
  await user.expectText(`It signs you in as ${otherShopper.id}.`);
  await expect(page).toHaveURL("/orders");
  await user.activateControl(`Stay ${ownShopper.id}`);
  await user.expectText("€99.00");

  await page.goto("/account#token=stale");
  await user.expectText("This link no longer signs you in");
  // A token of the current account needs no confirmation.
  await page.goto(`/orders#token=${ownShopper.token}`);
  await user.expectText("€99.00");
});

test("the API reference works without cross-origin requests", async ({ page, user }) => {
  await page.goto("/api/docs");
  await page.getByText("Place an order", { exact: true }).click();
  await user.expectText("All remaining units are held");
  await user.expectText('"SHOE-42"');
  await page.getByText("Read the server's clock", { exact: true }).click();
  const timeOperation = page.locator(".opblock", { hasText: "/api/time" });
  await timeOperation.getByRole("button", { name: "Try it out" }).click();
  await timeOperation.getByRole("button", { name: "Execute" }).click();
  await expect(timeOperation.locator(".live-responses-table")).toContainText(/200.*"now"/s);
  // Swagger UI's sample page would load an external API without a security policy.
  expect((await page.goto("/webjars/swagger-ui/5.25.3/index.html"))?.status()).toBe(404);
});
