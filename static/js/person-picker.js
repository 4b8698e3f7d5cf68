// The admin's search box for a person hides its <select>, and takes no name from that one's label.
window.addEventListener("load", () => {
  for (const select of document.querySelectorAll("select.admin-autocomplete")) {
    for (const part of select.nextElementSibling.querySelectorAll("[role=combobox], [role=textbox]")) {
      part.removeAttribute("aria-labelledby");
      part.ariaLabel = select.labels[0]?.textContent ?? "Person";
    }
  }
});
