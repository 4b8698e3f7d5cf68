// Starts Swagger UI on the API reference page, from a file since the content security policy allows no inline script.

const reference = document.getElementById("reference");
document.documentElement.classList.add("dark-mode");

// Swagger UI's markup lacks these attributes for screen readers and keyboards. They are set again after each redraw.
const REPAIRS = {
  main: { "aria-label": "Operations" },
  ".close-modal": { "aria-label": "Close" },
  "h3.opblock-tag": { "aria-level": 2 },
  ":is(.opblock, .models) h4": { "aria-level": 3 },
  ".opblock h5": { "aria-level": 4 },
  ".body-param__text": { "aria-label": "Request body" },
  pre: { tabindex: 0 },
};

function repairAccessibility() {
  for (const [selector, attributes] of Object.entries(REPAIRS)) {
    for (const element of reference.querySelectorAll(selector)) {
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    }
  }
  // A link inside a button is a second tab stop, and the button does all that the link does.
  for (const link of reference.querySelectorAll("button a[href]")) link.removeAttribute("href");
  for (const field of reference.querySelectorAll("tr:has(.parameter__name) :is(input, select)")) {
    field.ariaLabel = field.closest("tr").querySelector(".parameter__name").firstChild.textContent;
  }
}

new MutationObserver(repairAccessibility).observe(reference, { childList: true, subtree: true });

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  deepLinking: true,
  docExpansion: "none",
  defaultModelsExpandDepth: 0,
  syntaxHighlight: false, // The highlighter's colours lack contrast.
  tryItOutEnabled: true,
  validatorUrl: null,
  requestInterceptor(request) {
    const changes = request.method && request.method !== "GET";
    if (changes && !request.headers.Authorization) request.headers["X-CSRFToken"] = reference.dataset.csrf;
    return request;
  },
});
