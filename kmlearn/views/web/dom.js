// Element constructors. Strings become text nodes or attribute values, and are never parsed.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const ICON_PATHS = {
  previous: "M15.2 6l-1.4-1.4L6.4 12l7.4 7.4 1.4-1.4-6-6z",
  next: "M8.8 6l1.4-1.4 7.4 7.4-7.4 7.4L8.8 18l6-6z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h4v14H7zM13 5h4v14h-4z",
};

/** Set `attributes` (names starting with "on" are listeners) and append the truthy `children`. */
function populateElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function createHtml(tag, attributes, ...children) {
  return populateElement(document.createElement(tag), attributes, children);
}

export function createSvg(tag, attributes, ...children) {
  return populateElement(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

export function createIcon(name) {
  const attributes = { class: "km-icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return createSvg("svg", attributes, createSvg("path", { d: ICON_PATHS[name] }));
}

export function createButton(attributes, ...children) {
  return createHtml("button", { type: "button", ...attributes }, ...children);
}

/** Set `aria-disabled`, which, unlike `disabled`, leaves the keyboard focus on `control`. */
export function setEnabled(control, isEnabled) {
  control.setAttribute("aria-disabled", !isEnabled);
}

/** Create a container and an SVG image in pixel units, so that text has one size on any screen. */
export function createViewport(className, onResize) {
  const image = createSvg("svg", { role: "img" });
  const container = createHtml("div", { class: `km-viewport ${className}` }, image);
  new ResizeObserver(onResize).observe(container);
  return { container, image };
}

/** Insert `children` in a new root element before the static fallback of `widget`. */
export function mountRoot(widget, attributes, ...children) {
  widget.querySelector(":scope > .km-root")?.remove();
  const root = createHtml("div", { class: "km-root", role: "group", ...attributes }, ...children);
  widget.prepend(root);
  return root;
}

/** Copy `text` to the clipboard. `navigator.clipboard` is missing on plain HTTP and in iframes. */
export function copyText(text) {
  const focusedElement = document.activeElement;
  const textarea = createHtml("textarea", { readonly: "", style: "position: fixed; opacity: 0" });
  textarea.value = text;
  document.body.append(textarea);
  textarea.select();
  const isCopied = document.execCommand("copy");
  textarea.remove();
  focusedElement?.focus({ preventScroll: true });
  return isCopied;
}
