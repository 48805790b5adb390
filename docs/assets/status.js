// Shows statuses on the exercise cards and the course page. Until then, both hide their progress.

const LABELS = {
  passed: "Passed",
  failed: "Not yet",
  todo: "To do",
  unchecked: "Not checked",
  grading: "Grading…",
  disconnected: "Not connected",
};
const UNKNOWN_SUMMARIES = {
  grading: "Grading your files…",
  disconnected: "Not connected. Run “kmlearn learn” again to see your progress.",
};

const elements = [...document.querySelectorAll("[data-exercise], [data-progress]")];

/** Show the state, a key of LABELS, that `getState` returns for each exercise's name. */
export function showStatuses(getState) {
  const passedCount = renderStates(getState);
  renderTotal(`${passedCount} of ${elements.length} exercises passed`, passedCount);
}

/** Show that no status is known, for `reason`, a key of UNKNOWN_SUMMARIES. */
export function showUnknownStatuses(reason) {
  renderStates(() => reason);
  renderTotal(UNKNOWN_SUMMARIES[reason], null);
}

/** Render each exercise's state, and return the number that have passed. */
function renderStates(getState) {
  document.documentElement.classList.add("km-has-statuses");
  for (const element of elements) {
    const state = getState(element.dataset.exercise ?? element.dataset.progress);
    element.dataset.status = ["passed", "failed"].includes(state) ? state : "todo";
    element.querySelector(".km-status-label").textContent = LABELS[state];
  }
  return elements.filter((element) => element.dataset.status === "passed").length;
}

function renderTotal(summary, passedCount) {
  const total = document.querySelector(".km-total");
  if (!total) return;
  total.querySelector("label").textContent = summary;
  const properties = { max: elements.length, value: passedCount ?? 0, hidden: passedCount === null };
  Object.assign(total.querySelector("progress"), properties);
}
