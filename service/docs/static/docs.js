// A proxy may serve Astrogate under a path, which the OpenAPI document cannot know.
const root = new URL(".", location.href).href;

window.SwaggerUIBundle({
  url: `${root}openapi.yaml`,
  requestInterceptor(request) {
    if (!request.loadSpec) request.url = request.url.replace(`${location.origin}/`, () => root);
    return request;
  },
  dom_id: "#reference",
  // By default Swagger UI sends the file's address to an online validator.
  validatorUrl: null,
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
});
