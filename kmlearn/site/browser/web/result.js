// Renders the content below an editor: progress, the verdict, and the player.

import { createButton, createElement } from "./dom.js";

const SITE_URL = new URL("../../", import.meta.url);
const HEADLINES = {
  passed: "Passed. Your code is right on every case.",
  failed: "Not yet.",
  todo: "There is nothing to check yet. Replace the line that raises NotImplementedError.",
};

const createParagraph = (...children) => createElement("p", {}, ...children);

export function renderDownloadProgress({ receivedBytes, totalBytes }) {
  if (receivedBytes >= totalBytes) {
    return [createParagraph("Starting Python…"), createElement("progress", { ariaHidden: true })];
  }
  return [
    createParagraph(`Fetching Python (${Math.round(totalBytes / 1e6)} MB). You can go on typing.`),
    createElement("progress", { value: receivedBytes, max: totalBytes, ariaHidden: true }),
  ];
}

export const renderChecking = () => [createParagraph("Checking…")];

/** Render the notice of a slow check. `slowCall`, if it is known, quotes the running lines. */
export function renderSlowCheck(slowCall, onStop) {
  const notice = slowCall
    ? [createParagraph("Still running here. This may be an endless loop, or only slow."), renderMessage(slowCall)]
    : [createParagraph("Still checking…")];
  return [...notice, createParagraph(createButton("Stop", onStop))];
}

export function renderStartError(error) {
  return [
    createParagraph("Python could not be started. Check your connection, reload the page and try again."),
    createElement("pre", {}, error.message),
  ];
}

/** Render `verdict`. Unless `isFinal`, the search for the faulty line is still running. */
export function renderVerdict({ status, body, advice, chapter }, isFinal) {
  const nodes = [createParagraph(createElement("strong", {}, HEADLINES[status]))];
  if (body) nodes.push(renderMessage(body));
  if (advice) nodes.push(createParagraph(advice));
  if (!isFinal) return [...nodes, createParagraph("Looking for the faulty line…")];
  if (status !== "failed") return nodes;
  const link = createElement("a", { href: new URL(chapter.path, SITE_URL) }, chapter.label);
  return [...nodes, createParagraph("Read ", link, ", or open a hint below.")];
}

/** Render `message`, in which each line keeps its indentation where a narrow screen wraps it. */
function renderMessage(message) {
  const renderLine = (line) => createElement("span", { style: `--indent: ${line.search(/[^ ]|$/)}` }, line);
  return createElement("pre", {}, ...message.split(/(?<=\n)/).map(renderLine));
}

export function renderOutdatedNotice() {
  const text = "You have edited the code since this check.";
  return createElement("p", { className: "km-note km-outdated-notice" }, text);
}

export function renderPlayer({ recording }) {
  return recording ? [createElement("km-player", { recording })] : [];
}

/** Return the nodes for the plain `text` of a hint, in which backticks enclose code. */
export function renderHint(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? createElement("code", {}, part) : part));
}
