window.SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#reference",
  // By default Swagger UI sends the file's address to an online validator.
  validatorUrl: null,
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
});
