// Shoppers buy at a steady rate, and there is stock for all of them.
import { readIntSetting } from "./api.js";
import { buyUnit, createArrivalOptions, openSale, settleAndVerify } from "./arrival-rate.js";

const RATE = readIntSetting("RATE", 300);
const SECONDS = readIntSetting("SECONDS", 120);

export const options = createArrivalOptions(
  "sustained",
  [{ target: RATE, duration: `${SECONDS}s` }],
  RATE,
);

export const setup = () => openSale("sustained", RATE * (SECONDS + 1));

export default (/** @type {import("./api.js").Sale} */ sale) => buyUnit(sale);

export const teardown = settleAndVerify;
