// <button data-tick="all|unflagged|none"> ticks the submissions on the reviewer's desk.
document.addEventListener("click", (event) => {
  const which = event.target.dataset?.tick;
  if (!which) return;
  for (const item of event.target.form.querySelectorAll(".item")) {
    const box = item.querySelector("[name=item]");
    const warned = item.querySelector(".flag.warning");
    if (box) box.checked = which === "all" || (which === "unflagged" && !warned);
  }
});
