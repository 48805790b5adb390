// Stores and shows progress on the practice problems. Every later release must read this key:
//
//   kmlearn:problem:NAME   JSON: {"index": the instance on show, "solved": [instance indices]}

const unsavedRecords = new Map(); // Used if localStorage is blocked or full.

const getKey = (name) => `kmlearn:problem:${name}`;
const isIndex = (value) => Number.isSafeInteger(value) && value >= 0;

/** Return the record of the problem kind `name`. A missing or corrupt one counts as new. */
export function readRecord(name) {
  try {
    const record = unsavedRecords.get(name) ?? JSON.parse(localStorage.getItem(getKey(name)));
    if (isIndex(record.index) && record.solved.every(isIndex)) return record;
  } catch {
    // The default follows.
  }
  return { index: 0, solved: [] };
}

/** Apply `changes` to the record of the problem kind `name`, and show the result. */
export function updateRecord(name, changes) {
  const record = { ...readRecord(name), ...changes };
  try {
    localStorage.setItem(getKey(name), JSON.stringify(record));
    unsavedRecords.delete(name);
  } catch {
    unsavedRecords.set(name, record);
  }
  showProgress();
}

/** Show each kind's number of solved instances, and on the course page the number of kinds. */
export function showProgress() {
  const elements = document.querySelectorAll("[data-problem]");
  for (const element of elements) {
    const solvedCount = readRecord(element.dataset.problem).solved.length;
    element.toggleAttribute("data-solved", solvedCount > 0);
    element.querySelector(".km-solved-label").textContent = solvedCount ? `${solvedCount} solved` : "";
  }
  const total = document.querySelector(".km-practice-total");
  if (!total) return;
  const value = document.querySelectorAll("[data-problem][data-solved]").length;
  total.querySelector("label").textContent = `${value} of ${elements.length} kinds of problem solved`;
  Object.assign(total.querySelector("progress"), { value, max: elements.length });
  total.hidden = false;
}
