// Parses a typed number, and judges an answer against a question's key. It does not use the DOM.

const DECIMAL = String.raw`\d+(?:\.\d*)?|\.\d+`;
const FACTOR = new RegExp(String.raw`^(?<coefficient>${DECIMAL})?(?:\*?√(?<radicand>${DECIMAL}))?$`);
const MIXED_NUMBER = /^(?<sign>[-+]?)(?<whole>\d+) (?<fraction>\d+\/\d+)$/;
const ROUNDING_ERROR = 1e-8;

/** Return the value of `text`, such as "0.67", "0,67", "2/3", "67%", "−1½" or "√8", or NaN. */
export function parseNumber(text) {
  if (/[²³¹⁰-₉]/.test(text)) return NaN; // Normalisation would turn 5² into 52.
  if (/(√|sqrt)\s*\([^)]*\//i.test(text)) return NaN; // Removing the parentheses would change it.
  const normalized = text
    .replace(/(?<=\d)[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .replace(/[−‐-―]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/sqrt/gi, "√")
    .replaceAll(",", ".")
    .replace(/^\s*[=≈~]|[()]/g, " ")
    .replace(/\s+/g, " ")
    .replace(/ ?([-+*/√%]) ?/g, "$1")
    .trim();
  const value = normalized.endsWith("%") ? parseQuotient(normalized.slice(0, -1)) / 100 : parseQuotient(normalized);
  return Number.isFinite(value) ? value : NaN;
}

function parseQuotient(text) {
  const mixed = MIXED_NUMBER.exec(text)?.groups;
  if (mixed) return (mixed.sign === "-" ? -1 : 1) * (Number(mixed.whole) + parseQuotient(mixed.fraction));
  const [numerator, denominator = "1", ...extra] = text.split("/");
  return extra.length ? NaN : parseFactor(numerator) / parseFactor(denominator);
}

function parseFactor(text) {
  const { coefficient, radicand } = FACTOR.exec(text.replace(/^[-+]/, ""))?.groups ?? {};
  if (!coefficient && !radicand) return NaN;
  return (text.startsWith("-") ? -1 : 1) * (coefficient ?? 1) * Math.sqrt(radicand ?? 1);
}

/**
 * Judge the `texts` of a question's fields against its `key`: {expected, mistakes}.
 *
 * Return the `verdict` ("correct", "incorrect" or "incomplete"), a `message`, and the indices of
 * the fields that need attention as `invalidIndices`.
 */
export function judgeNumbers(texts, key, tolerance) {
  const values = texts.map(parseNumber);
  const findIndices = (predicate) => [...values.keys()].filter(predicate);
  const findMismatches = (answer) => findIndices((i) => Math.abs(values[i] - answer[i]) > tolerance - ROUNDING_ERROR);

  const unparsed = findIndices((i) => Number.isNaN(values[i]));
  if (unparsed.length) {
    const text = unparsed.map((i) => texts[i].trim()).find(Boolean);
    const message = text ? `“${text}” is not a number. Write one like 3, −0.67 or 2/3.` : "Type a number in each box.";
    return { verdict: "incomplete", message, invalidIndices: unparsed };
  }
  const invalidIndices = findMismatches(key.expected);
  if (!invalidIndices.length) return { verdict: "correct", message: "", invalidIndices };

  const mistake = key.mistakes.find(([answer]) => !findMismatches(answer).length);
  if (mistake) return { verdict: "incorrect", message: mistake[1], invalidIndices };

  const isRoundedToTenths = (i) =>
    /[.,]\d\s*$/.test(texts[i]) && Math.abs(values[i] - key.expected[i]) < 0.05 + ROUNDING_ERROR;
  if (invalidIndices.every(isRoundedToTenths)) {
    return { verdict: "incomplete", message: "That is close. Give two decimal places, or a fraction.", invalidIndices };
  }
  const rightCount = values.length - invalidIndices.length;
  const message = rightCount ? `${rightCount} of the ${values.length} values ${rightCount > 1 ? "are" : "is"} right.` : "";
  return { verdict: "incorrect", message, invalidIndices };
}

/** Judge the ascending `indices` of the selected options against `key`, as `judgeNumbers` does. */
export function judgeSelection(indices, key) {
  const matches = (answer) => answer.join() === indices.join();
  if (!indices.length) return { verdict: "incomplete", message: "Select an answer." };
  if (matches(key.expected)) return { verdict: "correct", message: "" };
  const mistake = key.mistakes.find(([answer]) => matches(answer));
  if (mistake) return { verdict: "incorrect", message: mistake[1] };

  const extraCount = indices.filter((index) => !key.expected.includes(index)).length;
  const missingCount = key.expected.length - (indices.length - extraCount);
  const sentences = [
    extraCount && `${extraCount} of your choices ${extraCount > 1 ? "do" : "does"} not belong.`,
    missingCount && `${missingCount} ${missingCount > 1 ? "are" : "is"} missing.`,
  ];
  return { verdict: "incorrect", message: sentences.filter(Boolean).join(" ") };
}
