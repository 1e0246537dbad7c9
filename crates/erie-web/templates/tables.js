// Searches, sorts and pages the long tables. Rows that are not shown are never laid out, which keeps a large report quick.
for (const section of document.querySelectorAll(".long")) {
  const PAGE = 15; // As in the style sheet.
  const [finder, body, more] = [".finder", "tbody", ".more"].map((part) => section.querySelector(part));
  const rows = [...body.rows];
  const texts = new Map();
  const textOf = (row) => texts.get(row) ?? texts.set(row, row.textContent.toLowerCase()).get(row);
  let order = rows;

  const button = (label, onclick) => Object.assign(document.createElement("button"), { textContent: label, onclick });
  const show = (found, limit = PAGE) => {
    const shown = found.slice(0, limit);
    section.classList.add("paged");
    body.replaceChildren(...shown);
    more.replaceChildren(`${shown.length} of ${found.length} shown`);
    if (shown.length < found.length) more.append(button("Show more", () => show(found, limit * 4)));
    if (found.length < rows.length) more.append(button("Clear the search", () => search((finder.value = ""))));
  };
  const search = () => {
    const words = finder.value.toLowerCase().split(/\s+/).filter(Boolean);
    show(order.filter((row) => words.every((word) => textOf(row).includes(word))));
  };
  const follow = (address) => {
    const row = rows.find((row) => row.id && `#${row.id}` === address);
    if (!row) return false;
    show([row]);
    section.scrollIntoView();
    return true;
  };

  const { compare } = new Intl.Collator(undefined, { numeric: true });
  section.querySelectorAll("th").forEach((head, column, heads) => {
    head.onclick = () => {
      const sign = head.ariaSort === "ascending" ? -1 : 1;
      heads.forEach((other) => (other.ariaSort = null));
      head.ariaSort = sign > 0 ? "ascending" : "descending";
      const numeric = head.classList.contains("number");
      const number = (text) => (isNaN(parseFloat(text)) ? -Number.MAX_VALUE : parseFloat(text));
      const keyed = rows.map((row) => [row.cells[column].textContent, row]);
      keyed.sort(([a], [b]) => sign * (numeric ? number(a) - number(b) : compare(a, b)));
      order = keyed.map(([, row]) => row);
      search();
    };
  });
  finder.oninput = search;
  addEventListener("click", (click) => follow(click.target.closest("a")?.hash));
  addEventListener("hashchange", () => follow(location.hash));
  follow(location.hash) || search();
}
