import { h, setText } from "../lib/dom.js";
import { getCurrencyDecimals } from "../lib/format.js";
import { addLabel, createField, createSelect } from "../lib/forms.js";
import { ProblemError } from "../lib/http.js";

// Converts prices and times between form inputs and the API's formats.

export const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @param {string} selectedCurrency */
export function createCurrencyField(selectedCurrency) {
  const codes = [...new Set([...Intl.supportedValuesOf("currency"), selectedCurrency])];
  return addLabel(
    "Currency",
    createSelect(
      "currency",
      codes.map((code) => [code, code]),
      selectedCurrency,
    ),
  );
}

/**
 * @param {number} minorUnits
 * @param {string} currency
 */
export function formatPriceInput(minorUnits, currency) {
  const digits = getCurrencyDecimals(currency);
  return (minorUnits / 10 ** digits).toFixed(digits);
}

/**
 * Returns `values[name]` in minor units. The decimal mark is a point or a comma. Thousands
 * separators are rejected as ambiguous.
 * @param {Record<string, string>} values the form's values
 * @param {string} name
 */
export function parsePrice(values, name) {
  const digits = getCurrencyDecimals(values.currency);
  const [, integerPart, fraction = ""] =
    /^(\d{1,12})(?:[.,](\d+))?$/.exec(values[name].trim()) ?? [];
  if (!integerPart || fraction.length > digits) {
    throw ProblemError.ofInvalidField(
      name,
      `must be an amount such as ${formatPriceInput(1299 * 10 ** digits, values.currency)}`,
    );
  }
  return Number(integerPart + fraction.padEnd(digits, "0"));
}

/**
 * Creates an input in the operator's time zone, with the same instant in UTC as its hint.
 * @param {string} label
 * @param {string} name
 * @param {string | number} [time]
 */
export function createTimeField(label, name, time) {
  const hint = h("span");
  const element = createField(
    label,
    name,
    {
      type: "datetime-local",
      value: time && formatLocalTime(new Date(time)),
      required: time !== undefined,
    },
    hint,
  );
  const input = /** @type {HTMLInputElement} */ (element.querySelector("input"));
  const updateHint = () => {
    const instant = new Date(input.value);
    setText(
      hint,
      Number.isNaN(instant.getTime())
        ? TIME_ZONE
        : `${TIME_ZONE} · ${instant.toISOString().slice(0, 16).replace("T", " ")} UTC`,
    );
  };
  input.addEventListener("input", updateHint);
  updateHint();
  return element;
}

/**
 * @param {Record<string, string>} values the form's values
 * @param {string} name
 * @param {string} [originalTime] is returned, with its seconds, if the input is unchanged
 */
export function parseTime(values, name, originalTime) {
  if (originalTime && formatLocalTime(new Date(originalTime)) === values[name]) {
    return originalTime;
  }
  const instant = new Date(values[name]);
  if (Number.isNaN(instant.getTime()) || formatLocalTime(instant) !== values[name]) {
    throw ProblemError.ofInvalidField(name, `is not a time that the clocks show in ${TIME_ZONE}`);
  }
  return instant.toISOString();
}

/** @param {Date} instant */
function formatLocalTime(instant) {
  return new Date(instant.getTime() - instant.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 16);
}
