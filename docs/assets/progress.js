// Shows the exercises' statuses from the source that progress.json names:
//
//   {"live": true, "statuses": …}    `kmlearn learn`; statuses is null until it has graded
//   {"editor": "DIRECTORY/"}         the in-browser editors of a site built --with-python
//   {"live": false}                  none, on the plain static site

const POLL_INTERVAL_SECONDS = 2;

async function fetchProgress() {
  const response = await fetch(new URL("progress.json", import.meta.url), { cache: "no-cache" });
  return response.json();
}

/** Show `progress`, or that the server is unreachable if it is null, and poll for the next. */
async function pollGrader(progress) {
  const { showStatuses, showUnknownStatuses } = await import("./status.js");
  if (progress?.statuses) showStatuses((name) => progress.statuses[name] ?? "todo");
  else showUnknownStatuses(progress?.live ? "grading" : "disconnected");
  setTimeout(() => fetchProgress().catch(() => null).then(pollGrader), 1000 * POLL_INTERVAL_SECONDS);
}

const progress = await fetchProgress();
if (progress.editor) await import(`./${progress.editor}main.js`);
else if (progress.live && document.querySelector("[data-status]")) pollGrader(progress);
