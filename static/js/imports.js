// Tidies a table that is pasted from a web page into the import form.

// A browser's plain copy of a table mixes flags' descriptions into names, and breaks a row wherever a cell has two
// lines. So a pasted table is written out again from the clipboard's HTML, one row a line with tabs between cells.
// tabular/page_text.py leaves the same things out of a saved page.
{
  const UNSEEN = `script, style, template, title, svg, [hidden], sup.reference, .sortkey, .mw-editsection, .navbox,
    .flagicon`;
  const DECORATION = `.flag, .flag-icon, .country-flag, .sortarrow, .sort-arrow, .sort-icon, .sort-indicator,
    .material-icons, [class*="material-symbols"], .sr-only, .visually-hidden, .screen-reader-text`;
  const BLOCKS = `address, article, aside, blockquote, br, caption, center, dd, details, div, dl, dt, figcaption,
    figure, footer, h1, h2, h3, h4, h5, h6, header, hr, li, ol, p, pre, section, summary, tr, ul`;
  const LINE_BREAK_SIGN = " ↵ ";
  const MOST_COLUMNS = 256;

  const isUnseen = (element) =>
    element.matches(UNSEEN) || element.style?.display === "none" || element.style?.visibility === "hidden";
  const isDecoration = (element) => element.matches(DECORATION) || parseFloat(element.style?.fontSize) === 0;
  const isBlock = (element) => element.matches(BLOCKS) || /^(block|flex|grid|list-item)/.test(element.style?.display);
  // A table with a table of several rows inside it is page layout, not data.
  const holdsData = (element) => element.matches("table") && !element.querySelector(":scope table tr + tr");
  const linesOf = (text) =>
    text
      .split("\n")
      .map((line) => line.replace(/\s+/g, " ").trim())
      .filter(Boolean);

  // Returns what is seen inside a node, with `replacement` deciding first what each element stands for.
  function textOf(parent, replacement) {
    const texts = [...parent.childNodes].map((node) => {
      if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, " ");
      if (node.nodeType !== Node.ELEMENT_NODE || isUnseen(node)) return "";
      const text = replacement(node) ?? textOf(node, replacement);
      return isBlock(node) ? `\n${text}\n` : node.matches("td, th") ? `${text} ` : text;
    });
    return texts.join("");
  }

  function cellText(cell) {
    const bare = linesOf(textOf(cell, (element) => (isDecoration(element) ? "" : null)));
    const text = (bare.length ? bare : linesOf(textOf(cell, () => null))).join(LINE_BREAK_SIGN);
    return text.startsWith('"') ? `"${text.replaceAll('"', '""')}"` : text;
  }

  // Returns a table as lines of tab-separated cells. A cell that spans rows is repeated in each. One that spans
  // columns appears once, in the first of them that has data in another row.
  function tableText(table) {
    const rows = [...table.rows].map(() => []);
    const placed = [];
    [...table.rows].forEach((row, line) => {
      let column = 0;
      for (const cell of row.cells) {
        while (rows[line][column] !== undefined) column += 1;
        const spanned = Array.from({ length: Math.min(cell.colSpan, MOST_COLUMNS) }, () => column++);
        const inRows = rows.slice(line, line + Math.max(1, cell.rowSpan));
        for (const cells of inRows) for (const each of spanned) cells[each] = "";
        placed.push({ text: cellText(cell), spanned, inRows });
      }
    });
    const filled = new Set(placed.flatMap(({ text, spanned }) => (text && spanned.length === 1 ? spanned : [])));
    for (const { text, spanned, inRows } of placed) {
      for (const cells of inRows) cells[spanned.find((column) => filled.has(column)) ?? spanned[0]] = text;
    }
    return [table.caption ? cellText(table.caption) : "", ...rows.map((cells) => cells.join("\t"))].join("\n");
  }

  document.addEventListener("paste", (event) => {
    if (!event.target.matches?.("textarea[data-most-bytes]")) return;
    // The HTML is parsed in a <template>, where no script runs and nothing is fetched.
    const copied = document.createElement("template");
    copied.innerHTML = event.clipboardData.getData("text/html");
    if (![...copied.content.querySelectorAll("tr")].some((row) => row.cells.length > 1)) return;
    const lines = textOf(copied.content, (element) => (holdsData(element) ? `\n${tableText(element)}\n` : null))
      .split("\n")
      .filter((line) => line.trim());
    event.preventDefault();
    const box = event.target;
    box.setRangeText(`${lines.join("\n")}\n`, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
