import {
  callApi,
  createSale,
  createShopper,
  createUniqueId,
  getTimeFromNow,
} from "./api-fixtures.js";
import { expect, test } from "./keyboard-user.js";

test.use({ viewport: { width: 360, height: 740 } });

test("a new shopper signs up, adds an address, buys and pays", async ({ page, user }) => {
  const sale = await createSale({ payment: "test", ships: true });
  await page.goto(sale.path);
  await user.expectAccessiblePage();
  await user.activateControl("Trail shoe");
  await user.activateControl("Sign in to buy");
  await user.fillFields({
    "E-mail": `${createUniqueId("zoe")}@shop.example`,
    Password: "not my password",
  });
  await user.activateControl("Sign in");
  await user.expectText("That e-mail and password do not match");
  await user.expectAccessiblePage();
  await user.activateControl("Create an account");
  await user.fillFields({
    "E-mail": `${createUniqueId("zoe")}@shop.example`,
    Password: "a long way round",
  });
  await user.activateControl("Create account");

  await expect(page).toHaveURL(sale.itemPath);
  await user.fillFields({ Quantity: "2" });
  await user.activateControl("Buy now");
  await user.fillFields({
    "Full name": "Zoë Müller",
    "Street and number": "Größenweg 7",
    City: "Köln",
    Country: "Germany",
  });
  await user.expectAccessiblePage();
  await user.activateControl("Save address");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await user.expectAccessiblePage();
  await user.activateControl("Buy now");

  await user.expectText("Reserved for you");
  await expect(page.getByRole("timer")).toHaveText(/^(10:00|0\d:\d\d)$/);
  await user.expectAccessiblePage();
  await user.activateControl("Pay €198.00");
  await user.expectText("It is yours");
  await user.expectText(/Größenweg 7\s+Köln\s+DE/);
  expect(await sale.readStock()).toMatchObject({ sold: 2, held: 0 });

  await user.activateControl("Orders");
  await user.expectText("€198.00");
  await user.expectAccessiblePage();
  await user.activateControl("Account");
  await user.activateControl("Remove Größenweg 7");
  await user.expectText("Save one now");
  await user.expectAccessiblePage();
  await user.activateControl("Change password");
  await user.fillFields({
    "Current password": "a long way round",
    "New password": "a longer way round",
  });
  await user.activateControl("Change password");
  await user.expectText("Your password is changed");
  await user.activateControl("Sign out");
  await expect(page).toHaveURL("/");
  await page.goto("/orders");
  await user.expectText("Sign in to see what you have ordered");
});

test("a shopper stays in the waiting room across a reload, and buys once admitted", async ({
  page,
  user,
}) => {
  const sale = await createSale({ admission: "queue", startsAt: getTimeFromNow(600) });
  await user.signInByLink(sale.itemPath, await createShopper());
  await user.activateControl("Join the waiting room");
  await user.expectText("You are in the waiting room");
  await user.expectAccessiblePage();
  await page.reload();
  await user.expectText("You are in the waiting room");
  await expect(page.getByRole("button", { name: "Buy now" })).toHaveCount(0);

  await sale.update({ startsAt: getTimeFromNow(0) });
  await user.expectText("It is your turn");
  await user.activateControl("Buy now");
  await user.expectText("It is yours");
  expect(await sale.readStock()).toMatchObject({ sold: 1 });
});

test("the waiting room shows the position, and closes when the sale sells out", async ({
  page,
  user,
}) => {
  const sale = await createSale({ admission: "queue" });
  await callApi(`POST /api/admin/sales/${sale.id}/pause`);
  await callApi(`POST /api/sales/${sale.id}/queue`, undefined, (await createShopper()).token);
  await user.signInByLink(sale.path, await createShopper());
  await user.activateControl("Join the waiting room");
  await user.expectText("The line is standing still");
  await expect(page.locator(".panel .large-text")).toHaveText("2");
  await user.expectAccessiblePage();
  await callApi(`POST /api/admin/sales/${sale.id}/items/${sale.sku}/stock`, { withdraw: 10 });
  await user.expectText("the waiting room has closed");
});

test("a raffle winner pays, and a later shopper is promoted from the waitlist", async ({
  user,
}) => {
  const sale = await createSale(
    { admission: "raffle", payment: "test", startsAt: getTimeFromNow(600) },
    { stock: 2 },
  );
  await user.signInByLink(sale.itemPath, await createShopper());
  await user.expectText("Sold by raffle");
  await sale.update({ startsAt: getTimeFromNow(0), raffle: { drawAt: getTimeFromNow(20) } });
  await user.activateControl("Enter the raffle");
  await user.expectText("You are in the draw");
  await user.expectAccessiblePage();
  await user.activateControl("See your order");
  await user.activateControl("Pay €99.00");
  await user.expectText("It is yours");
  expect(await sale.readStock()).toMatchObject({ sold: 1 });

  const otherShopper = await createShopper();
  const heldOrder = await otherShopper.placeOrder(sale);
  await user.signInByLink(sale.itemPath, await createShopper());
  await user.activateControl("Join the waitlist");
  await user.expectText("You are number 1");
  await callApi(`POST /api/orders/${heldOrder.id}/cancel`, undefined, otherShopper.token);
  await user.expectText("Reserved for you");
});

test("a shopper joins the waitlist for a held unit, is promoted and cancels", async ({
  page,
  user,
}) => {
  const sale = await createSale(
    { payment: "webhook", checkoutUrl: "https://pay.example/{orderId}" },
    { stock: 1 },
  );
  const [first, second] = [await createShopper(), await createShopper()];
  await user.signInByLink(sale.itemPath, second);
  await user.expectText("Only 1 left");
  const heldOrder = await first.placeOrder(sale);
  await user.expectText("All reserved");
  await user.activateControl("Join the waitlist");
  await user.expectText("You are number 1");
  await user.expectAccessiblePage();

  await callApi(`POST /api/orders/${heldOrder.id}/cancel`, undefined, first.token);
  await expect(page.getByRole("link", { name: "Pay €99.00" })).toHaveAttribute(
    "href",
    /^https:\/\/pay.example\/ord_/,
  );
  await user.activateControl("Cancel order");
  await user.activateControl("Cancel the order");
  await user.expectText("Order cancelled");
  expect(await sale.readStock()).toMatchObject({ available: 1 });
});

test("the order page shows an expired hold", async ({ user }) => {
  const sale = await createSale({ payment: "test", holdSeconds: 2, graceSeconds: 0 });
  await user.signInByLink(sale.itemPath, await createShopper());
  await user.activateControl("Buy now");
  await user.expectText("The reservation ran out");
});

test("a cart is filled before the start, and ordered as it is shown", async ({ page, user }) => {
  const sale = await createSale({ startsAt: getTimeFromNow(600) });
  const shopper = await createShopper();
  await user.signInByLink(sale.itemPath, shopper);
  await user.activateControl("Add to cart");
  await user.activateControl("Go to the cart");
  await user.fillFields({ "Quantity of Trail shoe": "2" });
  await user.expectText("€198.00");
  await expect(page.getByRole("button", { name: "Not open yet" })).toBeDisabled();
  await user.expectAccessiblePage();
  // Simulates a change to the cart from another device.
  await callApi(`PUT /api/sales/${sale.id}/cart/${sale.sku}`, { quantity: 1 }, shopper.token);
  await sale.update({ startsAt: getTimeFromNow(0) });
  await user.activateControl("Buy now");
  await user.expectText("2 × €99.00");
  await page.goto(`${sale.path}/cart`);
  await user.activateControl("Remove Trail shoe");
  await user.expectText("Your cart is empty");
});

test("likes and follows fill the feed, and sold items appear as best sellers", async ({
  page,
  user,
}) => {
  const [brand, name] = [createUniqueId("Brand & Sons"), createUniqueId("Kettle")];
  const sale = await createSale({}, { stock: 100, limitPerShopper: 100 }, { brand, name });
  const shopper = await createShopper();
  await user.signInByLink(sale.itemPath, shopper);
  await user.activateControl("Like");
  await user.activateControl(`Follow ${brand}`);
  await expect(page.getByRole("button", { pressed: true })).toHaveText([
    "Like 1",
    `Follow ${brand}`,
  ]);
  await createSale({ name: "Winter drop", startsAt: getTimeFromNow(1800) }, {}, { brand });
  await callApi(
    `POST /api/sales/${sale.id}/orders`,
    { lines: [{ sku: sale.sku, quantity: 90 }] },
    shopper.token,
  );

  await expect
    .poll(async () => (await callApi("GET /api/feed", undefined, shopper.token)).items)
    .toContainEqual(expect.objectContaining({ name: "Winter drop" }));
  await user.activateControl("For you");
  await user.expectText(`${brand} is in Winter drop`);
  await expect(page.getByRole("heading", { name })).toBeVisible();
  await user.expectAccessiblePage();
  await expect
    .poll(async () => (await callApi("GET /api/best-sellers?period=week")).items)
    .toContainEqual(expect.objectContaining({ name }));
  await page.goto("/");
  await expect(page.locator(".ranking")).toContainText(`${name}90 sold`);
  await user.expectAccessiblePage();
});
