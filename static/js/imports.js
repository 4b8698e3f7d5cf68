// Says at once when a file or a pasted table is too large, rather than after it has been sent.
document.addEventListener("input", ({ target }) => {
  const most = Number(target.dataset.mostBytes);
  if (!most) return;
  const size = target.files ? (target.files[0]?.size ?? 0) : new Blob([target.value]).size;
  const advice = target.files ? "Split it into smaller files." : "Save it as a file, and upload that.";
  target.setCustomValidity(size > most ? `This is over the limit of ${Math.round(most / 2 ** 20)} MB. ${advice}` : "");
  target.reportValidity();
});
