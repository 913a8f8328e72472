import { createHmac } from "node:crypto";
import { readFile } from "node:fs/promises";
import {
  ADMIN_TOKEN,
  callApi,
  createProblemResponse,
  createProduct,
  createSale,
  createShopper,
  createUniqueId,
} from "./api-fixtures.js";
import { createKeyboardUser, expect, test } from "./keyboard-user.js";

test.use({ viewport: { width: 1280, height: 800 } });

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} path
 */
async function openAsAdmin(page, path) {
  await page.request.post("/api/admin/session", {
    headers: { Authorization: `Bearer ${ADMIN_TOKEN}` },
  });
  await page.goto(path);
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} term
 */
function locateMetric(page, term) {
  return page.locator(`dt:text-is("${term}") + dd`);
}

test("an operator runs a whole sale", async ({ page, user }) => {
  const [sku, id] = [createUniqueId("LAMP"), createUniqueId("evening")];
  await page.goto("/admin/products");
  await user.fillFields({ "Access key": "a guess" });
  await user.activateControl("Sign in");
  await user.expectText("Access key is wrong");
  await user.expectAccessiblePage();
  await user.fillFields({ "Access key": ADMIN_TOKEN });
  await user.activateControl("Sign in");

  await user.activateControl("New product");
  await user.fillFields({
    Name: `Lamp ${sku}`,
    SKU: sku,
    "List price": "1,299",
    Currency: "EUR",
    Stock: "8",
  });
  await page
    .getByLabel("Upload a picture")
    .setInputFiles({ name: "lamp.png", mimeType: "image/png", buffer: await page.screenshot() });
  await user.activateControl("Save product");
  await user.expectText("List price must be an amount such as 1299.00");
  await user.expectAccessiblePage();
  await user.fillFields({ "List price": "49,9" });
  await user.activateControl("Save product");
  await user.expectText("is saved");
  expect(await callApi(`GET /api/admin/products/${sku}`)).toMatchObject({
    listPrice: 4990,
    imageUrl: expect.stringMatching(/^\/pictures\/\w+\.png$/),
  });
  await user.expectAccessiblePage();

  await page.goto("/admin/new-sale");
  await user.fillFields({ Name: id });
  // The unfiltered results may also list the product. Trigger exactly one search and wait for it,
  // so that it cannot replace the focused button.
  const unfilteredResults = await page.locator(".search-results").elementHandle();
  await user.tabTo(page.getByLabel("Find a product"));
  await page.keyboard.insertText(sku);
  await unfilteredResults?.waitForElementState("hidden");
  await user.activateControl(`Add Lamp ${sku}`);
  const price = page.getByLabel("Price", { exact: true });
  await expect(price).toHaveValue("49.90");
  await page.getByLabel("Currency").selectOption("JPY");
  await expect(price).toHaveValue("");
  await page.getByLabel("Currency").selectOption("EUR");
  await user.fillFields({ Price: "39.90", Units: "3" });
  await page.getByLabel("Starts").fill("2099-07-01T12:00");
  await user.expectText("Europe/Berlin · 2099-07-01 10:00 UTC");
  await user.tabTo(page.getByRole("radio", { name: "Your checkout" }));
  await page.keyboard.press("ArrowUp");
  await user.activateControl("Create sale");
  await user.expectText("Ends must be after");
  await user.expectAccessiblePage();
  await page.getByLabel("Ends").fill("2099-07-01T13:00");
  await user.activateControl("Create sale");
  await user.expectText("Ready to open");
  await user.expectAccessiblePage();
  expect(await callApi(`GET /api/admin/sales/${id}`)).toMatchObject({
    startsAt: "2099-07-01T10:00:00Z",
    payment: "test",
    items: [{ price: 3990, stock: 3 }],
  });

  await user.activateControl("Edit");
  await page.getByLabel("Starts").fill("2020-01-01T00:00");
  await user.activateControl("Save sale");
  await user.expectText(/^Live$/);
  const [ann, bob] = [await createShopper(), await createShopper()];
  const [paidOrder, heldOrder] = [
    await ann.placeOrder({ id, sku }),
    await bob.placeOrder({ id, sku }),
  ];
  await callApi(`POST /api/orders/${paidOrder.id}/pay`, undefined, ann.token);
  await callApi(`POST /api/sales/${id}/views`, { visitor: ann.id });
  await expect(page.locator(".stock-summary dd")).toHaveText(["1", "1", "1", "€39.90"]);
  await expect(locateMetric(page, "Visitors")).toHaveText("1");
  await user.expectText(/^peak [12]$/);

  await user.activateControl("Pause");
  await user.expectText("The sale is paused");
  await expect(ann.placeOrder({ id, sku })).rejects.toThrow("paused");
  await user.expectText("Refused in these two minutes: Paused 1");
  await user.activateControl("Resume");
  await user.activateControl("Add stock");
  await user.fillFields({ Units: "4" });
  await user.activateControl("Move stock");
  await expect(locateMetric(page, "Available")).toHaveText("5");
  await user.activateControl("End sale");
  await user.expectAccessiblePage();
  await user.activateControl("End the sale");
  await user.expectText(/^Ended$/);

  await page.goto(`/admin/orders?sale=${id}`);
  await user.fillFields({ Search: bob.id });
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(new RegExp(bob.id));
  await expect(page.locator("tbody tr")).toHaveCount(1);
  await user.expectAccessiblePage();
  await user.activateControl(heldOrder.id);
  await user.activateControl("Cancel order");
  await user.activateControl("Cancel the order");
  await user.expectText(/^Cancelled$/);
  await user.expectAccessiblePage();

  await user.activateControl(id);
  await user.expectText(/^Settled$/);
  const download = page.waitForEvent("download");
  await user.activateControl("Export orders");
  expect(await readFile(await (await download).path(), "utf8")).toContain(
    `${paidOrder.id},${ann.id}`,
  );
  expect((await download).url()).toMatch(/orders\.csv\?for=excel$/);
  await user.activateControl("Audit and history");
  await user.expectText("Balanced.");
  await user.expectText(`4 of ${sku} added`);
  await user.expectAccessiblePage();
  expect(await callApi(`GET /api/admin/products/${sku}`)).toMatchObject({ stock: 7 });
});

test("a named operator is logged, and locked out once revoked", async ({ page, user, browser }) => {
  const [name, sale] = [createUniqueId("Ann"), await createSale()];
  await openAsAdmin(page, "/admin/operators");
  await user.activateControl("Add an operator");
  await user.fillFields({ Name: name });
  await user.activateControl("Add operator");
  const key = await page.getByLabel("Access key").inputValue();
  await user.activateControl("Done");
  await user.expectAccessiblePage();

  const annsPage = await browser.newPage();
  const ann = createKeyboardUser(annsPage);
  await annsPage.goto(`/admin/sales/${sale.id}`);
  await ann.fillFields({ "Access key": key });
  await ann.activateControl("Sign in");
  await ann.activateControl("Pause");
  await ann.expectText("The sale is paused");

  await user.activateControl(`Revoke ${name}`);
  await user.activateControl("Revoke access");
  await ann.expectText("Sign in to the console");
  await annsPage.close();
  await user.activateControl("Activity");
  await expect(page.getByRole("row", { name: `Pause ${sale.id}` })).toContainText(`${name}Done`);
  await expect(page.getByRole("row", { name: `Revoke the operator ${name}` })).toContainText(
    "Admin token",
  );
  await user.expectAccessiblePage();
  await user.activateControl("Sign out");
  await user.expectText("Sign in to the console");
});

test("a running sale stays reachable when the sale list request fails", async ({ page, user }) => {
  const name = createUniqueId("Drop");
  await createSale({ name });
  await page.route("**/api/admin/sales?*", (route) =>
    route.fulfill(
      createProblemResponse({
        status: 503,
        code: "unavailable",
        detail: "Postgres did not answer",
      }),
    ),
  );
  await openAsAdmin(page, "/admin");
  await user.expectText("Postgres did not answer.");
  await user.activateControl(name);
  await user.expectText("Pause");
});

test("an import shows errors by row, and writes nothing until its preview is confirmed", async ({
  page,
  user,
}) => {
  const sku = createUniqueId("MUG");
  /** @param {string} price */
  const selectCsvFile = (price) =>
    page.getByLabel("CSV file").setInputFiles({
      name: "products.csv",
      mimeType: "text/csv",
      buffer: Buffer.from(
        `sku;name;list_price;currency;colour\n${sku};Tasse für zwei;${price};EUR;blue\n`,
      ),
    });
  await openAsAdmin(page, "/admin/import");
  await selectCsvFile("cheap");
  await user.expectText(/row 2.*list_price.*cheap/i);
  await selectCsvFile("1.299,50");
  await expect(page.getByRole("row", { name: sku })).toContainText("€1,299.50");
  await user.expectText("These columns will be ignored: colour");
  await user.expectAccessiblePage();
  await expect(callApi(`GET /api/admin/products/${sku}`)).rejects.toThrow("404");
  await user.activateControl("Import 1 product");
  await user.expectText("Imported: 1 new");
  expect(await callApi(`GET /api/admin/products/${sku}`)).toMatchObject({ name: "Tasse für zwei" });
});

test("a product's form overwrites neither newer stock nor another product", async ({
  page,
  user,
}) => {
  const name = createUniqueId("Mug");
  const sku = await createProduct({ name });
  await openAsAdmin(page, "/admin/products");
  await user.fillFields({ "Search products": name.toUpperCase() });
  await expect(page.locator("tbody tr")).toHaveCount(1);
  await user.activateControl(`Edit ${name}`);
  await expect(page.getByRole("dialog")).toBeVisible();
  await createSale({}, { sku });
  await user.activateControl("Save product");
  await user.expectText("has changed since you opened it");
  await page.keyboard.press("Escape");
  await user.activateControl("New product");
  await user.fillFields({ Name: "Another", SKU: sku, "List price": "1", Stock: "1" });
  await user.activateControl("Save product");
  await user.expectText("SKU is taken");
  expect(await callApi(`GET /api/admin/products/${sku}`)).toMatchObject({ name, stock: 90 });
});

test("a large photo is scaled down before it is uploaded", async ({ page, user }) => {
  await openAsAdmin(page, "/admin/products");
  const photo = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 3200, height: 400 });
    const noise = new ImageData(canvas.width, canvas.height);
    noise.data.forEach((_, i) => (noise.data[i] = (Math.imul(i, i ^ 0x9e3779b9) >>> 20) & 255));
    canvas.getContext("2d")?.putImageData(noise, 0, 0);
    return canvas.toDataURL().split(",")[1];
  });
  await user.activateControl("New product");
  await page.getByLabel("Upload a picture").setInputFiles({
    name: "photo.png",
    mimeType: "image/png",
    buffer: Buffer.from(photo, "base64"),
  });
  await user.expectText("Uploaded.");
  await page.getByRole("dialog").locator("img").scrollIntoViewIfNeeded();
  await expect(page.getByRole("dialog").locator("img")).toHaveJSProperty("naturalWidth", 1600);
});

test("refunds, deliveries, parked events and exports work in a mobile viewport", async ({
  page,
  user,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  // The gateway returns 404 for this URL, so it serves as a failing receiver.
  const receiverUrl = `${process.env.SECKILL_URL}/api/${createUniqueId("receiver")}`;
  await openAsAdmin(page, "/admin/webhooks");
  await user.activateControl("Add an endpoint");
  await user.fillFields({ Address: receiverUrl });
  await user.activateControl("Add endpoint");
  await expect(page.getByLabel("Signing secret")).toHaveValue(/^whsec_/);
  await user.activateControl("Done");
  await user.expectAccessiblePage();

  const name = createUniqueId("Drop");
  const sale = await createSale({ name });
  const shopper = await createShopper();
  const order = await shopper.placeOrder(sale);
  const paymentId = await reportWrongAmountPayment(order.id);
  await user.activateControl("Refunds due");
  await expect(page.locator("tr", { hasText: paymentId })).toContainText("€0.01");
  await user.expectAccessiblePage();

  await user.activateControl("Webhooks");
  await user.activateControl(receiverUrl);
  await expect(async () => {
    await user.activateControl("Refresh");
    await expect(page.locator("tr", { hasText: order.id })).toContainText(/404 in/, {
      timeout: 1000,
    });
  }).toPass();
  await user.activateControl(`Send again order.confirmed ${order.id}`);
  await user.expectText("Queued to be sent: 1");
  await user.expectAccessiblePage();
  await user.activateControl("Webhooks");
  await user.activateControl(`Remove ${receiverUrl}`);
  await user.activateControl("Remove endpoint");
  await expect(page.getByText(receiverUrl)).toHaveCount(0);

  await user.activateControl("Parked events");
  await user.expectText("Nothing is parked");
  await user.activateControl("Exports");
  await expect(page.getByRole("link", { name: `For Excel ${name}` })).toHaveAttribute(
    "href",
    `/api/admin/sales/${sale.id}/orders.csv?for=excel`,
  );
  await page.getByLabel("Shoppers who").selectOption(`bought-in:${sale.id}`);
  await user.expectAccessiblePage();
  const download = page.waitForEvent("download");
  await user.activateControl("Download audience");
  expect(await readFile(await (await download).path(), "utf8")).toContain(shopper.id);
  await user.activateControl("Sales");
  await user.expectText(sale.id);
  await user.expectAccessiblePage();
});

/** @param {string} orderId */
async function reportWrongAmountPayment(orderId) {
  const paymentId = createUniqueId("pay");
  const body = JSON.stringify({
    type: "payment.succeeded",
    data: { orderId, paymentId, amount: 1, currency: "EUR" },
  });
  const now = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(
    (process.env.SECKILL_PAYMENT_SECRET ?? "").replace("whsec_", ""),
    "base64",
  );
  const signature = createHmac("sha256", key)
    .update(`${paymentId}.${now}.${body}`)
    .digest("base64");
  const headers = {
    "Content-Type": "application/json",
    "webhook-id": paymentId,
    "webhook-timestamp": now,
    "webhook-signature": `v1,${signature}`,
  };
  expect(
    (
      await fetch(`${process.env.SECKILL_URL}/api/payments/webhook`, {
        method: "POST",
        headers,
        body,
      })
    ).ok,
  ).toBe(true);
  return paymentId;
}
