// Puts an editor on each exercise card, and shows the statuses from this browser's own checks.

import { BackupControls } from "./backup.js";
import { Card } from "./card.js";
import { createElement } from "./dom.js";
import { Draft } from "./draft.js";
import { showStatuses } from "./status.js"; // bundle.py copies it from docs/assets.
import * as storage from "./storage.js";

const stylesheetUrl = new URL("editor.css", import.meta.url);
document.head.append(createElement("link", { rel: "stylesheet", href: stylesheetUrl }));

for (const element of document.querySelectorAll("[data-exercise]")) new Card(element);

document.querySelector(".km-total")?.after(...new BackupControls().elements);

const showStoredStatuses = () => showStatuses((name) => new Draft(name).status);
storage.events.addEventListener("change", showStoredStatuses);
showStoredStatuses();

addEventListener("beforeunload", (event) => {
  if (storage.getDraftNames().some(storage.hasUnsavedText)) event.preventDefault();
});
