// Fills the sheet that tells the latest exchange in full, each time that it is opened.

document.addEventListener(
  "beforetoggle",
  async ({ target: sheet, newState }) => {
    if (sheet.id !== "explanation" || newState !== "open") return;
    const contents = sheet.querySelector("[data-contents]");
    const { exchange } = document.getElementById("passage").dataset;
    contents.replaceChildren();
    const reply = await fetch(sheet.dataset.address.replace("moment", exchange)).catch(() => null);
    if (reply?.ok) contents.innerHTML = await reply.text();
    else contents.textContent = sheet.dataset.failed;
  },
  true,
);
