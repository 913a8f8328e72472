// Formats values in the browser's locale and time zone.

const CURRENCY_DECIMALS = document.documentElement.dataset.decimals ?? "";

/**
 * Returns the number of decimal digits of `currency` according to ISO 4217.
 * @param {string} currency
 */
export function getCurrencyDecimals(currency) {
  const entry = CURRENCY_DECIMALS.split(" ").find(
    (candidate) => candidate.slice(0, 3) === currency.toUpperCase(),
  );
  return entry ? Number(entry[3]) : 2;
}

/**
 * @param {number} minorUnits
 * @param {string} currency
 */
export function formatMoney(minorUnits, currency) {
  const digits = getCurrencyDecimals(currency);
  return (minorUnits / 10 ** digits).toLocaleString(undefined, {
    style: "currency",
    currency,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

/** @param {number} value */
export function formatNumber(value) {
  return value.toLocaleString();
}

/**
 * Formats `count` with a singular or plural `noun`, such as "2 items".
 * @param {number} count
 * @param {string} noun
 */
export function formatCount(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {string | number} time
 * @param {"short" | "medium"} [timeStyle]
 */
export function formatDateTime(time, timeStyle = "short") {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle });
}

/**
 * Formats `millis` as "3d 4h", "2:05:09" or "04:59".
 * @param {number} millis
 */
export function formatDuration(millis) {
  const seconds = Math.max(0, Math.ceil(millis / 1000));
  const hours = Math.floor(seconds / 3600);
  if (hours >= 48) {
    return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  }
  const minutesAndSeconds = [Math.floor(seconds / 60) % 60, seconds % 60].map((part) =>
    String(part).padStart(2, "0"),
  );
  return (hours ? [hours, ...minutesAndSeconds] : minutesAndSeconds).join(":");
}

/**
 * Converts a kebab-case `code` to sentence case: "refund-due" becomes "Refund due".
 * @param {string} code
 */
export function formatCode(code) {
  return code[0].toUpperCase() + code.slice(1).replaceAll("-", " ");
}

/** @param {import("./types.js").Address} address */
export function formatAddressLines(address) {
  const cityLine = [address.postalCode, address.city].filter(Boolean).join(" ");
  return [
    address.name,
    address.line1,
    address.line2,
    cityLine,
    address.region,
    address.country,
  ].flatMap((line) => line || []);
}
