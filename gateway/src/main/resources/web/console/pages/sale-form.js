import { createLink } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import {
  addLabel,
  createChoice,
  createField,
  createForm,
  createSelect,
  getFormValues,
} from "../../lib/forms.js";
import { hasErrorCode, ProblemError } from "../../lib/http.js";
import { pathSegments } from "../../lib/page.js";
import { callApi, sendAdminRequest } from "../api.js";
import { createCurrencyField, createTimeField, parseTime } from "../inputs.js";
import { createCard, createHeader, renderConsolePage } from "../layout.js";
import { ID_PATTERN } from "../product-form.js";
import { createSaleItemsEditor } from "../sale-items.js";

/** @typedef {import("../types.js").Sale} Sale */

const HOUR_MILLIS = 3_600_000;

const ADMISSION_OPTIONS = [
  ["open", "Open", "First come, first served."],
  ["queue", "Waiting room", "Early shoppers are shuffled, then let in by turns."],
  ["raffle", "Raffle", "One entry each, then a draw that anyone can check."],
];

const AUDIENCE_OPTIONS = [
  ["anyone", "Anyone with an account"],
  ["confirmed", "Confirmed e-mail addresses, and the shop's own users"],
  ["own", "Only the shop's own users"],
];

const PAYMENT_OPTIONS = [
  ["webhook", "Your checkout", "Held until your provider reports the payment."],
  ["none", "No payment", "An order is confirmed at once."],
  ["test", "Rehearsal", "Held, with a pretend pay button. No money moves."],
];

renderConsolePage(async () => {
  /** @type {{data?: Sale, etag?: string}} */
  const { data: sale, etag } =
    pathSegments[1] === "sales" ? await sendAdminRequest(`GET /sales/${pathSegments[2]}`) : {};
  const getControl = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (element.elements.namedItem(name));
  const basicsCard = createCard("Name and time", createBasicFields(sale));
  const currencySelect = /** @type {HTMLSelectElement} */ (
    basicsCard.querySelector("[name=currency]")
  );
  const itemsEditor = await createSaleItemsEditor(sale, currencySelect);

  /** @param {Record<string, string>} values */
  async function submit(values) {
    const body = { ...parseSaleDefinition(values, sale), items: itemsEditor.parseItems(values) };
    await (
      etag
        ? callApi(`PUT /sales/${values.id}`, { body, headers: { "If-Match": etag } })
        : callApi("POST /sales", { body, timeoutSeconds: 60 })
    ).catch((error) => {
      throw hasErrorCode(error, "already-exists")
        ? ProblemError.ofInvalidField("id", "has been used by another sale")
        : error;
    });
    location.assign(`/admin/sales/${values.id}`);
  }

  const sections = [
    basicsCard,
    createCard("Products", itemsEditor.elements),
    createCard("Who gets a turn", createAdmissionFields(sale)),
    createCard("Payment and delivery", createPaymentFields(sale)),
  ];
  const element = createForm(sections, sale ? "Save sale" : "Create sale", submit, {
    extraActions: createLink("Go back", sale ? `/admin/sales/${sale.id}` : "/admin", "button"),
  });
  element.classList.add("sale-form");
  getControl("name").addEventListener("input", () => {
    // Sets only the default, so an id that the operator has typed is not overwritten.
    getControl("id").defaultValue = sale?.id ?? toSlug(getControl("name").value);
  });
  element.addEventListener("change", () => updateConditionalGroups(element));
  updateConditionalGroups(element);
  return [
    createHeader(
      sale ? `Edit ${sale.name}` : "New sale",
      "It takes its units from the products now, and gives back what it does not sell.",
    ),
    element,
  ];
});

/** @param {Sale} [sale] */
function createBasicFields(sale) {
  const nextHour = Math.ceil(Date.now() / HOUR_MILLIS) * HOUR_MILLIS;
  return [
    createField("Name", "name", { value: sale?.name }),
    h(
      "div",
      "field-grid",
      createField(
        "Id",
        "id",
        { value: sale?.id, readonly: Boolean(sale), pattern: ID_PATTERN },
        "In its address. It cannot be changed or reused.",
      ),
      createCurrencyField(sale?.currency ?? "EUR"),
    ),
    h(
      "div",
      "field-grid wide",
      createTimeField("Starts", "startsAt", sale?.startsAt ?? nextHour),
      createTimeField("Ends", "endsAt", sale?.endsAt ?? nextHour + HOUR_MILLIS),
    ),
  ];
}

/** @param {Sale} [sale] */
function createAdmissionFields(sale) {
  return [
    createRadioGroup("Admission", "admission", ADMISSION_OPTIONS, sale?.admission ?? "open"),
    createConditionalGroup(
      "admission queue",
      createField("Shoppers let in each second", "queue.perSecond", {
        type: "number",
        min: 1,
        value: sale?.queue?.perSecond ?? 100,
      }),
      createField("Seconds that a turn lasts", "queue.passSeconds", {
        type: "number",
        min: 1,
        value: sale?.queue?.passSeconds ?? 300,
      }),
      createField(
        "Seconds of head start",
        "queue.headStartSeconds",
        { type: "number", min: 0, value: sale?.queue?.headStartSeconds ?? 5 },
        "Before more turns are given than there is stock.",
      ),
    ),
    createConditionalGroup(
      "admission raffle",
      createTimeField("Draw (half-way, if left empty)", "raffle.drawAt", sale?.raffle?.drawAt),
    ),
    addLabel("Open to", createSelect("audience", AUDIENCE_OPTIONS, sale?.audience)),
  ];
}

/** @param {Sale} [sale] */
function createPaymentFields(sale) {
  return [
    createRadioGroup("Payment", "payment", PAYMENT_OPTIONS, sale?.payment ?? "webhook"),
    createConditionalGroup(
      "payment webhook",
      createField(
        "Checkout address (optional)",
        "checkoutUrl",
        { value: sale?.checkoutUrl, required: false },
        "Where the Pay button leads. {orderId} is filled in.",
      ),
    ),
    createConditionalGroup(
      "payment webhook test",
      createField("Seconds to pay", "holdSeconds", {
        type: "number",
        min: 1,
        value: sale?.holdSeconds ?? 600,
      }),
      createField(
        "Seconds of grace",
        "graceSeconds",
        { type: "number", min: 0, value: sale?.graceSeconds ?? 30 },
        "For payments that are reported late.",
      ),
    ),
    createChoice(
      "checkbox",
      "ships",
      "yes",
      sale?.ships ?? false,
      "Orders are shipped",
      "Shoppers must give an address.",
    ),
  ];
}

/**
 * @param {string} legend
 * @param {string} name
 * @param {string[][]} choices
 * @param {string} selectedValue
 */
function createRadioGroup(legend, name, choices, selectedValue) {
  const buttons = choices.map(([value, label, hint]) =>
    createChoice("radio", name, value, value === selectedValue, label, hint),
  );
  return h("fieldset", "", h("legend", "visually-hidden", legend), h("div", "field-grid", buttons));
}

/**
 * @param {string} condition a field's name, then the values for which these fields apply
 * @param {...HTMLElement} fields
 */
function createConditionalGroup(condition, ...fields) {
  return h("fieldset", { class: "field-grid", "data-condition": condition }, fields);
}

/** @param {HTMLFormElement} element */
function updateConditionalGroups(element) {
  const values = getFormValues(element);
  for (const group of /** @type {NodeListOf<HTMLFieldSetElement>} */ (
    element.querySelectorAll("[data-condition]")
  )) {
    const [name, ...matchingValues] = group.dataset.condition?.split(" ") ?? [];
    group.hidden = group.disabled = !matchingValues.includes(values[name]);
  }
}

/**
 * @param {Record<string, string>} values
 * @param {Sale} [sale]
 */
function parseSaleDefinition(values, sale) {
  const { id, name, currency, admission, audience, payment, checkoutUrl } = values;
  const parseOptionalNumber = (/** @type {string} */ key) =>
    values[key] ? Number(values[key]) : undefined;
  return {
    ...{ id, name, currency, admission, audience, payment, checkoutUrl },
    startsAt: parseTime(values, "startsAt", sale?.startsAt),
    endsAt: parseTime(values, "endsAt", sale?.endsAt),
    holdSeconds: parseOptionalNumber("holdSeconds"),
    graceSeconds: parseOptionalNumber("graceSeconds"),
    ships: "ships" in values,
    queue:
      admission === "queue"
        ? {
            perSecond: parseOptionalNumber("queue.perSecond"),
            passSeconds: parseOptionalNumber("queue.passSeconds"),
            headStartSeconds: parseOptionalNumber("queue.headStartSeconds"),
          }
        : undefined,
    raffle: values["raffle.drawAt"]
      ? { drawAt: parseTime(values, "raffle.drawAt", sale?.raffle?.drawAt) }
      : undefined,
  };
}

/** @param {string} name */
function toSlug(name) {
  return (
    name
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  )
    .join("-")
    .slice(0, 64);
}
