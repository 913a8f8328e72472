import { createButton } from "../lib/components.js";
import { h, replaceContent } from "../lib/dom.js";
import { formatAddressLines } from "../lib/format.js";
import { addLabel, createField, createSelect, showFormDialog } from "../lib/forms.js";
import { callApi, getJson } from "./api.js";
import { loadValue, storeValue } from "./storage.js";

/** @typedef {import("../lib/types.js").Address} Address */

/** @returns {Promise<Address[]>} */
export async function readAddresses() {
  return (await getJson("/api/addresses")).items;
}

/** @param {(address: Address) => unknown} onSaved */
export function showAddressDialog(onSaved) {
  const country = createSelect(
    "country",
    [["", "Choose…"], ...listCountries()],
    new Intl.Locale(navigator.language).region,
  );
  Object.assign(country, { required: true, autocomplete: "country" });
  const fields = [
    createField("Full name", "name", { autocomplete: "name" }),
    createField("Street and number", "line1", { autocomplete: "address-line1" }),
    createField("Flat, floor or company (optional)", "line2", {
      autocomplete: "address-line2",
      required: false,
    }),
    h(
      "div",
      "field-grid",
      createField("Postal code", "postalCode", { autocomplete: "postal-code", required: false }),
      createField("City", "city", { autocomplete: "address-level2" }),
      createField("State or region (optional)", "region", {
        autocomplete: "address-level1",
        required: false,
      }),
      addLabel("Country", country),
    ),
    createField("Phone (optional)", "phone", { type: "tel", autocomplete: "tel", required: false }),
  ];
  showFormDialog("Add an address", fields, "Save address", async (values) =>
    onSaved(await callApi("POST /api/addresses", values)),
  );
}

/** Creates the control that selects an order's shipping address. */
export async function createAddressPicker() {
  const element = h("div", "ship-to");
  const addresses = await readAddresses();
  let addressSelect = createSelect("addressId", []);

  function renderPicker() {
    addressSelect = createSelect(
      "addressId",
      addresses.map((address) => [address.id, formatAddressLines(address).join(", ")]),
      loadValue("address"),
    );
    addressSelect.addEventListener("change", () => storeValue("address", addressSelect.value));
    replaceContent(
      element,
      addresses.length > 0 && addLabel("Ship to", addressSelect),
      createButton("Add an address", addAddress, addresses.length ? "link-style" : ""),
    );
  }

  function addAddress() {
    showAddressDialog((address) => {
      addresses.push(address);
      storeValue("address", address.id);
      renderPicker();
    });
  }

  renderPicker();
  return { element, addAddress, getSelectedId: () => addressSelect.value };
}

/** Returns each country's code and localised name, from the browser's own data. */
function listCountries() {
  const names = new Intl.DisplayNames(undefined, { type: "region", fallback: "none" });
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const nonCountryCodes = ["EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"];
  return letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter(
      (code) =>
        names.of(code) &&
        !nonCountryCodes.includes(code) &&
        new Intl.Locale(`und-${code}`).region === code,
    )
    .map((code) => [code, names.of(code) ?? code])
    .sort((a, b) => a[1].localeCompare(b[1]));
}
