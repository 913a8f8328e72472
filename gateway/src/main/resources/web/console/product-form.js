import { createImage, getErrorMessage, showToast } from "../lib/components.js";
import { h, replaceContent } from "../lib/dom.js";
import { addLabel, createField, showFormDialog } from "../lib/forms.js";
import { hasErrorCode, ProblemError } from "../lib/http.js";
import { callApi, sendAdminRequest } from "./api.js";
import { createCurrencyField, formatPriceInput, parsePrice } from "./inputs.js";
import { uploadImage } from "./upload.js";

/** @typedef {import("./types.js").Product} Product */

export const ID_PATTERN = "[A-Za-z0-9._\\-]{1,64}";

/**
 * Opens the form for product `sku`, or for a new product if `sku` is null.
 * @param {string | null} sku
 * @param {string} defaultCurrency
 * @param {() => unknown} onSaved
 */
export async function editProduct(sku, defaultCurrency, onSaved) {
  /** @type {{data?: Product, etag?: string}} */
  const { data: existing, etag } = sku ? await sendAdminRequest(`GET /products/${sku}`) : {};
  const image = createImageField(existing?.imageUrl);
  const fields = [
    createField("Name", "name", { value: existing?.name }),
    h(
      "div",
      "field-grid",
      createField("SKU", "sku", {
        value: existing?.sku,
        readonly: Boolean(existing),
        pattern: ID_PATTERN,
        title: "Letters, digits, dots, dashes and underscores",
      }),
      createField("Brand (optional)", "brand", { value: existing?.brand, required: false }),
    ),
    h(
      "div",
      "field-grid three-columns",
      createField("List price", "listPrice", {
        inputmode: "decimal",
        value: existing && formatPriceInput(existing.listPrice, existing.currency),
      }),
      createCurrencyField(existing?.currency ?? defaultCurrency),
      createField(
        "Stock",
        "stock",
        { type: "number", min: 0, value: existing?.stock },
        "Not in any sale",
      ),
    ),
    addLabel(
      "Description (optional)",
      h("textarea", { name: "description", rows: 3 }, existing?.description),
    ),
    image.element,
  ];
  showFormDialog(
    existing ? "Edit product" : "New product",
    fields,
    "Save product",
    async (values) => {
      const { name, brand, description, currency } = values;
      const body = {
        name,
        brand,
        description,
        currency,
        listPrice: parsePrice(values, "listPrice"),
        stock: Number(values.stock),
        imageUrl: await image.getUrl(),
      };
      await callApi(`PUT /products/${values.sku}`, {
        body,
        headers: etag ? { "If-Match": etag } : { "If-None-Match": "*" },
      }).catch((error) => {
        if (!hasErrorCode(error, "stale")) {
          throw error;
        }
        error.message =
          "This product or its stock has changed since you opened it; go back and open it again";
        throw existing ? error : ProblemError.ofInvalidField("sku", "is taken by another product");
      });
      showToast(`${name} is saved.`);
      await onSaved();
    },
  );
}

/** @param {string | undefined} currentUrl */
function createImageField(currentUrl) {
  const preview = h("div", "", createImage(currentUrl));
  const progress = h("span", { role: "status" });
  const urlInput = h("input", { name: "imageUrl", value: currentUrl });
  urlInput.addEventListener("change", () => replaceContent(preview, createImage(urlInput.value)));
  const fileInput = h("input", {
    type: "file",
    accept: "image/*",
    onchange: () => (pendingUpload = uploadSelectedFile()),
  });
  let pendingUpload = Promise.resolve();

  async function uploadSelectedFile() {
    if (!fileInput.files?.[0]) {
      return;
    }
    replaceContent(progress, "Uploading…");
    try {
      urlInput.value = await uploadImage(fileInput.files[0]);
      replaceContent(preview, createImage(urlInput.value));
      replaceContent(progress, "Uploaded.");
    } catch (error) {
      replaceContent(progress, h("b", "error status-text", getErrorMessage(error)));
    }
  }

  return {
    element: h(
      "div",
      "image-field",
      preview,
      h(
        "div",
        "stack",
        addLabel("Upload a picture", fileInput, progress),
        addLabel("Or its address", urlInput),
      ),
    ),
    getUrl: () => pendingUpload.then(() => urlInput.value),
  };
}
