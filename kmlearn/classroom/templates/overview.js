const headers = [...document.querySelectorAll("thead th")];
const tableBody = document.querySelector("tbody");
const rowsByName = [...tableBody.rows];

/** Sort the rows by the column of `header`, reversing the order on a second click. */
function sortRows(header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  const getValue = (row) => Number(row.cells[header.cellIndex].dataset.value);
  for (const other of headers) other.removeAttribute("aria-sort");
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  tableBody.append(...rowsByName.toSorted((a, b) => sign * (getValue(a) - getValue(b))));
}

for (const header of headers) header.addEventListener("click", () => sortRows(header));
