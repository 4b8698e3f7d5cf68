// Ticks or unticks a form's submissions, people or cards when a <button data-tick="all|unflagged|none"> is pressed.
document.addEventListener("click", (event) => {
  const which = event.target.dataset?.tick;
  if (!which) return;
  for (const box of event.target.form.querySelectorAll("[type=checkbox]:is([name=item], [name=people], [name=card])")) {
    const warned = box.closest(".item")?.querySelector(".flag.warning");
    box.checked = which === "all" || (which === "unflagged" && !warned);
  }
});
