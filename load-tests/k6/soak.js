// 30 minutes of rising and falling load, with delayed payments. Monitor the stack's memory.
import { readIntSetting } from "./api.js";
import { buyUnit, createArrivalOptions, openSale, settleAndVerify } from "./arrival-rate.js";

const RATE = readIntSetting("RATE", 100);
const SECONDS = readIntSetting("SECONDS", 1800);
const CYCLES = 10;

const duration = `${Math.ceil((1000 * SECONDS) / (2 * CYCLES))}ms`;
const cycle = [
  { target: RATE, duration },
  { target: Math.ceil(RATE / 10), duration },
];

export const options = createArrivalOptions("soak", Array(CYCLES).fill(cycle).flat(), 0);

export const setup = () => openSale("soak", RATE * SECONDS);

export default (/** @type {import("./api.js").Sale} */ sale) => buyUnit(sale, Math.random());

export const teardown = settleAndVerify;
