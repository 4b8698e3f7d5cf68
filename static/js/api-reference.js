// Swagger UI, started from a file because the content security policy allows no inline script.

const reference = document.getElementById("reference");
document.documentElement.classList.add("dark-mode");

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  deepLinking: true,
  docExpansion: "none",
  defaultModelsExpandDepth: 0,
  tryItOutEnabled: true,
  validatorUrl: null,
  requestInterceptor(request) {
    const changes = request.method && request.method !== "GET";
    if (changes && !request.headers.Authorization) request.headers["X-CSRFToken"] = reference.dataset.csrf;
    return request;
  },
});
