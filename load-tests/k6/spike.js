// Distinct shoppers order as a sale opens. Exactly UNITS units must be sold.
import { check } from "k6";
import { readIntSetting } from "./api.js";
import { buyUnit, createArrivalOptions, openSale, settleAndVerify } from "./arrival-rate.js";

/** @typedef {import("./api.js").Sale} Sale */

const RATE = readIntSetting("RATE", 1000);
const UNITS = readIntSetting("UNITS", 1000);

export const options = createArrivalOptions(
  "spike",
  [{ target: 0, duration: `${readIntSetting("SECONDS", 20)}s` }],
  RATE,
);

export const setup = () => openSale("spike", UNITS);

export default (/** @type {Sale} */ sale) => buyUnit(sale);

/** @param {Sale} sale */
export function teardown(sale) {
  check(settleAndVerify(sale), { "exactly the sale's units are sold": (sold) => sold === UNITS });
}
