// The admin's search box for a person hides its <select>, and takes no name from that one's label.
// The box is built when jQuery is ready, which may be after the page's load event.
django.jQuery(() => {
  for (const select of document.querySelectorAll("select.admin-autocomplete")) {
    for (const part of select.nextElementSibling.querySelectorAll("[role=combobox], [role=textbox]")) {
      part.removeAttribute("aria-labelledby");
      part.ariaLabel = select.labels[0]?.textContent ?? "Person";
    }
  }
});
