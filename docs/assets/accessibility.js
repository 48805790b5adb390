// Adds what the theme lacks for readers who use a keyboard or a screen reader.

document.querySelector(".md-search")?.setAttribute("aria-label", "Search");

// An element that scrolls horizontally must be focusable, or the arrow keys cannot scroll it.
const resizeObserver = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

addEventListener("load", () => {
  const selector = ".km-formula, .md-typeset__scrollwrap, .highlight pre > code";
  for (const element of document.querySelectorAll(selector)) resizeObserver.observe(element);
});
