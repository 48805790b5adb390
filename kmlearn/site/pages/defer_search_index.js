// Delays the theme's request for the full-text index, a third of a page's bytes, until the reader
// starts a search. It is embedded in each page, since it must run before the theme's script.
{
  const { open, send } = XMLHttpRequest.prototype;
  const searchStarted = new Promise((resolve) => {
    for (const type of ["focusin", "input"]) {
      addEventListener(type, ({ target }) => target.matches?.(".md-search__input") && resolve());
    }
  });
  XMLHttpRequest.prototype.open = function (method, url, ...options) {
    if (String(url).endsWith("/search_index.json")) this.send = () => searchStarted.then(() => send.call(this));
    return open.call(this, method, url, ...options);
  };
}
