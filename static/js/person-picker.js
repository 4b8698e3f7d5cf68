// Labels the admin's search box for a person, for screen readers. The box hides its <select> and ignores that label.
// The box is built when jQuery is ready, which may be after the page's load event.
django.jQuery(() => {
  for (const select of document.querySelectorAll("select.admin-autocomplete")) {
    for (const part of select.nextElementSibling.querySelectorAll("[role=combobox], [role=textbox]")) {
      part.removeAttribute("aria-labelledby");
      part.ariaLabel = select.labels[0]?.textContent ?? "Person";
    }
  }
});
