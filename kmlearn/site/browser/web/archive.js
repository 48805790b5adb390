// Converts between the stored drafts and a zip of an exercise directory, as `kmlearn grade` reads it.

import { Draft } from "./draft.js";
import { FILENAMES, MAX_SOURCE_BYTES } from "./release.js";
import { getDraftNames, readValue } from "./storage.js";
import { strToU8, unzipSync, zipSync } from "./zip.js";

// Matches "07_assign.py", a renamed copy such as "07_assign (1).py", and "07_assign.py.2.bak".
const ANSWER_PATH = /(?:^|[/\\])(?:\d+_)?(?<name>[a-z_]+)(?: ?\(\d+\)|[ -]\d+)?\.py(?:\.(?<backup>\d+)\.bak)?$/;
const UNFINISHED_STUB = /^ +raise NotImplementedError\b.*\s*$(?![^])/m;

/** Return a zip of all drafts and their earlier versions. */
export function createArchive() {
  const files = { "exercises/": new Uint8Array() };
  for (const name of getDraftNames()) {
    const filename = FILENAMES[name] ?? `${name}.py`;
    files[`exercises/${filename}`] = strToU8(readValue("draft", name));
    new Draft(name).earlierVersions.forEach((text, index) => {
      files[`exercises/backups/${filename}.${index + 1}.bak`] = strToU8(text);
    });
  }
  return new Blob([zipSync(files)], { type: "application/zip" });
}

/**
 * Store the answers in `files`, each a zip or a Python file, and return the loaded exercises' names.
 * A replaced draft becomes an earlier version. If a file is invalid, throw and store nothing.
 */
export async function loadFiles(files) {
  const answers = (await Promise.all(files.map(readEntries))).flat().map(decodeAnswer);
  answers.sort((first, second) => first.backupNumber - second.backupNumber);
  const loadedNames = new Set();
  for (const { name, backupNumber, text } of answers) {
    const draft = new Draft(name);
    // A directory from `kmlearn init` holds a stub for every exercise that was not begun.
    const wouldHideWork = UNFINISHED_STUB.test(text) && ![null, text].includes(draft.editedText);
    if (Number.isFinite(backupNumber) || wouldHideWork) {
      draft.addEarlierVersion(text);
      continue;
    }
    draft.replace(text);
    if (draft.editedText !== text) continue;
    draft.markDownloaded();
    loadedNames.add(name);
  }
  return [...loadedNames];
}

function isAnswerEntry({ name: path, originalSize }) {
  if (!Object.hasOwn(FILENAMES, ANSWER_PATH.exec(path)?.groups.name ?? "")) return false;
  if (/(^|\/)(__MACOSX|site-packages)\//.test(path)) return false;
  if (originalSize > MAX_SOURCE_BYTES) {
    throw new RangeError(`${path} is larger than ${MAX_SOURCE_BYTES / 1e6} MB.`);
  }
  return true;
}

/** Return the path and bytes of each answer in `file`. */
async function readEntries(file) {
  if (!/\.zip$/i.test(file.name)) {
    const isAnswer = isAnswerEntry({ name: file.name, originalSize: file.size });
    return isAnswer ? [[file.name, await file.arrayBuffer()]] : [];
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return Object.entries(unzipSync(bytes, { filter: isAnswerEntry }));
  } catch (error) {
    throw new Error(`${file.name} cannot be read: ${error.message}`);
  }
}

function decodeAnswer([path, bytes]) {
  const { name, backup } = ANSWER_PATH.exec(path).groups;
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
    return { name, backupNumber: Number(backup ?? Infinity), text };
  } catch {
    throw new Error(`${path} is not UTF-8 text. Save it as UTF-8, and load it again.`);
  }
}
