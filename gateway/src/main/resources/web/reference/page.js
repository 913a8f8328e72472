/** @type {any} */ (globalThis).SwaggerUIBundle({
  url: "/q/openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  // The default would send the document's URL to an external validator.
  validatorUrl: null,
});
