// Ticks or unticks the submissions on the reviewer's desk when a <button data-tick="all|unflagged|none"> is pressed.
document.addEventListener("click", (event) => {
  const which = event.target.dataset?.tick;
  if (!which) return;
  for (const item of event.target.form.querySelectorAll(".item")) {
    const box = item.querySelector("[name=item]");
    const warned = item.querySelector(".flag.warning");
    if (box) box.checked = which === "all" || (which === "unflagged" && !warned);
  }
});
