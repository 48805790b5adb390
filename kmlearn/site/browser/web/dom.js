/** Create an element with `properties`. Strings in `children` become text, never markup. */
export function createElement(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function createButton(label, onclick, extraClass = "") {
  const className = `md-button ${extraClass}`;
  return createElement("button", { type: "button", className, onclick }, label);
}

/** Set the text of `element` only if it differs, so that a screen reader does not repeat it. */
export function updateText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
