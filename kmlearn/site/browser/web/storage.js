// Stores the reader's work in localStorage. Every later release must read these keys:
//
//   kmlearn:draft:NAME        the file's text
//   kmlearn:stub:NAME         the stub from which the draft began
//   kmlearn:status:NAME       "passed", "failed" or "todo", from the last check
//   kmlearn:checked:NAME      the text of the last check; if it is absent, the draft
//   kmlearn:earlier:NAME      a JSON list of the drafts that were replaced, oldest first
//   kmlearn:downloaded:NAME   the draft when it was last downloaded or loaded from a file
//
// If the storage is full or blocked, values are kept in memory, where a download still finds them.

const unsavedValues = new Map();

/** Dispatches "change" when a value is written, by this tab or another. */
export const events = new EventTarget();

let isChangePending = false;

function scheduleChangeEvent() {
  if (isChangePending) return;
  isChangePending = true;
  queueMicrotask(() => {
    isChangePending = false;
    events.dispatchEvent(new Event("change"));
  });
}

// A page that the Back button restores has missed the "storage" events.
for (const type of ["storage", "pageshow"]) addEventListener(type, scheduleChangeEvent);

const getKey = (kind, name) => `kmlearn:${kind}:${name}`;

function queryStorage(query) {
  try {
    return query(localStorage);
  } catch {
    return null;
  }
}

export function readValue(kind, name) {
  const key = getKey(kind, name);
  return unsavedValues.get(key) ?? queryStorage((storage) => storage.getItem(key));
}

export function writeValue(kind, name, value) {
  const key = getKey(kind, name);
  try {
    localStorage.setItem(key, value);
    unsavedValues.delete(key);
  } catch {
    unsavedValues.set(key, value);
  }
  scheduleChangeEvent();
}

/** Return whether closing the page would lose text of exercise `name`. */
export function hasUnsavedText(name) {
  return ["draft", "earlier"].some((kind) => unsavedValues.has(getKey(kind, name)));
}

/** Return the names of all stored drafts, including those of exercises that no longer exist. */
export function getDraftNames() {
  const prefix = getKey("draft", "");
  const keys = new Set([...(queryStorage(Object.keys) ?? []), ...unsavedValues.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

let persistenceRequest;

/** Ask the browser, once for each page, not to evict the storage. It may refuse. */
export function requestPersistence() {
  persistenceRequest ??= navigator.storage?.persist?.().catch(() => false);
}
